import { emptyBox, emptyEdges, touches } from '../math/shapes.js';
import type { Edges, Footprint } from '../math/shapes.js';
import type { Entity } from '../entities/entity.js';
import type { Scene } from '../scene/scene.js';
import { RAMP } from '../surface/piece.js';
import type { Piece, PieceVisitor } from '../surface/piece.js';

const NOISE = 1 / 1024;
const target = emptyBox();
const targetEdges = emptyEdges();

/** The level at which the scene is cut away over a footprint. */
export function cutLevel(scene: Scene, footprint: Footprint): number {
  const { cutaway } = scene;
  if (cutaway === null) return Infinity;
  const { within } = cutaway;
  if (within === undefined) return cutaway.z;
  const acrossX = footprint.x0 < within.x1 && within.x0 < footprint.x1;
  return acrossX && footprint.y0 < within.y1 && within.y0 < footprint.y1 ? cutaway.z : Infinity;
}

/** Hands over a finished piece of a tile or an entity, as the cut-away and the fade leave it. */
export function reveal(scene: Scene, piece: Piece, area: Edges, visit: PieceVisitor): void {
  if (scene.cutaway !== null && (piece.layer === null || piece.layer.band === 'actor')) {
    const level = cutLevel(scene, piece);
    if (piece.z0 >= level) return;
    if (piece.stamp === null && piece.z1 > level && !(piece.flags & RAMP)) {
      piece.z1 = level;
      piece.fitBox(scene.projection);
    }
  }
  if (scene.fade !== null && hides(piece, scene.fade.entity)) piece.opacity *= scene.fade.opacity;
  if (piece.opacity > 0 && touches(piece, area)) visit(piece);
}

function hides(piece: Piece, entity: Entity): boolean {
  if (piece.decoration || piece.entity === entity || piece.entity?.parent === entity) return false;
  const band = piece.layer?.band ?? 'actor';
  if (band === 'ground') return false;
  const { projection, index } = entity.scene;
  entity.getBox(target);
  index.followArt();
  target.z1 = index.topOf(entity);
  if (!touches(piece, projection.silhouette(target, targetEdges))) return false;
  if (band === 'cover') return true;
  const behind =
    piece.x1 <= target.x0 + NOISE || piece.y1 <= target.y0 + NOISE || piece.z1 <= target.z0 + NOISE;
  const before =
    target.x1 <= piece.x0 + NOISE || target.y1 <= piece.y0 + NOISE || target.z1 <= piece.z0 + NOISE;
  return before && !behind;
}
