import { showWhenFree } from '../../effects/animation/play-once.js';
import { emptyBox } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { headingOf } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';
import { NOISE } from '../world/block.js';
import { FACINGS, turnedFacing } from './directions.js';
import type { Facing } from './directions.js';
import type { MoverImages } from './settings.js';

/** The way that art with views looks at `direction` 0, as a glTF model does: grid +y. */
const FRONT: Facing = 'sw';

const box = emptyBox();

/** Every name that a mover's images can come to. */
export function namesOf({ idle, walk = idle, jump = idle }: MoverImages): string[] {
  return FACINGS.flatMap((facing) =>
    [idle, walk, jump].map((pattern) => pattern.replaceAll('{facing}', facing)),
  );
}

/** Keeps an entity's image in step with what its mover does. A heading is a facing with no turn. */
export class Sprite {
  private pattern = '';
  private heading: Facing | null = null;
  private turn: Turn = 0;
  /** The image that it last chose, and the last one that it found to be the game's. */
  private wanted: string | null = null;
  private foreign: string | null = null;
  private pointed: Facing | null = null;

  constructor(private readonly entity: Entity) {}

  get firstHeading(): Facing {
    const { art, settings } = this.entity;
    return art?.bare.turns ? turnedFacing(headingOf(settings), FRONT) : 'se';
  }

  /** It acts only on a change, so a game may show another image in the meantime. */
  show(
    images: MoverImages,
    walking: boolean,
    grounded: boolean,
    heading: Facing,
    turn: Turn,
  ): void {
    const onFoot = walking ? (images.walk ?? images.idle) : images.idle;
    const pattern = grounded ? onFoot : (images.jump ?? onFoot);
    const { entity } = this;
    const isSame = pattern === this.pattern && heading === this.heading && turn === this.turn;
    if (isSame && !this.isOutOfStep(images)) return;
    // A set of views turns by itself, for every view of the scene.
    const isViews = entity.scene.art.views.has(pattern.replaceAll('{facing}', heading));
    const image = pattern.replaceAll('{facing}', isViews ? heading : turnedFacing(turn, heading));
    // A turn carries on the stride.
    showWhenFree(entity, image, pattern === this.pattern);
    this.pattern = pattern;
    this.heading = heading;
    this.turn = turn;
    this.wanted = image;
  }

  /** Whether the entity has been given another of the mover's own images, as by an undo. */
  private isOutOfStep(images: MoverImages): boolean {
    const { image } = this.entity;
    if (image === this.wanted || image === this.foreign) return false;
    if (image !== null && !this.entity.animationOnce && namesOf(images).includes(image))
      return true;
    this.foreign = image;
    return false;
  }

  /** Turns an entity whose one image is a set of views. A long box could turn into a wall. */
  point(heading: Facing): void {
    const { entity } = this;
    const art = entity.art?.bare;
    if (heading === this.pointed || !art?.turns || this.pattern.includes('{facing}')) return;
    this.pointed = heading;
    const { x0, y0, x1, y1 } = entity.getBox(box);
    if (Math.abs(x1 - x0 - (y1 - y0)) > NOISE || entity.partCount > 1) return;
    const eighths = (FACINGS.indexOf(heading) - FACINGS.indexOf(FRONT)) & 7;
    const direction = (eighths >> 1) as Turn;
    if (art.views?.length === 8) entity.set({ direction, diagonal: eighths % 2 === 1 });
    // With fewer views, between two directions it keeps the one that it has.
    else if (entity.direction !== ((eighths + 1) >> 1) % 4) entity.direction = direction;
  }
}
