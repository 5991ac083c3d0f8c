import { checkLimit } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { LINES, TEXTS } from '../../scene/marks/kinds.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { Recorder } from '../../scene/changes/change-log.js';
import { Entity } from '../../scene/entities/entity.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { applyOwned } from './apply-patch.js';
import { ArtTracker } from './art.js';
import { baseOf, outlineOf, savedLayersOf, withGains } from './base.js';
import type { Outline } from './base.js';
import { EntitiesTracker } from './entity-tracker.js';
import { FogTracker } from './fog.js';
import { checkIgnored } from './ignored.js';
import type { Ignored, IgnoredSettings } from './ignored.js';
import { LayersTracker } from './layers.js';
import { LightsTracker } from './lights.js';
import { MarksTracker } from './marks.js';
import { PartsTracker } from './parts.js';
import { PATCH_VERSION } from './patch.js';
import type { Difference, Kept, Patch, Tracker } from './patch.js';
import { sendable } from './sendable.js';
import { unpack } from './snapshot.js';
import { TerrainTracker } from './terrain.js';
import { TileKindsTracker } from './tile-kinds.js';

export interface JournalOptions {
  /** How many commits can be undone. Default 1000. */
  history?: number;
  /** Settings whose changes are no edits, such as `{ entities: ['outline'] }` for a hover. */
  ignore?: IgnoredSettings;
}

/** One way of a step. Its patch holds snapshots of `data`, and only copies of it are handed out. */
interface Way {
  patch: Patch;
  kept: Kept;
}

type Step = Record<keyof Difference, Way>;

/** Follows all that a save of a scene holds, and gives what changed as patches that can be undone. */
export class Journal {
  private readonly scene: Scene;
  private readonly history: number;
  private readonly ignored: Ignored;
  private outline: Outline;
  private readonly parts: PartsTracker;
  private readonly trackers: Tracker[];
  private readonly recorder: Recorder;
  /** While chunks are coming and going: the saved layers before that began. */
  private beforeStream: Layer[] | null = null;
  private hasSeenStream = false;
  private readonly done: Step[] = [];
  private readonly undone: Step[] = [];

  constructor(scene: Scene, options: JournalOptions = {}) {
    checkScene(scene);
    checkKeys(options, ['history', 'ignore']);
    this.scene = scene;
    this.history = checkLimit('history', options.history ?? 1000);
    const ignored = (this.ignored = checkIgnored(options.ignore ?? {}));
    this.outline = outlineOf(scene);
    this.parts = new PartsTracker(scene, ignored.scene);
    const terrain = new TerrainTracker(scene.terrain);
    const layers = new LayersTracker(scene, ignored.layers);
    const entities = new EntitiesTracker(scene, ignored.entities);
    const fog = ignored.scene.includes('fog') ? null : new FogTracker(scene);
    this.trackers = [
      this.parts,
      new ArtTracker(scene.art),
      new TileKindsTracker(scene),
      terrain,
      layers,
      entities,
      new LightsTracker(scene, ignored.lights),
      new MarksTracker(LINES, scene, ignored.lines),
      new MarksTracker(TEXTS, scene, ignored.texts),
    ];
    if (fog) this.trackers.push(fog);
    this.recorder = {
      willChange: (owner, x, y) => {
        const isEdit = this.beforeStream === null;
        if (owner === scene.terrain) terrain.willChange(x, y, isEdit);
        else if (owner instanceof Entity) entities.willReveal(owner);
        else if (isEdit) {
          layers.willChange(owner, x, y);
          fog?.willChange(owner, x, y);
        }
      },
      willStream: () => this.willStream(),
      didStream: () => this.didStream(),
    };
    scene.changes.recorders.push(this.recorder);
    this.look();
    this.parts.tellTime({});
  }

  /** Whether a commit is there to be undone. */
  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Ends a step. Gives all that changed since the last, or `null` if nothing did. */
  commit(): Patch | null {
    const step = this.takeStep();
    return step && this.publish(step.forward.patch);
  }

  /**
   * Takes back the last step, and gives the patch that did so, or `null` if there is none. Changes
   * that were not committed are the last step.
   */
  undo(): Patch | null {
    return this.replay(this.done, this.undone, 'backward');
  }

  /** Makes the step that was last undone again. Any other change since then leaves none. */
  redo(): Patch | null {
    return this.replay(this.undone, this.done, 'forward');
  }

  /** Forgets every step. Changes that were not committed stay so. */
  clear(): void {
    this.done.length = this.undone.length = 0;
  }

  /** Stops following the scene. */
  dispose(): void {
    const { recorders } = this.scene.changes;
    if (recorders.includes(this.recorder)) recorders.splice(recorders.indexOf(this.recorder), 1);
    this.trackers.length = 0;
    this.clear();
  }

  private willStream(): void {
    // Those steps would give kinds of tile the ids that chunks are about to take.
    if (!this.hasSeenStream) this.undone.length = 0;
    this.hasSeenStream = true;
    for (const tracker of this.trackers) tracker.willStream?.();
    this.beforeStream = savedLayersOf(this.scene);
  }

  private didStream(): void {
    for (const tracker of this.trackers) tracker.didStream?.();
    this.outline = withGains(this.outline, this.scene, this.beforeStream ?? []);
    this.beforeStream = null;
  }

  private replay(from: Step[], to: Step[], way: keyof Step): Patch | null {
    // A program that sets the time in each frame must still be able to undo.
    this.parts.overlookTime();
    this.takeStep();
    const step = from.at(-1);
    if (step === undefined) return null;
    applyOwned(this.scene, unpack(step[way].patch), step[way].kept);
    this.look();
    to.push(from.pop() as Step);
    return this.publish(step[way].patch);
  }

  private takeStep(): Step | null {
    const { outline: before } = this;
    const { differences, gone, come } = this.look();
    const forward = patchOf(
      differences.map((difference) => difference.forward),
      before,
    );
    if (Object.keys(forward).length === 1) return null;
    const backward = patchOf(
      differences.map((difference) => difference.backward),
      this.outline,
    );
    const step = {
      forward: { patch: forward, kept: come },
      backward: { patch: backward, kept: gone },
    };
    this.undone.length = 0;
    if (this.done.push(step) > this.history) this.done.shift();
    return step;
  }

  private look(): { differences: Difference[]; gone: Kept; come: Kept } {
    const { ignored } = this;
    const [gone, come] = [0, 1].map((): Kept => ({
      entities: new Map(),
      layers: new Map(),
      lights: new Map(),
      lines: new Map(),
      texts: new Map(),
      ignored,
    }));
    const before = this.outline.layers.map(({ layer }) => layer);
    const layers = { before, after: savedLayersOf(this.scene) };
    this.outline = outlineOf(this.scene);
    const differences = this.trackers.map((tracker) => tracker.take(gone, come, layers));
    return { differences, gone, come };
  }

  private publish(held: Patch): Patch {
    const patch = unpack(held) as Patch;
    this.parts.tellTime(patch);
    return sendable(patch);
  }
}

/** `outline` is that of the scene which the patch starts from. */
function patchOf(parts: Json[], outline: Outline): Patch {
  const says = ([key, value]: [string, unknown]): boolean =>
    // An empty order of layers says that there are none.
    typeof value !== 'object' || key === 'layerOrder' || Object.keys(value as object).length > 0;
  const entries = parts.flatMap((part) => Object.entries(part)).filter(says);
  const patch = { version: PATCH_VERSION, ...Object.fromEntries(entries) };
  return { ...patch, ...withoutEmpty({ base: baseOf(patch, outline) }) };
}
