import { multiplyColors, parseColor } from '../math/color.js';
import { emptyBox } from '../math/shapes.js';
import type { Edges, Point2 } from '../math/shapes.js';
import { outlineOf } from '../art/stamp.js';
import type { Stamp } from '../art/stamp.js';
import type { Entity } from '../entities/entity.js';
import { hasAutoHeight, heightOfArt, placeOnFeet } from '../entities/entity-art.js';
import { stampsOfParts } from './part-stamps.js';
import { AUTO_HEIGHT, NO_SIDES, Piece, RIM, SHADED } from '../surface/piece.js';
import type { PieceVisitor } from '../surface/piece.js';
import { Placement } from '../art/placement.js';
import { standOnRamp } from './ramp-under.js';
import { reveal } from './reveal.js';

const box = emptyBox();
const piece = new Piece();
const placement = new Placement();
const NO_SHIFT: Point2 = { x: 0, y: 0 };

/** Whether it is drawn with its object layer, in the ground or the cover band. */
export function isInLayerBand(entity: Entity): boolean {
  return entity.isPinned && entity.ownLayer?.settings.band !== 'actor';
}

/**
 * Visits the pieces of one entity that touch `area`: one for each part, then its outline. Returns
 * the scene time at which its animation moves on. `shift` moves its art, for parallax.
 */
export function visitEntity(
  entity: Entity,
  area: Edges,
  visit: PieceVisitor,
  shift: Point2 = NO_SHIFT,
): number {
  if (!entity.shown) return Infinity;
  if (entity.art === null) {
    visitBoxes(entity, area, visit);
    return Infinity;
  }
  const { scene, art } = entity;
  const { projection } = scene;
  const { parts, outline } = entity.settings;
  const frame = art.frameAt(scene.time - entity.imageSince);
  const expires = art.nextChange + entity.imageSince;
  const stamp = frame === null ? null : frame.stamp;
  if (frame === null || stamp === null) return expires;

  placeOnFeet(entity, frame, entity.getBox(box), placement);
  const height = hasAutoHeight(entity) ? heightOfArt(frame, placement, projection.unitZ) : -1;
  const ring = outline === null ? null : outlineOf(stamp);
  const stamps = parts && stampsOfParts(stamp, parts, placement, projection);
  const rings = parts && ring && stampsOfParts(ring, parts, placement, projection);
  placement.originX += (entity.feetX - entity.feetY) * projection.halfWidth + shift.x;
  placement.originY += (entity.feetX + entity.feetY) * projection.halfHeight + shift.y;
  placement.originY -= entity.feetZ * projection.unitZ;
  if (entity.isPinned && entity.settings.rotation === 0) {
    // As Tiled draws it: on whole pixels, with halves going right and down.
    placement.originX = Math.floor(placement.originX + 0.5);
    placement.originY = Math.floor(placement.originY + 0.5);
  }

  for (let part = 0; part < entity.partCount; part++) {
    const own = stamps === null ? stamp : stamps[part];
    if (own !== null) {
      describeArt(entity, part, own, height);
      reveal(scene, piece, area, visit);
    }
    const ownRing = rings === null ? ring : rings[part];
    if (ownRing !== null) {
      describeArt(entity, part, ownRing, height);
      visitOutline(entity, area, visit);
    }
  }
  return expires;
}

function visitBoxes(entity: Entity, area: Edges, visit: PieceVisitor): void {
  const { scene, rgba } = entity;
  for (let part = 0; part < entity.partCount; part++) {
    describe(entity, part, -1);
    piece.fitBox(scene.projection);
    piece.color = multiplyColors(rgba >>> 8, piece.color);
    piece.opacity *= (rgba & 255) / 255;
    if (entity.overlay) piece.flags |= NO_SIDES;
    else if (scene.shade) piece.flags |= SHADED;
    reveal(scene, piece, area, visit);
    if (entity.settings.outline === null) continue;
    piece.flags = (piece.flags & ~SHADED) | RIM;
    visitOutline(entity, area, visit);
  }
}

function visitOutline(entity: Entity, area: Edges, visit: PieceVisitor): void {
  const rgba = parseColor(entity.settings.outline);
  piece.color = rgba >>> 8;
  piece.opacity = (rgba & 255) / 255;
  piece.decoration = true;
  reveal(entity.scene, piece, area, visit);
}

function describeArt(entity: Entity, part: number, stamp: Stamp, height: number): void {
  describe(entity, part, height);
  piece.show(stamp, placement);
  const mayRide = entity.settings.ramp === null && piece.z1 > piece.z0;
  if (mayRide && entity.scene.changes.ramps > 0) standOnRamp(entity.scene, piece);
}

/** All that plain and drawn entities share. A negative `height` keeps that of the box. */
function describe(entity: Entity, part: number, height: number): void {
  const { ramp, opacity, parts } = entity.settings;
  const { ownLayer, tintRgba } = entity;
  entity.getPartBox(part, box);
  const autoHeight = height >= 0 && ramp === null;
  if (autoHeight) box.z1 = box.z0 + height;
  piece.reset(box);
  if (autoHeight) piece.flags |= AUTO_HEIGHT;
  if (ramp !== null && parts === null) piece.makeRamp(ramp, box.z0);
  piece.entity = entity;
  piece.decoration = entity.overlay;
  piece.color = tintRgba >>> 8;
  piece.opacity = opacity * ((tintRgba & 255) / 255);
  if (ownLayer === null) return;
  piece.color = multiplyColors(piece.color, ownLayer.rgb);
  piece.opacity *= ownLayer.alpha;
  if (isInLayerBand(entity)) piece.layer = ownLayer;
}
