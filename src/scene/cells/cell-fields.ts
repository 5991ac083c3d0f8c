import { checkBoolean, checkPositive, LIMITS } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { orNull, positiveUpTo, tupleOf } from '../../math/rules.js';
import type { RampDirection } from '../../math/shapes.js';
import type { Corners } from '../../math/slope.js';
import { checkData } from '../fields/data.js';
import { Fields } from '../fields/fields.js';
import { checkHeight, checkRamp } from '../fields/kinds.js';
import { checkTileRef } from './tile-fields.js';
import type { TileRef } from './tile-fields.js';

/** One cell of the terrain: a column from level 0 up to `height`. */
export interface TerrainCell {
  /** `null` is a hole. For a ramp, the height of its low end. */
  height: number | null;
  color: string | null;
  /** The tile that covers its top. */
  tile: number | null;
  /** The tile that shows both of its cliff faces, repeated from the top down. */
  cliff: number | null;
  /** Its top rises toward this side, by `rise` levels. */
  ramp: RampDirection | null;
  rise: number;
  /** How far its four corners rise above `height`. It takes the place of a ramp, and a ramp of it. */
  slope: Corners | null;
  blocked: boolean;
  /** While it is blocked and level, how far above its floor it stops rays and sight. */
  wall: number;
  /** Multiplies the cost of a step onto it. */
  cost: number;
  data: unknown;
}

export interface TerrainPatch extends Partial<Omit<TerrainCell, 'tile' | 'cliff'>> {
  tile?: TileRef | null;
  cliff?: TileRef | null;
}

/** @internal */
export type CellKey = keyof TerrainCell;

/** @internal */
export const CELL_FIELDS = new Fields<Required<TerrainPatch>>({
  height: [orNull(checkHeight), null],
  color: [orNull(checkColor), null],
  tile: [orNull(checkTileRef), null],
  cliff: [orNull(checkTileRef), null],
  ramp: [checkRamp, null],
  rise: [positiveUpTo(LIMITS.height), 1],
  slope: [orNull(tupleOf<Corners>([checkHeight, checkHeight, checkHeight, checkHeight])), null],
  blocked: [checkBoolean, false],
  wall: [checkHeight, 0],
  cost: [checkPositive, 1],
  data: [checkData, undefined],
});
