// Low-poly shapes with a colour on each face. One unit is one cell, and Y is up.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  Quaternion,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { randomStream } from '../paint/noise.js';
import { colorOf, type Paint } from '../paint/palette.js';

export type Vec = readonly [x: number, y: number, z: number];

export class Shape {
  readonly positions: number[] = [];
  readonly colors: number[] = [];
  private readonly random: ReturnType<typeof randomStream>;

  constructor(seed = 0) {
    this.random = randomStream(seed);
  }

  /** The next of a fixed run of numbers from `-spread` to `spread`. */
  jitter(spread: number): number {
    return this.random(-spread, spread);
  }

  /** `grain` is how many tones its faces stray by. */
  add(geometry: BufferGeometry, [shades, tone]: Paint, grain = 0): void {
    const { array } = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute(
      'position',
    );
    const color = new Color();
    for (let at = 0; at < array.length; at += 9) {
      const [red, green, blue] = colorOf([shades, tone + this.jitter(grain)]);
      color.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
      this.positions.push(...array.slice(at, at + 9));
      for (let corner = 0; corner < 3; corner++) this.colors.push(color.r, color.g, color.b);
    }
  }

  /** A box that stands on `foot`. */
  box(foot: Vec, size: Vec, paint: Paint): void {
    this.add(new BoxGeometry(...size).translate(foot[0], foot[1] + size[1] / 2, foot[2]), paint);
  }

  /** A tapering prism between two points. */
  rod(from: Vec, to: Vec, [start, end]: readonly number[], paint: Paint, sides = 7): void {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const length = along.length();
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
    const prism = new CylinderGeometry(end ?? start, start, length, sides).translate(
      0,
      length / 2,
      0,
    );
    this.add(prism.applyQuaternion(turn).translate(...from), paint);
  }

  /** A faceted ball, a little flattened. Small ones get fewer faces. */
  lump(middle: Vec, radius: number, paint: Paint, grain = 0.4): void {
    const ball = new IcosahedronGeometry(radius, radius > 0.1 ? 1 : 0);
    ball.rotateX(this.jitter(3)).rotateY(this.jitter(3)).scale(1, 0.85, 1);
    this.add(ball.translate(...middle), paint, grain);
  }
}

/** A shape that swings about the X axis through `pivot`, by this many radians, in the clip "walk". */
export interface Limb {
  shape: Shape;
  pivot: Vec;
  swing: number;
}

export interface Model {
  shape: Shape;
  limbs?: Limb[];
  /** The radius of a round shadow at its feet. */
  shadow?: number;
}

export function around<T>(count: number, make: (cos: number, sin: number, i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) =>
    make(Math.cos((2 * Math.PI * i) / count), Math.sin((2 * Math.PI * i) / count), i),
  );
}
