import { checkBoolean, checkName, checkPositive, FieldError, show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { ArtReserver } from '../../scene/art/art.js';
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

/** @internal What an entity goes back to at the end. */
export interface Sequel {
  image?: string;
  animationSpeed?: number;
  /** The last frame stays, and only the speed goes back. */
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
  const earlier = playing.get(entity);
  const nextImage = earlier?.isOn ? earlier.nextImage : entity.image;
  earlier?.finish();
  const usualSpeed = entity.animationSpeed;
  entity.set({
    image: name,
    animationTime: 0,
    animationOnce: true,
    animationPaused: false,
    animationSpeed: speed ?? usualSpeed,
  });
  return new Promise((resolve) => {
    new Performance(entity, { nextImage, usualSpeed, hold }, resolve).start();
  });
}

/** @internal Sets an entity's image, or while it plays one once, the image that it goes back to. */
export function showWhenFree(entity: Entity, image: string, keepsPlace: boolean): void {
  const performance = playing.get(entity);
  if (performance?.isOn) {
    performance.nextImage = image;
    // A save holds that image, so a journal must look again.
    entity.looksDifferent();
  } else entity.set({ image, animationTime: keepsPlace ? entity.animationTime : undefined });
}

/** @internal To be called before a listener hears of an end, since that may show something else. */
export function noteAnimationEnd(entity: Entity): void {
  playing.get(entity)?.noteEnd();
}

/** @internal What a save needs to carry on a `playOnce`, if it needs anything. */
export function sequelOf(entity: Entity): Sequel | undefined {
  const performance = playing.get(entity);
  return performance?.isOn ? performance.sequel : undefined;
}

/** @internal Has the animation that an entity plays once end as a save says. */
export function setSequel(entity: Entity, sequel: Sequel | undefined): void {
  if (JSON.stringify(sequelOf(entity)) === JSON.stringify(sequel)) return;
  playing.get(entity)?.abandon();
  if (sequel === undefined) return;
  const { image = null, animationSpeed = entity.animationSpeed, hold = false } = sequel;
  new Performance(entity, { nextImage: image, usualSpeed: animationSpeed, hold }, () => {}).start();
}

interface Plan {
  nextImage: string | null;
  usualSpeed: number;
  hold: boolean;
}

/** Waits for the end of the animation that an entity has been given. */
class Performance implements ClockListener, ArtReserver {
  nextImage: string | null;
  private readonly name: string | null;
  private readonly speed: number;
  private readonly usualSpeed: number;
  private readonly hold: boolean;
  private hasEnded = false;

  constructor(
    private readonly entity: Entity,
    { nextImage, usualSpeed, hold }: Plan,
    private readonly resolve: (hasEnded: boolean) => void,
  ) {
    this.name = entity.image;
    this.speed = entity.animationSpeed;
    this.nextImage = nextImage;
    this.usualSpeed = usualSpeed;
    this.hold = hold;
  }

  get isOn(): boolean {
    const { entity } = this;
    return entity.slot >= 0 && entity.image === this.name && entity.animationOnce;
  }

  get due(): number {
    if (!this.isOn) return -Infinity;
    const clip = clipOf(this.entity);
    return clip ? this.entity.timeOfAnimation(clip.endOf(clip.stepCount - 1)) : Infinity;
  }

  get reservedArt(): string[] {
    return this.nextImage === null ? [] : [this.nextImage];
  }

  get sequel(): Sequel | undefined {
    if (this.hold && !this.restoresSpeed) return undefined;
    return {
      ...(!this.hold && this.nextImage !== null && { image: this.nextImage }),
      ...(this.restoresSpeed && { animationSpeed: this.usualSpeed }),
      ...(this.hold && { hold: true }),
    };
  }

  start(): void {
    const { art, clock } = sceneOf(this.entity);
    playing.set(this.entity, this);
    art.reservers.add(this);
    clock.listeners.add(this);
    clock.hasCue = true;
  }

  noteEnd(): void {
    if (this.isOn && sceneOf(this.entity).time >= this.due) this.hasEnded = true;
  }

  /** Those who listen for its last frames and its end hear of them first. */
  lateTick(): void {
    if (!this.isOn) return this.finish();
    if (sceneOf(this.entity).time < this.due) return;
    this.hasEnded = true;
    this.finish();
    if (this.hold) return;
    this.entity.set({ image: this.nextImage, animationOnce: false, animationTime: 0 });
  }

  finish(): void {
    if (this.restoresSpeed) this.entity.animationSpeed = this.usualSpeed;
    this.abandon();
  }

  /** Stops, and leaves the entity as it is. */
  abandon(): void {
    const { art, clock } = sceneOf(this.entity);
    playing.delete(this.entity);
    art.reservers.delete(this);
    clock.listeners.delete(this);
    this.resolve(this.hasEnded);
  }

  /** A speed that the program has set in the meantime stays. */
  private get restoresSpeed(): boolean {
    return this.entity.animationSpeed === this.speed && this.speed !== this.usualSpeed;
  }
}
