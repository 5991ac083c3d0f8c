import { checkBoolean, FieldError, show, unexpected } from '../../math/checks.js';
import type { Declarations } from '../../scene/fields/fields.js';
import { checkOpacity, checkPair } from '../../scene/fields/kinds.js';
import { onReturn } from '../../scene/entities/belongings.js';
import { Entity } from '../../scene/entities/entity.js';
import type { EntityPatch } from '../../scene/entities/entity.js';
import { addEffect } from '../effects.js';
import { sceneOf } from '../../scene/scene.js';
import type { Scene } from '../../scene/scene.js';
import { Keeper } from './keeper.js';

/** What texts and bars share. */
export interface CaptionSettings {
  /** Art pixels, right and down, from the top of the entity to the middle of its lower edge. */
  offset: readonly [number, number];
  /** Default 1. */
  opacity: number;
  /** Default true. */
  visible: boolean;
  /** It is drawn over everything else. Otherwise what is in front of its entity hides it. Default true for a text, and false for a bar. */
  onTop: boolean;
}

/** @internal */
export function captionFields(lift: number): Declarations<CaptionSettings> {
  return {
    offset: [checkPair, [0, -lift]],
    opacity: [checkOpacity, 1],
    visible: [checkBoolean, true],
    onTop: [checkBoolean, true],
  };
}

/** Something drawn over an entity's head, which moves, hides and is removed with it. */
export abstract class Caption<Settings extends CaptionSettings> {
  readonly entity: Entity;
  /** @internal */
  declare settings: Settings;
  /** @internal */
  protected readonly scene: Scene;
  /** @internal Back to front. */
  protected readonly sprites: Entity[];
  /** Art pixels from the entity's feet to its top. */
  private top = 0;
  private measured: unknown[] = [];

  /** @internal */
  protected constructor(entity: Entity, settings: Settings, spriteCount: number) {
    if (!(entity instanceof Entity)) throw unexpected('entity', 'an entity', entity);
    if (entity.slot < 0) throw new FieldError('entity', `${show(entity.id)} has been removed`);
    this.entity = entity;
    this.settings = settings;
    const scene = (this.scene = sceneOf(entity));
    const { position } = entity;
    this.sprites = Array.from({ length: spriteCount }, () =>
      addEffect(scene, { parent: entity, position, lit: false, visible: false }),
    );
    this.keep();
    onReturn(this.sprites[0], () => {
      this.keep();
      this.apply(this.settings);
    });
  }

  /** Whether it, or its entity, has been removed. */
  get removed(): boolean {
    return this.sprites[0].slot < 0;
  }

  /** @internal For a kind that may have to be laid out again, even if the scene stays as it is. */
  isStale?(): boolean;

  remove(): void {
    for (const sprite of this.sprites) this.scene.remove(sprite);
    this.rest();
  }

  /** @internal Keeps up with what it was not told of, such as its entity's art arriving. */
  follow(): void {
    if (this.removed) this.rest();
    else if (this.measure() || this.isStale?.()) this.layOut();
  }

  /** @internal Takes up checked settings. */
  protected apply(settings: Settings): this {
    this.settings = settings;
    if (this.removed) return this;
    this.measure();
    this.layOut();
    return this;
  }

  /** @internal */
  protected abstract layOut(): void;

  /** @internal */
  protected release(): void {}

  /** @internal Puts a sprite's top-left corner so many art pixels from the middle of its lower edge. */
  protected place(
    index: number,
    x: number,
    y: number,
    scale: readonly [number, number],
    patch: EntityPatch,
  ): void {
    const { offset, opacity, visible, onTop } = this.settings;
    const isEmpty = scale[0] === 0 || scale[1] === 0;
    const density = this.scene.art.images.get(patch.image!)?.options.scale ?? 1;
    const across = isEmpty ? 0 : (-(offset[0] + x) * density) / scale[0];
    const down = isEmpty ? 0 : ((this.top - offset[1] - y) * density) / scale[1];
    const shared = { opacity, onTop, visible: visible && !isEmpty };
    this.sprites[index].set({ ...shared, ...patch, scale, anchor: [across, down] });
  }

  private keep(): void {
    Keeper.of(this.scene).add(this, [this.entity.slot, this.sprites[0].slot]);
  }

  /** Frees what it holds. An undo may still bring it back with its entity. */
  private rest(): void {
    if (Keeper.of(this.scene).delete(this)) this.release();
  }

  /** It is not measured for each new clip, or it would bob as the entity starts and stops. */
  private measure(): boolean {
    const { entity, scene, measured } = this;
    const { size, scale, parts } = entity;
    const isSame = measured[0] === size && measured[1] === scale && measured[2] === parts;
    const hasArt = measured[3] || entity.art?.steps.every(({ frame }) => frame?.image.pixels);
    if (isSame && measured[3] === hasArt) return false;
    this.measured = [size, scale, parts, hasArt];
    scene.index.followArt();
    this.top = Math.round((scene.index.topOf(entity) - entity.z) * scene.projection.unitZ);
    return true;
  }
}
