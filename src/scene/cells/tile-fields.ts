import {
  checkBoolean,
  checkName,
  checkNumber,
  checkPositive,
  unexpected,
} from '../../math/checks.js';
import { numberIn, oneOf, orNull, pointOf, recordOf, tableOf } from '../../math/rules.js';
import type { Checks } from '../../math/rules.js';
import type { RampDirection } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { checkParts } from '../art/shape-fields.js';
import type { EntityPart } from '../art/shape-fields.js';
import { checkData } from '../fields/data.js';
import { Fields } from '../fields/fields.js';
import { checkLevel, checkPair, checkRamp, checkSize, pairOf } from '../fields/kinds.js';
import type { Pair, Size } from '../fields/kinds.js';
import { checkMaterial } from '../materials/registry.js';
import type { Material } from '../materials/registry.js';

/** A kind of tile. Its image's bottom-left corner lies on that of the cell's rectangle. */
export interface TileSettings {
  /** `null` for a tile that only carries rules or data. */
  image: string | null;
  /** Moves the image, in art pixels. */
  offset: readonly [number, number];
  /** Its frame's anchor, if it has one, lies on the middle of the cell. */
  anchored: boolean;
  /** Stretches the image to this size, in art pixels. */
  drawSize: readonly [number, number] | null;
  /** Its box on an actor layer. Default the cell, as tall as the art. */
  size: Size | null;
  /** Moves the box from the middle of the cell, in cells, and perhaps up in levels. */
  boxOffset: readonly [number, number] | readonly [number, number, number];
  /** Boxes that take the place of `size` on an actor layer, from the middle of the cell. */
  parts: readonly EntityPart[] | null;
  /** Its box is a ramp that rises toward this side. */
  ramp: RampDirection | null;
  /** Quarter turns that are added to the view's to choose its art, and that turn its box and ramp. */
  direction: Turn;
  /** It blocks paths. `null` leaves that to its layer. */
  solid: boolean | null;
  /** Its top is a floor. `null` leaves that to its layer. */
  walkable: boolean | null;
  /** Multiplies the cost of a step onto it. */
  cost: number;
  /** A shader that moves or colours its art, such as `{ name: 'ripple' }`. `null` leaves that to its layer. */
  material: Material | null;
  /** Lights and the ambient colour apply to it. */
  lit: boolean;
  castShadow: boolean;
  /** For an `Autotiler`: the terrains that it shows, by the name of each set that it is in. */
  joins: Readonly<Record<string, TileJoins>> | null;
  data: unknown;
}

export type TileOptions = Partial<TileSettings>;

/** A tile's id, or the name of an image to use as a plain tile. */
export type TileRef = number | string;

/** @internal A cell's edges and corners, clockwise on the screen from its upper right edge. */
export const SIDES = ['-y', '+x-y', '+x', '+x+y', '+y', '-x+y', '-x', '-x-y'] as const;

/** An edge or a corner of a cell, by the way that it lies from the middle. */
export type CellSide = '+x' | '-x' | '+y' | '-y' | '+x+y' | '+x-y' | '-x+y' | '-x-y';

/** The terrain on each of a tile's edges and corners. One that is left out has none. */
export interface TileJoins extends Partial<Record<CellSide, string>> {
  /** The terrain of a tile that joins nothing, such as a lone post of a fence. */
  center?: string;
  /** How often it is chosen among tiles that join alike. Default 1. */
  weight?: number;
}

const checkJoins = recordOf<TileJoins>({
  ...Object.fromEntries([...SIDES, 'center'].map((side) => [side, checkName])),
  weight: numberIn(0, 1e9),
} as Checks<TileJoins>);

/** @internal */
export const TILE_FIELDS = new Fields<TileSettings>({
  image: [orNull(checkName), null],
  offset: [checkPair, [0, 0]],
  anchored: [checkBoolean, false],
  drawSize: [orNull(pairOf(numberIn(1 / 256, 1e9))), null],
  size: [orNull(checkSize), null],
  boxOffset: [pointOf<Pair>([checkNumber, checkNumber, checkLevel], 2), [0, 0]],
  parts: [checkParts, null],
  ramp: [checkRamp, null],
  direction: [oneOf([0, 1, 2, 3]), 0],
  solid: [orNull(checkBoolean), null],
  walkable: [orNull(checkBoolean), null],
  cost: [checkPositive, 1],
  material: [orNull(checkMaterial), null],
  lit: [checkBoolean, true],
  castShadow: [checkBoolean, true],
  joins: [orNull(tableOf(checkJoins)), null],
  data: [checkData, undefined],
});

/** @internal */
export function checkTileRef(field: string, value: unknown): TileRef {
  if (typeof value === 'string') return checkName(field, value);
  if (Number.isInteger(value) && (value as number) >= 0) return value as number;
  throw unexpected(field, "a tile's id, or the name of some art", value);
}
