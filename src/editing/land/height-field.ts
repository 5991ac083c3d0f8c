import type { Pixels } from '../../scene/art/stamp.js';
import { checkCellRange, checkFunction, checkInteger, checkNumber } from '../../math/checks.js';
import { checkObject, FieldError, LIMITS, unexpected } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { tupleOf } from '../../math/rules.js';
import type { CellRange } from '../../math/shapes.js';
import { checkHeight } from '../../scene/fields/kinds.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { CORNERS, writeCorners } from './corners.js';

export interface HeightImageOptions {
  /** The levels that black and white stand for. Default `[0, 8]`. */
  range?: readonly [number, number];
  /** Levels are rounded to multiples of this. Default 0, which leaves them as they are. */
  step?: number;
  /** The grid point of the image's top left pixel. Default (0, 0). */
  origin?: PointLike;
}

const checkRange = tupleOf<readonly [number, number]>([checkHeight, checkHeight]);

/**
 * Gives each corner of a block of cells the level that `heightAt` returns for its grid point. A cell
 * with a corner of `null` becomes a hole. All else about the cells stays.
 */
export function shapeTerrain(
  scene: Scene,
  range: CellRange,
  heightAt: (x: number, y: number) => number | null,
): void {
  const { projection, terrain } = checkScene(scene);
  checkCellRange(range);
  if (!checkFunction('heightAt', heightAt)) throw unexpected('heightAt', 'a function', heightAt);
  // Each point is asked for once, and all before any is written, so that a bad one changes nothing.
  const rows = new Map<number, Map<number, number>>();
  const levelAt = (x: number, y: number): number => {
    let row = rows.get(y);
    if (!row) rows.set(y, (row = new Map<number, number>()));
    if (!row.has(x)) {
      const level = heightAt(x, y);
      row.set(x, level === null ? -1 : checkHeight(`heightAt(${x}, ${y})`, level));
    }
    return row.get(x) as number;
  };
  for (const isWriting of [false, true]) {
    for (let y = range.minY; y <= range.maxY; y++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        const [gridX, gridY] = [projection.gridX(x, y), projection.gridY(x, y)];
        const levels = CORNERS.map(([dx, dy]) => levelAt(gridX + dx, gridY + dy));
        if (!isWriting) continue;
        if (levels.includes(-1)) terrain.set(x, y, { height: null, slope: null, ramp: null });
        else writeCorners(scene, { x, y }, levels);
      }
    }
  }
}

/**
 * Shapes the terrain by an image, with a pixel for each corner, and returns the cells that it covers.
 * It is read as a depth map is, so grey works and red and green give 16 bits. Clear pixels are holes.
 */
export function terrainFromImage(
  scene: Scene,
  pixels: Pixels,
  options: HeightImageOptions = {},
): CellRange {
  checkKeys(options, ['range', 'step', 'origin']);
  if (checkScene(scene).projection.stagger) {
    throw new FieldError('scene', 'a height image does not fit a staggered map; use shapeTerrain');
  }
  checkObject('pixels', pixels);
  const width = checkInteger('pixels.width', pixels.width, 2, 4097);
  const height = checkInteger('pixels.height', pixels.height, 2, 4097);
  const { data } = pixels;
  if (data?.length !== 4 * width * height) {
    throw unexpected('pixels.data', `${4 * width * height} bytes`, data?.length);
  }
  const [black, white] = checkRange('range', options.range ?? [0, 8]);
  const step = checkNumber('step', options.step ?? 0, 0, LIMITS.height);
  const { x: minX, y: minY } = checkPoint('origin', options.origin ?? [0, 0]);
  const range = { minX, minY, maxX: minX + width - 2, maxY: minY + height - 2 };
  shapeTerrain(scene, range, (x, y) => {
    const at = 4 * ((y - minY) * width + x - minX);
    if (data[at + 3] === 0) return null;
    const level = black + ((256 * data[at] + data[at + 1]) / 65535) * (white - black);
    return step > 0 ? Math.round(level / step) * step : level;
  });
  return range;
}
