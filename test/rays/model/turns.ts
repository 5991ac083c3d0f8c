// What a view's turn and a thing's `direction` do: docs/turns.md.
import { imageOf, type Art, type Image } from './art.js';
import { turned, type Eye } from './eye.js';
import { boxOn, type Solid } from './solids.js';

const SIDES = ['+x', '+y', '-x', '-y'];

/** The image that an entity or a kind of tile shows. */
export function viewOf({ image, direction = 0 }, { file, images }, eye: Eye): Image {
  const names = file.views?.[image] ?? [image];
  return imageOf(names[(eye.turn + direction) % names.length], file, images);
}

/** Art with a single view is turned on the ground if it is flat, and else mirrored on odd turns. */
export function adapt(art: Art, source, file, eye: Eye, pivot: number[], isFlat: boolean): void {
  const quarters = eye.turn + (source.direction ?? 0);
  if (file.views?.[source.image]) return;
  if (isFlat) return art.map(pivot, (step) => eye.turnedOnGround(step, quarters));
  // A tile's box may lie off the middle of its cell, and its art goes where the box does.
  const toBox = (turns: number) => eye.screenOf(turned(source.boxOffset ?? [0, 0], turns));
  art.move(toBox(4 - eye.turn).map((step) => -step));
  if (quarters % 2 === 1) art.map(pivot, ([right, down]) => [-right, down]);
  art.move(toBox(source.direction ?? 0));
}

export function boxAt(feet: number[], { offset, size }, direction: number): Solid {
  const middle = turned(offset, direction).map((value, axis) => value + feet[axis]);
  return boxOn(middle, turned(size, direction).map(Math.abs));
}

export const turnedSide = (side: string | undefined, direction: number) =>
  side && SIDES[(SIDES.indexOf(side) + direction) % 4];
