/** Turning, mirroring and scaling the boxes of some art. */
import type { RampDirection } from '../../math/shapes.js';
import { mirrorRamp, turnedSide, turnedX, turnedY } from '../../math/turn.js';
import type { Size } from '../fields/kinds.js';
import type { ArtShape, EntityPart, Triple } from './shape-fields.js';

export interface Boxes {
  size: Size | null;
  /** From the feet to the centre of the bottom face of `size`, where that is not at the feet. */
  offset?: Triple;
  parts: readonly EntityPart[] | null;
  ramp: RampDirection | null;
}

/** With parts, `size` and `offset` are the box around them. */
export function boxesOf({ size = null, offset, parts = null, ramp = null }: ArtShape): Boxes {
  if (parts !== null) return { ...partAround(parts), parts, ramp };
  const isMoved = size !== null && offset?.some((along) => along !== 0);
  return {
    size,
    offset: isMoved ? [offset![0], offset![1], offset![2] ?? 0] : undefined,
    parts,
    ramp,
  };
}

export function partAround(parts: readonly EntityPart[]): EntityPart {
  const [[x0, x1], [y0, y1], [z0, z1]] = [0, 1, 2].map((axis) => {
    const lows = parts.map(({ offset, size }) => offset[axis] - (axis < 2 ? size[axis] / 2 : 0));
    const highs = lows.map((low, i) => low + parts[i].size[axis]);
    return [Math.min(...lows), Math.max(...highs)];
  });
  return { offset: [(x0 + x1) / 2, (y0 + y1) / 2, z0], size: [x1 - x0, y1 - y0, z1 - z0] };
}

/** Turns them clockwise about the feet. */
export function turnedBoxes(turn: number, { size, offset, parts, ramp }: Boxes): Boxes {
  return {
    size: size && turnedSize(turn, size),
    offset: offset && turnedOffset(turn, offset),
    parts: parts && parts.map((part) => turnedPart(turn, part)),
    ramp: ramp && turnedSide(turn, ramp),
  };
}

export function turnedPart(turn: number, part: EntityPart): EntityPart {
  return { ...part, offset: turnedOffset(turn, part.offset), size: turnedSize(turn, part.size) };
}

/** Mirrors them across the screen, which swaps x and y. */
export function mirroredBoxes(boxes: Boxes): Boxes {
  const { ramp } = boxes;
  return { ...mapped(boxes, swapped), ramp: ramp && mirrorRamp(ramp, true, false) };
}

/** Scales footprints by `across`, and heights by `up`. */
export function scaledBoxes<T extends ArtShape>(boxes: T, across: number, up: number): T {
  if (across === 1 && up === 1) return boxes;
  return mapped(boxes, (lengths) => lengths.map((one, axis) => one * (axis < 2 ? across : up)));
}

/** Changes every size and every offset. */
function mapped<T extends ArtShape>(boxes: T, change: (lengths: readonly number[]) => unknown): T {
  const { size, offset, parts } = boxes;
  return {
    ...boxes,
    size: size && change(size),
    offset: offset && change(offset),
    parts: parts && parts.map((part) => ({ offset: change(part.offset), size: change(part.size) })),
  };
}

function turnedOffset(turn: number, [x, y, z]: Triple): Triple {
  return [turnedX(turn, x, y), turnedY(turn, x, y), z];
}

function turnedSize<T extends readonly number[]>(turn: number, sides: T): T {
  return turn % 2 === 0 ? sides : swapped(sides);
}

function swapped<T extends readonly number[]>(lengths: T): T {
  return [lengths[1], lengths[0], ...lengths.slice(2)] as unknown as T;
}
