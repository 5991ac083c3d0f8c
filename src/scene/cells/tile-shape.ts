import type { Projection } from '../../math/projection.js';
import { mirrorRamp, turnedX, turnedY } from '../../math/turn.js';
import type { ArtRef } from '../art/art-ref.js';
import { turnedPart } from '../art/shape.js';
import type { CellHost } from './cell-host.js';
import type { TileSettings } from './tile-fields.js';
import { TILE_ID_MASK } from './tiles.js';

/** By a kind's settings and its two flips. Each is for art of one width. */
const known = new WeakMap<TileSettings, { width: number; settings: TileSettings }[]>();

/** The settings of what a cell holds, with its shape as it lies there. */
export function placedTile({ tiles, projection }: CellHost, value: number): TileSettings {
  const { settings, art } = tiles.kinds[(value & TILE_ID_MASK) - 1];
  const flips = value >>> 30;
  if (flips === 0 && settings.direction === 0) return settings;
  const width = settings.drawSize?.[0] ?? (widthOf(art) || projection.tileWidth);
  let placed = known.get(settings);
  if (placed === undefined) known.set(settings, (placed = []));
  if (placed[flips]?.width !== width) {
    const shape = placeShape(settings, flips > 1, flips % 2 === 1, width, projection);
    placed[flips] = { width, settings: shape };
  }
  return placed[flips].settings;
}

/** A frame says its size before its image has loaded, so that a server has the same boxes. */
function widthOf(art: ArtRef | null): number {
  const frame = art?.view(0).steps[0].frame;
  if (!frame) return 0;
  return (frame.options.size?.[0] ?? frame.options.rect?.[2] ?? frame.width) / frame.scale;
}

/** A tile's settings with its box and ramp turned by its `direction`, then flipped as its art is. */
function placeShape(
  tile: TileSettings,
  flipX: boolean,
  flipY: boolean,
  artWidth: number,
  { halfWidth, halfHeight }: Projection,
): TileSettings {
  const { size, direction, offset } = tile;
  let { ramp } = tile;
  // A quarter turn is a flip across the screen after one along the grid's y.
  for (let turn = 0; ramp !== null && turn < direction; turn++) {
    ramp = mirrorRamp(ramp[1] === 'y' ? mirrorRamp(ramp, true, true) : ramp, true, false);
  }
  const [fromX, fromY, z = 0] = tile.boxOffset;
  const x = turnedX(direction, fromX, fromY);
  const y = turnedY(direction, fromX, fromY);

  // Art flips within its own rectangle, so the box flips about the middle of the art's base. One
  // that is the cell, under art that is no wider, stays the cell. Anchored art flips about that.
  const isCell = x === 0 && y === 0 && (size === null || (size[0] === 1 && size[1] === 1));
  const span = artWidth / (2 * halfWidth);
  const stays = tile.anchored || (isCell && (span <= 1 || size === null));
  const across = stays ? 0 : offset[0] / halfWidth + span - 1;
  const down = stays ? 0 : offset[1] / halfHeight + 1 - Math.max(1, span);
  const flipped = (alongX: number, alongY: number): [number, number] => {
    const u = flipX ? 2 * across - (alongX - alongY) : alongX - alongY;
    const v = flipY ? 2 * down - (alongX + alongY) : alongX + alongY;
    return [(v + u) / 2 + 0, (v - u) / 2 + 0];
  };
  const swaps = (direction % 2 === 1) !== (flipX !== flipY);
  return {
    ...tile,
    size: size && swaps ? ([size[1], size[0], ...size.slice(2)] as [number, number]) : size,
    boxOffset: z === 0 ? flipped(x, y) : [...flipped(x, y), z],
    parts:
      tile.parts &&
      tile.parts.map((part) => {
        const [partX, partY, partZ] = turnedPart(direction, part).offset;
        const sides = turnedPart(Number(swaps), part).size;
        return { offset: [...flipped(partX, partY), partZ], size: sides };
      }),
    ramp: ramp && mirrorRamp(ramp, flipX, flipY),
  };
}
