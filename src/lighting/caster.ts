import type { Stamp } from '../scene/art/stamp.js';
import type { Entity } from '../scene/entities/entity.js';
import { turnedX, turnedY } from '../math/turn.js';
import type { Box } from '../math/shapes.js';
import {
  CARD,
  DEPTH_MAP,
  FAR_HALF,
  LEFT_HALF,
  RAMP,
  RIGHT_HALF,
  toSubpixel,
} from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import { keyOfBox } from './owner.js';
import { boundsOfRelief } from './relief.js';
import type { TrueSpace } from './true-space.js';

/** What a caster is, within its box. shaders/light/shadow.glsl has the same values. */
export const [BOX, WEDGE, OUTLINE, RELIEF] = [0, 1, 2, 3];

/** A flat thing casts as a sheet this thick. */
const SHEET = 1 / 1024;

/** A piece as light meets it, in true space. */
export class Caster implements Box {
  x0 = 0;
  y0 = 0;
  z0 = 0;
  x1 = 0;
  y1 = 0;
  z1 = 0;
  kind = BOX;
  /** For a box or a wedge, what `keyOfBox` gives. */
  key = 0;
  /** A wedge lies under z = planeZ + slopeX·x + slopeY·y. */
  slopeX = 0;
  slopeY = 0;
  planeZ = 0;
  /** And where sideX·x + sideY·y < sideLimit, which for half a cell is its diagonal. */
  sideX = 0;
  sideY = 0;
  sideLimit = 1;
  /** The art of an outline or a relief, and the feet that it stands on. */
  stamp: Stamp | null = null;
  feetX = 0;
  feetY = 0;
  feetZ = 0;
  /** From the stamp's first corner to the feet on screen, and the matrix from there to texels. */
  toFeetX = 0;
  toFeetY = 0;
  texelXX = 0;
  texelXY = 0;
  texelYX = 0;
  texelYY = 0;
  /** Of an outline. */
  halfWidth = 0;
  height = 0;
  /** How much a relief's art is enlarged. */
  mapScale = 1;
  entity: Entity | null = null;
  /** It is new, and likely to be replaced in the next frames. */
  isMoving = false;

  /** Takes a piece's shape. Returns false if that can cast nothing. */
  take(piece: Piece, space: TrueSpace, turn: number): boolean {
    const { level } = space;
    this.entity = piece.entity;
    this.stamp = null;
    this.isMoving = false;
    this.slopeX = piece.slopeX * level;
    this.slopeY = piece.slopeY * level;
    this.planeZ = piece.flags & RAMP ? piece.planeZ * level : 0;
    if (piece.flags & (CARD | DEPTH_MAP)) {
      if (piece.flags & CARD) this.takeOutline(piece, space, turn);
      else this.takeRelief(piece, space);
      return this.z1 > this.z0;
    }
    this.kind = piece.flags & RAMP ? WEDGE : BOX;
    this.key = keyOfBox(piece);
    this.takeSide(piece);
    this.x0 = piece.x0;
    this.y0 = piece.y0;
    this.x1 = piece.x1;
    this.y1 = piece.y1;
    this.z1 = piece.z1 * level;
    this.z0 = Math.min(piece.z0 * level, this.z1 - SHEET);
    return piece.z1 !== 0 || piece.z0 !== 0;
  }

  /** Moves an outline's feet. */
  standAt(x: number, y: number, z: number): void {
    this.feetX = x;
    this.feetY = y;
    this.feetZ = this.z0 = z;
    this.x0 = x - this.halfWidth;
    this.x1 = x + this.halfWidth;
    this.y0 = y - this.halfWidth;
    this.y1 = y + this.halfWidth;
    this.z1 = z + this.height;
  }

  /** For two that have one stamp. */
  hasArtOf(other: Caster): boolean {
    if (this.toFeetX !== other.toFeetX || this.toFeetY !== other.toFeetY) return false;
    if (this.texelXX !== other.texelXX || this.texelXY !== other.texelXY) return false;
    return this.texelYX === other.texelYX && this.texelYY === other.texelYY;
  }

  /** What has moved is known without a hash. */
  isSameAs(other: Caster): boolean {
    return this.x0 === other.x0 && this.y0 === other.y0 && this.hash() === other.hash();
  }

  /** The same for two casters that give the same shadows. */
  hash(): number {
    const { stamp } = this;
    halves.fill(this.kind);
    mix(this.x0, this.y0, this.z0);
    mix(this.x1, this.y1, this.z1);
    mix(this.slopeX, this.slopeY, this.planeZ);
    if (this.kind === WEDGE) mix(this.sideX, this.sideY, this.sideLimit);
    if (stamp !== null) {
      mix(numberOf(stamp), this.toFeetX, this.toFeetY);
      mix(this.texelXX, this.texelXY, this.feetZ);
      mix(this.texelYX, this.texelYY, this.feetX + this.feetY);
    }
    return halves[0] * 2 ** 21 + (halves[1] >>> 11);
  }

  private takeSide({ isHalf, flags, x0, y0 }: Piece): void {
    const sign = flags & (FAR_HALF | LEFT_HALF) ? 1 : -1;
    this.sideX = isHalf ? sign : 0;
    this.sideY = flags & (LEFT_HALF | RIGHT_HALF) ? -this.sideX : this.sideX;
    // The diagonal passes through the cell's middle. The halves overlap, so that no ray slips between.
    this.sideLimit = this.sideX * (x0 + 0.5) + this.sideY * (y0 + 0.5) + (isHalf ? SHEET : 1);
  }

  /** A card turns to face the sun, so its box holds it at any angle. */
  private takeOutline(piece: Piece, space: TrueSpace, turn: number): void {
    this.kind = OUTLINE;
    this.takeArt(piece, space, (piece.x0 + piece.x1) / 2, (piece.y0 + piece.y1) / 2);
    const { entity } = piece;
    if (entity !== null) {
      // Measured as the art was placed, so that it comes out the same wherever the entity stands.
      const { projection } = space;
      const x = turnedX(turn, entity.feetX, entity.feetY);
      const y = turnedY(turn, entity.feetX, entity.feetY);
      this.toFeetX = toSubpixel(projection.screenX(x, y)) - piece.originX;
      this.toFeetY = toSubpixel(projection.screenY(x, y, entity.feetZ)) - piece.originY;
    }
    const x = piece.originX + this.toFeetX;
    this.halfWidth = Math.max(x - piece.left, piece.right - x) / space.pixelsAcross;
    this.height = (piece.originY + this.toFeetY - piece.top) / space.pixelsUp;
    this.standAt(this.feetX, this.feetY, this.feetZ);
  }

  private takeRelief(piece: Piece, space: TrueSpace): void {
    const aside = (piece.x0 + piece.x1 - piece.y0 - piece.y1) / 2;
    this.kind = RELIEF;
    this.mapScale = piece.mapScale;
    this.takeArt(piece, space, (piece.mapBase + aside) / 2, (piece.mapBase - aside) / 2);
    const { x0, y0, z0, x1, y1, z1 } = boundsOfRelief(this, space);
    this.x0 = this.feetX + x0;
    this.x1 = this.feetX + x1;
    this.y0 = this.feetY + y0;
    this.y1 = this.feetY + y1;
    this.z0 = this.feetZ + Math.max(z0, 0);
    this.z1 = this.feetZ + z1;
  }

  private takeArt(piece: Piece, space: TrueSpace, feetX: number, feetY: number): void {
    this.stamp = piece.stamp;
    this.feetX = feetX;
    this.feetY = feetY;
    this.feetZ = piece.z0 * space.level;
    this.toFeetX = space.screenX(this.feetX, this.feetY) - piece.originX;
    this.toFeetY = space.screenY(this.feetX, this.feetY, this.feetZ) - piece.originY;
    this.texelXX = piece.texelXX;
    this.texelXY = piece.texelXY;
    this.texelYX = piece.texelYX;
    this.texelYY = piece.texelYY;
  }
}

/** A hash of 53 bits is made in two halves. With 32, a large map would hold two alike. */
const halves = new Uint32Array(2);
const floats = new Float64Array(3);
const words = new Int32Array(floats.buffer);

function mix(a: number, b: number, c: number): void {
  floats[0] = a;
  floats[1] = b;
  floats[2] = c;
  for (let i = 0; i < words.length; i++) {
    const one = Math.imul(halves[0] ^ words[i], 0x9e3779b1);
    const other = Math.imul(halves[1] + words[i], 0x85ebca6b);
    halves[0] = one ^ (one >>> 15);
    halves[1] = other ^ (other >>> 13);
  }
}

const numbers = new WeakMap<Stamp, number>();
let numbered = 0;

function numberOf(stamp: Stamp): number {
  if (!numbers.has(stamp)) numbers.set(stamp, ++numbered);
  return numbers.get(stamp) as number;
}
