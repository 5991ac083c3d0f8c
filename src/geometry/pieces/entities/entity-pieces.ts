import { multiplyColors, parseColor } from '../../../math/color.js';
import type { Point2 } from '../../../math/shapes.js';
import { opposite, turnedSide, turnedX, turnedY, turnFootprint } from '../../../math/turn.js';
import { outlineOf } from '../../../scene/art/stamp.js';
import type { Stamp } from '../../../scene/art/stamp.js';
import { hasAutoHeight, heightOfArt, placeOnFeet } from '../../../scene/entities/entity-art.js';
import { headingOf } from '../../../scene/entities/entity-settings.js';
import type { Entity } from '../../../scene/entities/entity.js';
import { statesBoxes } from '../../../scene/entities/shape.js';
import { bandOfEntity } from '../../surface/bands.js';
import { CARD, NO_SIDES, RIM, SHADED, STRETCHED } from '../../surface/piece.js';
import { followBox } from '../follow-box.js';
import { reveal } from '../reveal.js';
import { makeRamp } from '../slopes/ramp.js';
import type { Visit } from '../visit.js';
import { drapeEntity } from './draped-entities.js';
import { figureOf } from './figure.js';
import { stampsOfParts } from './part-stamps.js';
import { standOnRamp } from './ramp-under.js';

const NO_SHIFT: Point2 = { x: 0, y: 0 };

/** Visits an entity's pieces: one for each part, then its outline. `shift` moves its art. */
export function visitEntity(visit: Visit, entity: Entity, shift: Point2 = NO_SHIFT): void {
  if (!entity.shown && !visit.isOfLikeness) return;
  const figure = figureOf(entity);
  if (figure) return figure.visit(visit, entity);
  if (entity.art === null) return visitBoxes(visit, entity);
  const { scene, box, placement } = visit;
  const { projection } = scene;
  const { turn } = visit.viewpoint;
  const { parts, size, offset } = entity.shape;
  const { outline, direction, flipX } = entity.settings;
  const isMirrored = flipX && size !== null && !statesBoxes(entity.settings);
  const frame = visit.frameOf(
    entity.art,
    visit.facing(headingOf(entity.settings), isMirrored),
    entity,
  );
  const stamp = frame === null ? null : frame.stamp;
  if (frame === null || stamp === null) return;

  placeOnFeet(entity, frame, entity.getBox(box), placement);
  const height = hasAutoHeight(entity) ? heightOfArt(frame, placement, projection.unitZ) : -1;
  const turns = visit.turnsLeftFor(entity);
  // With one view, what is flat turns, and a box is mirrored so that it fits its footprint.
  if (height < 0 && box.z1 === box.z0) placement.turnOnGround(turns, projection);
  else {
    if (turns & 1 && (statesShape(entity) || stamp.depth)) placement.mirror();
    const facing = flipX ? opposite(direction) : direction;
    if (offset !== undefined && !entity.art.turns)
      followBox(visit, offset, facing, (turn + facing) & 3);
  }
  const ring = outline === null ? null : outlineOf(stamp);
  const stamps = parts && stampsOfParts(stamp, parts, placement, projection, turn);
  const rings = parts && ring && stampsOfParts(ring, parts, placement, projection, turn);
  const feetX = turnedX(turn, entity.feetX, entity.feetY);
  const feetY = turnedY(turn, entity.feetX, entity.feetY);
  placement.originX += projection.screenX(feetX, feetY) + shift.x;
  placement.originY += projection.screenY(feetX, feetY, entity.feetZ) + shift.y;
  if (entity.isPinned && entity.settings.rotation === 0) {
    // As Tiled draws it: on whole pixels, with halves going right and down.
    placement.originX = Math.floor(placement.originX + 0.5);
    placement.originY = Math.floor(placement.originY + 0.5);
  }

  for (let part = 0; part < entity.partCount; part++) {
    const own = stamps === null ? stamp : stamps[part];
    if (own !== null) {
      describeArt(visit, entity, part, own, height);
      emit(visit);
    }
    visitHitArea(visit, entity, part, height);
    const ownRing = rings === null ? ring : rings[part];
    if (ownRing !== null) {
      describeArt(visit, entity, part, ownRing, height);
      visitOutline(visit, entity);
    }
  }
}

function visitBoxes(visit: Visit, entity: Entity): void {
  const { scene, piece } = visit;
  const { rgba } = entity;
  for (let part = 0; part < entity.partCount; part++) {
    visitHitArea(visit, entity, part, -1);
    describe(visit, entity, part, -1);
    piece.fitBox(scene.projection);
    piece.color = multiplyColors(rgba >>> 8, piece.color);
    piece.opacity *= (rgba & 255) / 255;
    if (entity.overlay) piece.flags |= NO_SIDES;
    else if (scene.shade) piece.flags |= SHADED;
    emit(visit);
    if (entity.settings.outline === null) continue;
    piece.flags = (piece.flags & ~SHADED) | RIM;
    visitOutline(visit, entity);
  }
}

/** For picks, a box that is opaque whatever the entity shows. */
function visitHitArea(visit: Visit, entity: Entity, part: number, height: number): void {
  if (!visit.isForPicks || entity.settings.hitArea !== 'box') return;
  describe(visit, entity, part, height);
  visit.piece.fitBox(visit.scene.projection);
  visit.piece.opacity = 1;
  emit(visit);
}

function visitOutline(visit: Visit, entity: Entity): void {
  const { piece } = visit;
  const rgba = parseColor(entity.settings.outline);
  piece.color = rgba >>> 8;
  piece.opacity = (rgba & 255) / 255;
  piece.decoration = true;
  emit(visit);
}

/** Hands over a finished piece. A flat one may be draped over slopes instead. */
function emit(visit: Visit): void {
  if (visit.isOfLikeness) return visit.hand();
  if (!reveal(visit)) return;
  const isFlat = visit.piece.z0 === visit.piece.z1;
  if (!isFlat || !drapeEntity(visit)) visit.emit();
}

function describeArt(
  visit: Visit,
  entity: Entity,
  part: number,
  stamp: Stamp,
  height: number,
): void {
  const { piece, placement } = visit;
  describe(visit, entity, part, height);
  piece.show(stamp, placement);
  if (entity.isPinned) piece.flags |= STRETCHED;
  const { scale } = entity.settings;
  const { turn } = visit.viewpoint;
  const { feetX, feetY } = entity;
  const feetSum = turnedX(turn, feetX, feetY) + turnedY(turn, feetX, feetY);
  const isMapped = piece.useDepthMap(feetSum, typeof scale === 'number' ? scale : scale[1]);
  if (!isMapped && !statesShape(entity)) piece.flags |= CARD;
  const mayRide = entity.shape.ramp === null && piece.z1 > piece.z0 && !visit.isOfLikeness;
  if (mayRide) standOnRamp(visit.scene, turn, piece);
}

export function statesShape({ shape: { size, parts, ramp, walkable } }: Entity): boolean {
  return size !== null || parts !== null || ramp !== null || walkable === true;
}

/** All that plain and drawn entities share. A negative `height` keeps that of the box. */
function describe(
  { viewpoint, box, piece }: Visit,
  entity: Entity,
  part: number,
  height: number,
): void {
  const { ramp, parts } = entity.shape;
  const { ownLayer, tintRgba } = entity;
  turnFootprint(viewpoint.turn, entity.getPartBox(part, box));
  if (height >= 0 && ramp === null) box.z1 = box.z0 + height;
  piece.reset(box);
  if (ramp !== null && parts === null) makeRamp(piece, turnedSide(viewpoint.turn, ramp), box.z0);
  piece.band = bandOfEntity(entity);
  piece.entity = entity;
  piece.decoration = entity.overlay;
  piece.color = tintRgba >>> 8;
  piece.opacity = entity.settings.opacity * ((tintRgba & 255) / 255);
  if (ownLayer === null) return;
  piece.color = multiplyColors(piece.color, ownLayer.rgb);
  piece.opacity *= ownLayer.alpha;
  if (entity.isPinned && ownLayer.settings.band !== 'actor') piece.layer = ownLayer;
}
