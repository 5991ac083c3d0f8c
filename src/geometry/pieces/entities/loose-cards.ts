import { emptyBox } from '../../../math/shapes.js';
import { turnFootprint } from '../../../math/turn.js';
import type { Frame } from '../../../scene/art/frame.js';
import { Placement } from '../../../scene/art/placement.js';
import { placeOnFeet } from '../../../scene/entities/entity-art.js';
import type { Entity } from '../../../scene/entities/entity.js';
import { Cuts } from '../../cutaway/cuts.js';
import { interiorOf } from '../../cutaway/interior.js';
import { ON_RAMP, Piece, SUBPIXELS } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';
import { FadeTarget } from '../fade-target.js';
import { statesShape } from './entity-pieces.js';
import { hasRamps, standOnRamp } from './ramp-under.js';

const NOISE = 1e-9;
const box = emptyBox();
const piece = new Piece();
const placement = new Placement();

/**
 * Finds the entities whose only piece is the card of their likeness, moved to their feet. Such a card
 * can be described once, for all that look alike.
 */
export class LooseCards {
  readonly fade = new FadeTarget();
  readonly cuts = new Cuts();
  /** Whether nothing in the scene treats a card by where it stands. */
  isAlikeEverywhere = true;
  private readonly scene: Drawable;
  private turn = 0;

  constructor(scene: Drawable) {
    this.scene = scene;
  }

  follow(turn: number): void {
    const { scene, fade, cuts } = this;
    this.turn = turn;
    fade.follow(scene, turn);
    cuts.follow(scene.cutaway, interiorOf(scene)?.sections, turn);
    this.isAlikeEverywhere = !(fade.isOn || cuts.isOn || scene.fog?.hides || hasRamps(scene));
  }

  /** Of its settings and its place. `hasLooseArt` has the rest. */
  holds(entity: Entity): boolean {
    const { settings, ownLayer } = entity;
    if (entity.art === null || statesShape(entity) || entity.isPinned) return false;
    if (settings.outline !== null || settings.silhouette !== null) return false;
    if ((settings.material ?? ownLayer?.settings.material ?? null) !== null) return false;
    if (ownLayer !== null && (ownLayer.alpha !== 1 || ownLayer.rgb !== 0xffffff)) return false;
    return this.isLeftAlone(entity);
  }

  /** Whether it shows as it is, where it now stands. */
  isLeftAlone(entity: Entity): boolean {
    const { scene, fade, cuts, turn } = this;
    if (!entity.shown) return false;
    if (cuts.isOn && !this.isLeftWhole(entity)) return false;
    if (fade.isOn && scene.index.touches(entity.slot, fade.edges, turn)) return false;
    if (!hasRamps(scene)) return true;
    standOnRamp(scene, turn, piece.reset(turnFootprint(turn, entity.getBox(box))));
    return (piece.flags & ON_RAMP) === 0;
  }

  private isLeftWhole(entity: Entity): boolean {
    this.cuts.topOf(piece.reset(turnFootprint(this.turn, entity.getBox(box))), entity);
    return this.cuts.presence === 1;
  }
}

/** Whether each of its frames is flat, and lies on the lattice whenever its feet do. */
export function hasLooseArt(entity: Entity): boolean {
  const steps = entity.art?.steps ?? [];
  for (let i = 0; i < steps.length; i++) if (!isLoose(entity, steps[i].frame)) return false;
  return true;
}

function isLoose(entity: Entity, frame: Frame | null): boolean {
  const stamp = frame?.stamp;
  if (!stamp) return true;
  placeOnFeet(entity, frame, entity.getBox(box), placement);
  const { originX, originY, acrossX, acrossY, downX, downY } = placement;
  const x = originX + stamp.offsetX * acrossX + stamp.offsetY * downX;
  const y = originY + stamp.offsetX * acrossY + stamp.offsetY * downY;
  return !stamp.depth && isOnLattice(x) && isOnLattice(y);
}

function isOnLattice(pixels: number): boolean {
  return Math.abs(pixels * SUBPIXELS - Math.round(pixels * SUBPIXELS)) < NOISE;
}
