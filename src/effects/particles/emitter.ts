import { checkInteger, checkObject, FieldError, unexpected } from '../../math/checks.js';
import type { PointLike } from '../../math/points.js';
import { checkPosition } from '../../scene/fields/kinds.js';
import type { ClockListener } from '../../scene/changes/clock.js';
import { onReturn } from '../../scene/entities/belongings.js';
import type { Entity } from '../../scene/entities/entity.js';
import { addEffect } from '../effects.js';
import { Scene } from '../../scene/scene.js';
import { Swarm, tickAt } from '../../scene/particles/swarm.js';
import { Launcher } from './launcher.js';
import { EMITTER_FIELDS } from './settings.js';
import type { EmitterOptions, EmitterPatch, EmitterSettings } from './settings.js';
import { removeSwarm, showSwarm, STYLE_KEYS } from './style.js';

const from = { x: 0, y: 0, z: 0 };

// The properties come from `EMITTER_FIELDS`.
export interface Emitter extends EmitterSettings {}

/**
 * Throws out particles, which fly as the scene's time passes. Each is a card with a depth of its
 * own. Each setting is a property that can be set.
 */
export class Emitter {
  /** @internal */
  settings: EmitterSettings;
  private readonly scene: Scene;
  /** An entity that is never drawn, and is carried by the parent. */
  private readonly source: Entity;
  private readonly swarm: Swarm;
  private readonly launcher: Launcher;
  private readonly listener: ClockListener & { due: number } = {
    due: Infinity,
    tick: () => this.advance(),
  };
  /** The time up to which particles have been born, and the share of the next that is ready. */
  private time = 0;
  private owed = 0;

  /** @internal */
  constructor(scene: Scene, options: EmitterOptions) {
    this.settings = EMITTER_FIELDS.patched(EMITTER_FIELDS.defaults, options, [
      'position',
      'parent',
      'seed',
    ]);
    const { parent = null, seed = 1 } = options;
    this.swarm = new Swarm(scene.changes);
    this.launcher = new Launcher(this.swarm, checkInteger('seed', seed, 0, 2 ** 32));
    const position = checkPosition('position', options.position ?? parent?.position ?? [0, 0, 0]);
    this.scene = scene;
    this.source = addEffect(scene, { position, parent, size: [0, 0, 0], visible: false });
    this.start();
    onReturn(this.source, () => this.start());
  }

  /** How many particles live. */
  get count(): number {
    return this.swarm.count;
  }

  /** Where new particles are born. */
  get position(): readonly [number, number, number] {
    return this.source.position;
  }
  set position(position: PointLike) {
    this.source.position = position;
  }

  /** Changes several settings at once. Particles in flight keep their course. */
  set(patch: EmitterPatch): this {
    const before = this.settings;
    const settings = EMITTER_FIELDS.patched(before, patch, ['position']);
    if (patch.position !== undefined) this.position = patch.position;
    this.settings = settings;
    const isShown = this.scene.clock.listeners.has(this.listener);
    if (isShown && STYLE_KEYS.some((key) => settings[key] !== before[key]))
      showSwarm(this.scene, this.swarm, settings);
    return this.wake();
  }

  /** Throws out so many at once, from its position or from another. */
  burst(count: number, position: PointLike = this.position): this {
    checkInteger('count', count, 0, Number.MAX_SAFE_INTEGER);
    const [x, y, z = this.source.z] = checkPosition('position', position);
    if (this.source.slot < 0) throw new FieldError('emitter', 'it has been removed');
    // An undo sets the time without a tick.
    this.advance();
    const { swarm, launcher, settings, time } = this;
    const room = Math.min(count, settings.max - swarm.count);
    Object.assign(from, { x, y, z });
    for (let i = 0; i < room; i++) launcher.launch(from, time, settings);
    return this.wake();
  }

  /** Takes it and its particles away at once. To let them die out, set `rate` to 0. */
  remove(): void {
    this.scene.remove(this.source);
    this.rest();
  }

  private start(): void {
    showSwarm(this.scene, this.swarm, this.settings);
    this.time = this.scene.time;
    this.swarm.prune(tickAt(this.time));
    this.scene.clock.listeners.add(this.listener);
    this.wake();
  }

  /** An undo may still bring it back with its parent. */
  private rest(): void {
    this.scene.clock.listeners.delete(this.listener);
    removeSwarm(this.scene, this.swarm);
  }

  private advance(): void {
    const { swarm, source, settings } = this;
    const now = this.scene.time;
    const since = this.time;
    const isIdle = swarm.count === 0 && settings.rate === 0 && source.slot >= 0;
    if (now === since) return;
    this.time = now;
    if (swarm.count > 0) this.scene.changes.touch();
    swarm.prune(tickAt(now));
    if (isIdle) return;
    if (source.slot < 0 && swarm.count === 0) return this.rest();
    if (now > since && source.slot >= 0 && (source.parent?.shown ?? true)) this.emit(since, now);
    this.show();
  }

  private emit(since: number, now: number): void {
    const { swarm, launcher, source, settings } = this;
    const { rate, life, max } = settings;
    const due = this.owed + (now - since) * rate;
    const count = Math.floor(due + 1e-9);
    // After a long gap, only those that could still be alive are worked out.
    const longest = typeof life === 'number' ? life : Math.max(life[0], life[1]);
    const first = Math.max(1, count - Math.ceil(longest * rate));
    from.x = source.x;
    from.y = source.y;
    from.z = source.z;
    for (let i = first; i <= count && swarm.count < max; i++) {
      launcher.launch(from, Math.min(now, since + (i - this.owed) / rate), settings);
    }
    this.owed = due - count;
  }

  private show(): void {
    const { swarm, settings, time } = this;
    if (swarm.count > 0) swarm.measure();
    this.listener.due = swarm.count > 0 ? time : time + (1 - this.owed) / settings.rate;
  }

  /** A view that rests must come to see when the next tick is due. */
  private wake(): this {
    this.show();
    this.scene.changes.touch();
    return this;
  }
}

EMITTER_FIELDS.expose(Emitter.prototype);

export function addEmitter(scene: Scene, options: EmitterOptions = {}): Emitter {
  if (!(scene instanceof Scene)) throw unexpected('scene', 'a Scene', scene);
  checkObject('options', options);
  return new Emitter(scene, options);
}
