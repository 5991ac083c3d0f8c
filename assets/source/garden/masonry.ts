import { ExtrudeGeometry, Shape as Outline } from 'three';
import { CLAY, GLOW, IRON, LEAF, PLUM, SAND, SEA, STONE, WOOD } from '../paint/palette.js';
import { around, type Model, Shape } from './shape.js';

const COURSE = 0.2;

/** A block of a ring that stands in the XY plane, between two angles. */
function wedge(
  inner: number,
  outer: number,
  from: number,
  to: number,
  depth: number,
): ExtrudeGeometry {
  const outline = new Outline().absarc(0, 0, outer, from, to).absarc(0, 0, inner, to, from, true);
  return new ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 1 }).translate(
    0,
    0,
    -depth / 2,
  );
}

/** Courses of stone along X, with their joints staggered. */
function lay(shape: Shape, middle: number, width: number, courses: number, depth: number): void {
  shape.box([middle, 0, 0], [width - 0.03, courses * COURSE, depth - 0.04], [STONE, 2]);
  for (let course = 0; course < courses; course++) {
    let left = middle - width / 2;
    for (const share of course % 2 ? [0.4, 0.6] : [0.65, 0.35]) {
      const size = [share * width - 0.015, COURSE - 0.015, depth + shape.jitter(0.015)] as const;
      shape.box([left + (share * width) / 2, course * COURSE, 0], size, [
        STONE,
        4.2 + shape.jitter(0.6),
      ]);
      left += share * width;
    }
  }
}

/** It is walked through along Z. */
export function arch(): Model {
  const shape = new Shape(6);
  const [inner, outer, spring, blocks] = [0.62, 1, 1.08, 9];
  for (const side of [-1, 1]) {
    const middle = (side * (inner + outer)) / 2;
    lay(shape, middle, outer - inner, 5, 0.5);
    shape.box([middle, 0, 0], [0.48, 0.12, 0.6], [STONE, 3.5]);
    shape.box([middle, 1, 0], [0.48, 0.08, 0.6], [STONE, 5]);
  }
  for (let i = 0; i < blocks; i++) {
    const isKey = i === (blocks - 1) / 2;
    const [from, to] = [(Math.PI * i) / blocks + 0.008, (Math.PI * (i + 1)) / blocks - 0.008];
    const block = wedge(inner, outer + (isKey ? 0.1 : 0), from, to, isKey ? 0.6 : 0.5);
    shape.add(block.translate(0, spring, 0), isKey ? [CLAY, 4] : [STONE, 4.4 + shape.jitter(0.6)]);
  }
  for (let i = 0; i < 46; i++) {
    // Ivy, up one pier and over its shoulder.
    const angle = Math.max(0, (i - 24) / 20);
    const [x, y] = [-1.02 * Math.cos(angle), Math.min(i / 22, spring) + 1.02 * Math.sin(angle)];
    shape.lump([x + shape.jitter(0.04), y + 0.08, shape.jitter(0.28)], 0.08, [LEAF, 3.5], 0.8);
  }
  return { shape };
}

export function wall(): Model {
  const shape = new Shape(7);
  for (const middle of [-0.25, 0.25]) lay(shape, middle, 0.5, 3, 0.3);
  for (const middle of [-1 / 3, 0, 1 / 3])
    shape.box([middle, 0.6, 0], [0.32, 0.06, 0.38], [CLAY, 3.8 + shape.jitter(0.5)]);
  return { shape };
}

/** It is walked through along Z, under wisteria. */
export function pergola(): Model {
  const shape = new Shape(8);
  for (const x of [-0.68, 0.68]) {
    shape.box([x, 1.4, 0], [0.08, 0.1, 2.9], [WOOD, 3.5]);
    for (const z of [-1.2, 0, 1.2]) {
      shape.box([x, 0, z], [0.18, 0.14, 0.18], [STONE, 4]);
      shape.box([x, 0, z], [0.09, 1.4, 0.09], [WOOD, 3.5]);
    }
    for (let i = 0; i < 11; i++) {
      const [across, z] = [x + shape.jitter(0.14), -1.3 + 0.26 * i + shape.jitter(0.08)];
      shape.lump([across, 1.58, z], 0.12, [LEAF, 3.8]);
      const length = 0.3 + shape.jitter(0.1);
      shape.rod(
        [1.15 * across, 1.5, z],
        [1.15 * across, 1.5 - length, z],
        [0.07, 0.015],
        [PLUM, 4.3 + shape.jitter(0.7)],
        5,
      );
    }
  }
  for (let i = -3; i <= 3; i++) shape.box([0, 1.5, 0.4 * i], [1.8, 0.06, 0.06], [WOOD, 4.5]);
  return { shape };
}

export function fountain(): Model {
  const shape = new Shape(9);
  around(12, (_cos, _sin, i) => {
    const block = wedge(0.78, 0.98, (Math.PI * i) / 6 + 0.01, (Math.PI * (i + 1)) / 6 - 0.01, 0.26);
    shape.add(block.rotateX(Math.PI / 2).translate(0, 0.13, 0), [STONE, 4.4 + shape.jitter(0.6)]);
  });
  shape.rod([0, 0, 0], [0, 0.17, 0], [0.85], [SEA, 3], 12);
  shape.rod([0, 0, 0], [0, 0.6, 0], [0.2, 0.09], [STONE, 4], 8);
  shape.rod([0, 0.58, 0], [0, 0.76, 0], [0.12, 0.44], [STONE, 5], 12);
  shape.rod([0, 0.7, 0], [0, 0.77, 0], [0.3, 0.37], [SEA, 3.5], 12);
  shape.rod([0, 0.7, 0], [0, 1.05, 0], [0.07, 0.04], [STONE, 4.5], 8);
  shape.lump([0, 1.1, 0], 0.11, [GLOW, 2.5], 0);
  around(6, (cos, sin) => {
    shape.rod(
      [0.52 * cos, 0.17, 0.52 * sin],
      [0.44 * cos, 0.76, 0.44 * sin],
      [0.012, 0.022],
      [SEA, 5],
      4,
    );
    shape.rod([0.52 * cos, 0.17, 0.52 * sin], [0.52 * cos, 0.18, 0.52 * sin], [0.1], [SEA, 4.5]);
  });
  return { shape, shadow: 1.1 };
}

export function lamp(): Model {
  const shape = new Shape(10);
  shape.rod([0, 0, 0], [0, 0.2, 0], [0.08, 0.04], [IRON, 3]);
  shape.rod([0, 0, 0], [0, 1.05, 0], [0.028], [IRON, 3]);
  shape.rod([0, 1.05, 0], [0, 1.25, 0], [0.06, 0.1], [GLOW, 4], 6);
  shape.rod([0, 1.25, 0], [0, 1.36, 0], [0.14, 0.01], [IRON, 3], 6);
  return { shape, shadow: 0.15 };
}

/** One cell of flagstones. */
export function paving(): Model {
  const shape = new Shape(11);
  for (const [row, shares] of [
    [0.4, 0.6],
    [0.3, 0.35, 0.35],
    [0.55, 0.45],
  ].entries()) {
    let left = -0.5;
    for (const share of shares) {
      shape.box(
        [left + share / 2, 0, (row - 1) / 3],
        [share - 0.04, 0.004, 0.295],
        [SAND, 4 + shape.jitter(0.8)],
      );
      left += share;
    }
  }
  return { shape };
}
