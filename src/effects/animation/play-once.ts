import { checkBoolean, checkName, checkPositive, FieldError, show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { ClockListener } from '../../scene/changes/clock.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkEntity } from '../../scene/checks.js';
import { sceneOf } from '../../scene/scene.js';
import { clipOf } from './playhead.js';

export interface PlayOptions {
  /** In place of the entity's `animationSpeed`, while it plays. */
  speed?: number;
  /** The last frame stays. By default the entity goes back to the image that it had. */
  hold?: boolean;
}

const playing = new WeakMap<Entity, Performance>();

/**
 * Plays an animation from its start to its end, as the scene's time passes. It resolves to true
 * then, or to false once the entity has been given another image or removed.
 */
export function playOnce(
  entity: Entity,
  name: string,
  options: PlayOptions = {},
): Promise<boolean> {
  const { art } = sceneOf(checkEntity('entity', entity));
  checkKeys(options, ['speed', 'hold']);
  const { speed, hold = false } = options;
  if (speed !== undefined) checkPositive('speed', speed, 1000);
  checkBoolean('hold', hold);
  const isLoading = [...art.atlases].some((path) => !art.loadedAtlases.has(path));
  const views = art.views.get(checkName('name', name)) ?? [name];
  if (!isLoading && !views.every((view) => art.animations.has(view))) {
    throw new FieldError('name', `the scene has no animation ${show(name)}`);
  }
  return new Promise((resolve) => new Performance(entity, name, speed, hold, resolve).start());
}

/** @internal Sets an entity's image, or while it plays one once, the image that it goes back to. */
export function showWhenFree(entity: Entity, image: string, keepsPlace: boolean): void {
  const performance = playing.get(entity);
  if (performance?.isOn) performance.nextImage = image;
  else entity.set({ image, animationTime: keepsPlace ? entity.animationTime : undefined });
}

class Performance implements ClockListener {
  nextImage: string | null = null;
  private usualSpeed = 1;

  constructor(
    private readonly entity: Entity,
    private readonly name: string,
    private readonly speed: number | undefined,
    private readonly hold: boolean,
    private readonly resolve: (hasEnded: boolean) => void,
  ) {}

  get isOn(): boolean {
    const { entity } = this;
    return entity.slot >= 0 && entity.image === this.name && entity.animationOnce;
  }

  get due(): number {
    if (!this.isOn) return -Infinity;
    const clip = clipOf(this.entity);
    return clip ? this.entity.timeOfAnimation(clip.endOf(clip.stepCount - 1)) : Infinity;
  }

  start(): void {
    const { entity, name, speed } = this;
    const earlier = playing.get(entity);
    this.nextImage = earlier?.isOn ? earlier.nextImage : entity.image;
    earlier?.finish(false);
    this.usualSpeed = entity.animationSpeed;
    entity.set({
      image: name,
      animationTime: 0,
      animationOnce: true,
      animationPaused: false,
      animationSpeed: speed ?? this.usualSpeed,
    });
    playing.set(entity, this);
    const { clock } = sceneOf(entity);
    clock.listeners.add(this);
    clock.hasCue = true;
  }

  /** Those who listen for its last frames and its end hear of them first. */
  lateTick(): void {
    if (!this.isOn) return this.finish(false);
    if (sceneOf(this.entity).time < this.due) return;
    this.finish(true);
    if (this.hold) return;
    this.entity.set({ image: this.nextImage, animationOnce: false, animationTime: 0 });
  }

  private finish(hasEnded: boolean): void {
    const { entity } = this;
    playing.delete(entity);
    sceneOf(entity).clock.listeners.delete(this);
    if (entity.animationSpeed === this.speed) entity.animationSpeed = this.usualSpeed;
    this.resolve(hasEnded);
  }
}
