import { checkNumber } from '../../math/checks.js';
import { holds } from '../../math/shapes.js';
import type { Edges, Point2, Rect } from '../../math/shapes.js';
import { PieceSource } from '../pieces/piece-source.js';
import type { Piece } from '../surface/piece.js';
import { Ray } from '../surface/ray.js';
import { Sample, samplePiece } from '../surface/sample.js';
import type { Scene } from '../../scene/scene.js';
import { describeHit, ownerOf } from './hit.js';
import type { Hit } from './hit.js';
import { checkPick, leastAlpha, mayHit } from './options.js';
import type { PickOptions } from './options.js';

export interface PickRectOptions extends Omit<PickOptions, 'mode'> {
  /** Only what lies wholly inside. By default one pixel inside is enough. */
  enclosed?: boolean;
}

/** Anything larger is searched at wider steps than a pixel. */
const MAX_STEPS = 1024;

/**
 * Everything with a pixel inside a screen rectangle, also where something else is in front: one hit
 * for each entity, tile and terrain cell. The width and the height may be negative, as a drag's are.
 */
export function pickRect(scene: Scene, rect: Rect, options: PickRectOptions = {}): Hit[] {
  checkPick(rect, options);
  const width = checkNumber('width', rect.width, -1e12, 1e12);
  const height = checkNumber('height', rect.height, -1e12, 1e12);
  const area = {
    left: rect.x + Math.min(0, width),
    right: rect.x + Math.max(0, width),
    top: rect.y + Math.min(0, height),
    bottom: rect.y + Math.max(0, height),
  };
  const ray = new Ray(scene.projection);
  const sample = new Sample();
  const source = new PieceSource(scene);
  source.isForPicks = true;
  source.viewpoint.aim(scene, options.turn, options.parallaxCenter);
  const hits = new Map<unknown, Hit>();
  const outside = new Set<unknown>();
  const offer = (piece: Piece): void => {
    if (!mayHit(piece, options)) return;
    const owner = ownerOf(piece);
    if (options.enclosed && !holds(area, piece)) outside.add(owner);
    if (hits.has(owner) || outside.has(owner)) return;
    const point = findPixel(piece, area, ray, sample, leastAlpha(options));
    if (point !== null) hits.set(owner, describeHit(scene, piece, sample, point, options.turn));
  };
  source.visitAll(area, offer);
  for (const { entity } of options.enclosed ? hits.values() : []) {
    // One of its parts may lie wholly outside, and so not have been visited.
    if (entity?.shape.parts) source.visitEntity(entity, offer);
  }
  for (const owner of outside) hits.delete(owner);
  return [...hits.values()].filter((hit) => options.filter?.(hit) ?? true);
}

/** A point of `area` where a piece is hit: the middle of their overlap if possible. */
function findPixel(
  piece: Piece,
  area: Edges,
  ray: Ray,
  sample: Sample,
  least: number,
): Point2 | null {
  if (piece.opacity * 255 < least) return null;
  const left = Math.max(piece.left, area.left);
  const top = Math.max(piece.top, area.top);
  const width = Math.min(piece.right, area.right) - left;
  const height = Math.min(piece.bottom, area.bottom) - top;
  const isHit = (x: number, y: number): boolean =>
    samplePiece(piece, ray.aim(x, y), sample) && sample.alpha >= least;
  const middle = { x: left + width / 2, y: top + height / 2 };
  // Merely touching the rectangle's edge is not being inside it.
  if ((width === 0 && area.right > area.left) || (height === 0 && area.bottom > area.top)) {
    return null;
  }
  if (isHit(middle.x, middle.y)) return middle;
  const columns = Math.min(MAX_STEPS, Math.ceil(width) || 1);
  const rows = Math.min(MAX_STEPS, Math.ceil(height) || 1);
  for (let row = 0; row < rows; row++) {
    const y = top + ((row + 0.5) * height) / rows;
    for (let column = 0; column < columns; column++) {
      const x = left + ((column + 0.5) * width) / columns;
      if (isHit(x, y)) return { x, y };
    }
  }
  return null;
}
