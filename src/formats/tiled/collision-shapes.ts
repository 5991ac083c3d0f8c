/** The shapes of Tiled's collision editor, which say what ground a tile's art stands on. */
import type { Projection } from '../../math/projection.js';
import type { Pair, Tileset } from './document.js';
import { addTurned } from './map-space.js';
import type { TiledShape } from './public-types.js';
import type { TileRules } from './rules.js';
import { localOutline, stored } from './shapes.js';
import type { TileArt } from './tileset-art.js';

/** An edge this near to the cell's is meant to lie on it, and must not block the next cell. */
const SLACK = 1 / 8;
const THINNEST = 1 / 16;

/** A tile's shapes, with their outlines in the pixels of its image. */
export function shapesOfTile(tileset: Tileset, id: number, art: TileArt | undefined): TiledShape[] {
  const grid = tileset.isometricGrid;
  const toPixels = ({ x, y }: Pair): Pair =>
    grid ? { x: ((x - y) * grid.width) / (2 * grid.height), y: (x + y) / 2 } : { x, y };
  // An isometric grid's one cell lies in the image's bottom-left corner.
  const top = grid ? { x: grid.width / 2, y: (art?.height ?? 0) - grid.height } : { x: 0, y: 0 };
  return (tileset.tiles.get(id)?.shapes ?? []).map((object) => {
    const origin = addTurned(top, toPixels(object), 0);
    const points = localOutline(object).map((at) =>
      addTurned(origin, toPixels(at), object.rotation),
    );
    return { ...stored(object), points: points.map(({ x, y }) => [x, y]) };
  });
}

/**
 * Gives rules that state no footprint that of the shapes, and makes them solid. `place` says where
 * a pixel of the image is drawn, from the point that the box's offset is measured from.
 */
export function withFootprint(
  rules: TileRules,
  shapes: TiledShape[],
  place: (pixel: Pair) => Pair,
  projection: Projection,
): TileRules {
  const outline = shapes
    .filter(blocks)
    .flatMap(({ points }) => points.map(([x, y]) => place({ x, y })));
  if (outline.length === 0 || rules.collisionShapes === false) return rules;
  const isFloor = rules.walkable ?? rules.ramp !== undefined;
  const solid = rules.solid ?? (isFloor ? undefined : true);
  if ((rules.boxWidth ?? rules.boxLength ?? rules.boxOffsetX ?? rules.boxOffsetY) !== undefined) {
    return { ...rules, solid };
  }
  const [[x0, x1], [y0, y1]] = footprintOf(outline, projection).map(tidy);
  const [boxOffsetX, boxOffsetY] = [(x0 + x1) / 2, (y0 + y1) / 2];
  return { ...rules, solid, boxWidth: x1 - x0, boxLength: y1 - y0, boxOffsetX, boxOffsetY };
}

function blocks({ shape, width, height, properties }: TiledShape): boolean {
  if (properties.solid === false || shape === 'point' || shape === 'text') return false;
  return shape === 'polygon' || shape === 'polyline' || width * height > 0;
}

/**
 * The ranges of x and y. Authors trace the base, or the whole silhouette, or draw an upright
 * rectangle: in each the width and the lower edge are those of the base, and the top says little.
 */
function footprintOf(outline: Pair[], { halfWidth, halfHeight }: Projection): number[][] {
  const most = (value: (u: number, v: number) => number): number =>
    outline.reduce(
      (max, { x, y }) => Math.max(max, value(x / halfWidth, y / halfHeight)),
      -Infinity,
    );
  const [left, right] = [-most((u) => -u), most((u) => u)];
  const [top, bottom] = [-most((_, v) => -v), most((_, v) => v)];
  const corner = (most((u, v) => v + u) - most((u, v) => v - u)) / 2;
  // The base is as deep as it is wide, so it overhangs a flatter shape equally on both sides.
  const front = bottom + Math.max(0, right - left - (bottom - top)) / 2;
  const [x1, y1] = [(front + corner) / 2, (front - corner) / 2];
  return [
    [left + y1, x1],
    [x1 - right, y1],
  ];
}

function tidy(range: number[]): number[] {
  const [low, high] = range.map((edge) => {
    const side = Math.floor(edge) + 0.5;
    return Math.abs(edge - side) <= SLACK ? side : Math.round(edge * 256) / 256;
  });
  if (high - low >= THINNEST) return [low, high];
  // A line, such as a fence along the cell's edge, is thickened toward the middle.
  return low > 0 ? [high - THINNEST, high] : [low, low + THINNEST];
}
