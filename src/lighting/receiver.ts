import type { Point3 } from '../math/shapes.js';
import { CARD, DEPTH_MAP, RAMP } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import type { Ray } from '../geometry/surface/ray.js';
import type { Sample } from '../geometry/surface/sample.js';
import { Slope } from '../geometry/surface/slope.js';
import { OUTLINE, RELIEF } from './caster.js';
import type { Caster } from './caster.js';
import { keyOfBox, keyOfFeet, takesShadows } from './owner.js';
import { LIFT_OFF } from './shadow-ray.js';
import type { TrueSpace } from './true-space.js';

/** Art that misses its box's top by fewer pixels than this is that top's stepped edge. */
const EDGE_PIXELS = 2;

/**
 * A wall's art seldom meets its neighbour's exactly, and the gap shows its end, which no light reaches.
 * So this much of an end, in cells from the corner, is lit as the wall's front.
 */
const JOINT = 1 / 64;

const slope = new Slope();

/** A point on a surface, in true space. shaders/light/piece-surface.glsl makes its twin. */
export class Receiver {
  readonly point: Point3 = { x: 0, y: 0, z: 0 };
  /** The normal of its face or slope. Without one, this points at the viewer. */
  readonly face: Point3 = { x: 0, y: 0, z: 1 };
  hasFace = true;
  /** The normal that light sees. */
  readonly normal: Point3 = { x: 0, y: 0, z: 1 };
  hasNormal = true;
  takesShadows = true;
  /** How far from the point, along `face`, its shadow rays start. */
  liftOff = LIFT_OFF;
  private piece: Piece | null = null;
  private overhangs = false;
  private readonly space: TrueSpace;

  constructor(space: TrueSpace) {
    this.space = space;
  }

  takeGround(ray: Ray): this {
    this.piece = null;
    this.takesShadows = true;
    this.place(ray, ray.v);
    this.turn(0, 0, 1);
    return this;
  }

  take(piece: Piece, ray: Ray, sample: Sample): this {
    const { level, sin, cos } = this.space;
    this.piece = piece;
    this.overhangs = sample.overhang;
    this.takesShadows = takesShadows(piece);
    this.place(ray, sample.depth);
    if (piece.flags & (CARD | DEPTH_MAP)) {
      this.turn(cos * Math.SQRT1_2, cos * Math.SQRT1_2, sin);
      this.hasFace = this.hasNormal = false;
    } else if (sample.face === 'top' || (sample.overhang && this.isNearTop(piece, ray, sample))) {
      this.turn(-piece.slopeX * level, -piece.slopeY * level, 1);
    } else if (isAtJoint(piece, ray, sample)) {
      this.turn(+(sample.face === '+y'), +(sample.face === '+x'), 0);
      this.liftOff += JOINT;
    } else this.turn(+(sample.face === '+x'), +(sample.face === '+y'), 0);
    return this.takeNormalMap(piece, sample);
  }

  takeNormalMap(piece: Piece, { texel }: Sample): this {
    const map = piece.stamp?.normal;
    if (!map) return this;
    const { sin, cos } = this.space;
    const up = map.data[texel + 1] / 127.5 - 1;
    const out = map.data[texel + 2] / 127.5 - 1;
    // Flipped or turned art takes its normals along: about the vertical if it lies level, or else in the picture.
    const isLevel = this.hasFace && this.face.z > 0;
    const across = (map.data[texel] / 127.5 - 1) / Math.hypot(piece.texelXX, piece.texelXY);
    const down = (isLevel ? out * cos - up * sin : -up) / Math.hypot(piece.texelYX, piece.texelYY);
    const right = piece.texelXX * across + piece.texelYX * down;
    const lower = piece.texelXY * across + piece.texelYY * down;
    const forward = isLevel ? lower : out * cos + lower * sin;
    const height = out * sin + (isLevel ? up : -lower) * cos;
    setUnit(
      this.normal,
      (forward + right) * Math.SQRT1_2,
      (forward - right) * Math.SQRT1_2,
      height,
    );
    this.hasNormal = true;
    return this;
  }

  /** Whether a caster is its own card, or the box that it overhangs. Those never shadow it. */
  isOwn({ kind, key, feetX, feetY }: Caster): boolean {
    const { piece } = this;
    if (piece === null || kind === RELIEF) return false;
    if (kind !== OUTLINE) return this.hasFace && this.overhangs && key === keyOfBox(piece);
    return this.standsAt(feetX, feetY);
  }

  /** Whether it is on a card or a depth map whose feet are there. */
  standsAt(x: number, y: number): boolean {
    const { piece } = this;
    if (piece === null || this.hasFace || piece.isParticle) return false;
    return keyOfFeet((piece.x0 + piece.x1) / 2, (piece.y0 + piece.y1) / 2) === keyOfFeet(x, y);
  }

  private place({ u, v, projection }: Ray, depth: number): void {
    this.point.x = (depth + u) / 2;
    this.point.y = (depth - u) / 2;
    this.point.z = ((depth - v) / projection.rise) * this.space.level;
  }

  private turn(x: number, y: number, z: number): void {
    setUnit(this.face, x, y, z);
    setUnit(this.normal, x, y, z);
    this.hasFace = this.hasNormal = true;
    this.liftOff = LIFT_OFF;
  }

  private isNearTop(piece: Piece, { u, v, projection }: Ray, { depth }: Sample): boolean {
    let top = v + piece.z1 * projection.rise;
    if (piece.flags & RAMP && slope.of(piece, projection.rise).faces) {
      top = Math.min(top, slope.perU * u + slope.perV * v + slope.constant);
    }
    return Math.abs(depth - top) * projection.halfHeight < EDGE_PIXELS;
  }
}

function isAtJoint({ stamp, x0, y0, x1, y1 }: Piece, { u }: Ray, { face }: Sample): boolean {
  if (stamp === null || Math.abs(u - (x1 - y1)) >= JOINT) return false;
  return face === '+x' ? 1.5 * (y1 - y0) < x1 - x0 : 1.5 * (x1 - x0) < y1 - y0;
}

function setUnit(target: Point3, x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z);
  target.x = x / length;
  target.y = y / length;
  target.z = z / length;
}
