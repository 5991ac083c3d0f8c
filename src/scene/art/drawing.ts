/** As a canvas has it: (x, y) goes to (a·x + c·y + e, b·x + d·y + f). */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** Vector art, such as an SVG. It gives straight RGBA of itself under a matrix, on a canvas of a size. */
export type Drawing = (matrix: Matrix, width: number, height: number) => Uint8ClampedArray;

/** The drawings that pixels were painted from, at one unit to a texel. A copy of the pixels has none. */
export const drawings = new WeakMap<object, Drawing>();

/** The same art, where a matrix takes it. */
export function transformed(drawing: Drawing, matrix: Matrix): Drawing {
  return (outer, width, height) => drawing(product(outer, matrix), width, height);
}

function product([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ];
}
