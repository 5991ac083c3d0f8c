import type { Projection } from '../../math/projection.js';
import type { Box, Edges } from '../../math/shapes.js';
import type { Placement } from '../../scene/art/placement.js';
import type { Stamp } from '../../scene/art/stamp.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { MaterialUse } from '../../scene/materials/use.js';
import type { Polygon } from './polygon.js';
import type { WallChain } from './wall-chain.js';

/** Boxes and rays lie on a lattice of this many steps a cell, where 32-bit floats are exact. */
export const LATTICE = 8192;
/** Art and sample points lie on a lattice of this many steps a pixel. */
export const SUBPIXELS = 256;

/** Bits of `Piece.flags`. The shaders' prelude has the same values. */
export const SHADED = 1;
/** Nothing of it shows at or above its top. */
export const NO_TOP = 2;
export const NO_SIDES = 4;
/** Its art shows only on its box. */
export const CLIPPED = 8;
/** Only the rim of its box shows. */
export const RIM = 16;
/** The top of its box slopes. */
export const RAMP = 32;
/** It stands on a slope. */
export const ON_RAMP = 64;
/** Its box is only a guess, so its art stands upright at its feet and faces the camera. */
export const CARD = 128;
/** Its stamp's depth map gives each texel's depth. */
export const DEPTH_MAP = 256;
/** Its stamp has a normal map. */
export const NORMAL_MAP = 512;
/** Where its art is filtered, its alpha is too. */
export const FEATHERED = 1024;
/** Only a slope, or a size from a map, makes its art dense. At whole zooms it is not averaged, as in Tiled. */
export const STRETCHED = 2048;
/** It is only the triangle of its cell that holds this corner. They go clockwise. */
export const [FAR_HALF, RIGHT_HALF, NEAR_HALF, LEFT_HALF] = [4096, 8192, 16384, 32768];
export const HALVES = 15 * FAR_HALF;
/** The next eight bits are the shade of a sloping top, in 128ths. */
export const SHADE_BIT = 16;
/** That of a plain ramp. */
export const RAMP_SHADE = 116;
/** The shaders are given only the flags up to here. */
export const SHADER_FLAGS = 0xffffff;
/** It is a tile or a flat entity that lies on the terrain's top. */
export const DRAPED = 1 << 24;
/** Its stamp is vector art that was drawn again, and may reach a part of a texel past its edges. */
export const REDRAWN = 1 << 25;
/** It is a particle, which wins its ties with all else. */
export const PARTICLE = 1 << 26;
/** It is a mark that lies a hair off a floor or a wall, and so ties with nothing. */
export const LIFTED = 1 << 30;

/** A particle's `feetZ`, so that a painter too draws it after all else of its nearness. */
export const PARTICLE_LEVEL = 1e9;

/** `Math.round` would give the same, by a branch that a CPU cannot foresee. */
export function snap(value: number): number {
  return Math.floor(value * LATTICE + 0.5) / LATTICE;
}

export function toSubpixel(value: number): number {
  return Math.floor(value * SUBPIXELS + 0.5) / SUBPIXELS;
}

/** A piece lives only until its visitor returns: keep a copy, not the piece. */
export type PieceVisitor = (piece: Piece) => void;

/**
 * One box, with or without art: the unit that the renderer, the reference and the pickers share.
 * Its edges are the screen bounds of what it draws.
 */
export class Piece implements Box, Edges {
  x0 = 0;
  y0 = 0;
  z0 = 0;
  x1 = 0;
  y1 = 0;
  z1 = 0;
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  flags = 0;
  /** A ramp's top is z = planeZ + slopeX·x + slopeY·y. Both slopes are 0 for anything else. */
  slopeX = 0;
  slopeY = 0;
  /** The same for the ramp under it, with the flag `ON_RAMP`. */
  floorSlopeX = 0;
  floorSlopeY = 0;
  planeZ = 0;
  /** Those that a card lies against. */
  walls: WallChain | null = null;
  /** `null` for a plain box. */
  stamp: Stamp | null = null;
  /** A plain box shows only within this. */
  polygon: Polygon | null = null;
  /** The screen point of the stamp's first corner, and the matrix from there to its texels. */
  originX = 0;
  originY = 0;
  texelXX = 0;
  texelXY = 0;
  texelYX = 0;
  texelYY = 0;
  /** With `DEPTH_MAP`: the x + y that the map is measured from, and how much its art is enlarged. */
  mapBase = 0;
  mapScale = 1;
  /** The box's colour or the art's tint, as 0xRRGGBB. */
  color = 0;
  opacity = 1;
  /** Only the renderer's pieces have one. Its art, which is so high, may then move `reach` pixels, and its edges allow for that. */
  material: MaterialUse | null = null;
  artHeight = 0;
  reach = 0;
  /** The first two members of the painter's tuple: x + y and z of its feet. */
  feetSum = 0;
  feetZ = 0;
  /** The first member for `frontmost`, where it is not to come from the box. */
  frontSum = Number.NaN;
  /** One of `BANDS`. */
  band = 0;
  /** Its owner is an entity, or else a layer's tile or image, or else the terrain. */
  entity: Entity | null = null;
  layer: Layer | null = null;
  /** For a tile or the terrain: the grid coordinates where it is painted. */
  gridX = 0;
  gridY = 0;
  /** An outline or an overlay, which no pick may hit. */
  decoration = false;

  get isCard(): boolean {
    return (this.flags & CARD) !== 0;
  }

  get isParticle(): boolean {
    return (this.flags & PARTICLE) !== 0;
  }

  get isLifted(): boolean {
    return (this.flags & LIFTED) !== 0;
  }

  get isHalf(): boolean {
    return (this.flags & HALVES) !== 0;
  }

  get isNearHalf(): boolean {
    return (this.flags & NEAR_HALF) !== 0;
  }

  /** Whether any of it is opaque. */
  get hasSolid(): boolean {
    return this.opacity === 1 && (this.stamp === null || this.stamp.solid);
  }

  /** Whether any of it is translucent. */
  get hasSoft(): boolean {
    if (this.material?.definition.isTranslucent) return true;
    return this.opacity < 1 || this.stamp?.soft === true || (this.flags & FEATHERED) !== 0;
  }

  /** Starts afresh as an opaque, plain box with no owner. */
  reset(box: Box): this {
    this.x0 = snap(box.x0);
    this.y0 = snap(box.y0);
    this.z0 = snap(box.z0);
    this.x1 = snap(box.x1);
    this.y1 = snap(box.y1);
    this.z1 = snap(box.z1);
    this.feetSum = snap((box.x0 + box.x1 + box.y0 + box.y1) / 2);
    this.feetZ = this.z0;
    this.frontSum = Number.NaN;
    this.flags = this.slopeX = this.slopeY = 0;
    this.stamp = this.polygon = this.entity = this.layer = this.walls = this.material = null;
    this.reach = 0;
    this.color = 0xffffff;
    this.opacity = 1;
    this.decoration = false;
    return this;
  }

  /** Sets its edges to those of its box. */
  fitBox(projection: Projection): void {
    projection.silhouette(this, this);
  }

  /** Takes a stamp as its art, and the edges of that. */
  show(stamp: Stamp, placement: Placement): void {
    const { acrossX, acrossY, downX, downY } = placement;
    const x = toSubpixel(placement.originX + stamp.offsetX * acrossX + stamp.offsetY * downX);
    const y = toSubpixel(placement.originY + stamp.offsetX * acrossY + stamp.offsetY * downY);
    this.stamp = stamp;
    if (stamp.normal) this.flags |= NORMAL_MAP;
    this.originX = x;
    this.originY = y;
    // Rounded as the GPU will hold them, so that both choose the same texel.
    const inverse = 1 / (acrossX * downY - acrossY * downX);
    this.texelXX = Math.fround(downY * inverse);
    this.texelXY = Math.fround(-downX * inverse);
    this.texelYX = Math.fround(-acrossY * inverse);
    this.texelYY = Math.fround(acrossX * inverse);

    const wideX = stamp.width * acrossX;
    const wideY = stamp.width * acrossY;
    const tallX = stamp.height * downX;
    const tallY = stamp.height * downY;
    this.left = x + (wideX < 0 ? wideX : 0) + (tallX < 0 ? tallX : 0);
    this.right = x + (wideX > 0 ? wideX : 0) + (tallX > 0 ? tallX : 0);
    this.top = y + (wideY < 0 ? wideY : 0) + (tallY < 0 ? tallY : 0);
    this.bottom = y + (wideY > 0 ? wideY : 0) + (tallY > 0 ? tallY : 0);
  }

  /** Takes its depth from its stamp's map, if that has one. Returns whether it does. */
  useDepthMap(feetSum: number, scale: number): boolean {
    if (!this.stamp?.depth) return false;
    this.flags |= DEPTH_MAP;
    this.mapBase = snap(feetSum);
    this.mapScale = Math.fround(scale);
    return true;
  }

  copy(other: Piece): this {
    this.x0 = other.x0;
    this.y0 = other.y0;
    this.z0 = other.z0;
    this.x1 = other.x1;
    this.y1 = other.y1;
    this.z1 = other.z1;
    this.left = other.left;
    this.top = other.top;
    this.right = other.right;
    this.bottom = other.bottom;
    this.flags = other.flags;
    this.slopeX = other.slopeX;
    this.slopeY = other.slopeY;
    this.floorSlopeX = other.floorSlopeX;
    this.floorSlopeY = other.floorSlopeY;
    this.planeZ = other.planeZ;
    this.walls = other.walls;
    this.stamp = other.stamp;
    this.polygon = other.polygon;
    this.originX = other.originX;
    this.originY = other.originY;
    this.texelXX = other.texelXX;
    this.texelXY = other.texelXY;
    this.texelYX = other.texelYX;
    this.texelYY = other.texelYY;
    this.mapBase = other.mapBase;
    this.mapScale = other.mapScale;
    this.color = other.color;
    this.opacity = other.opacity;
    this.material = other.material;
    this.artHeight = other.artHeight;
    this.reach = other.reach;
    this.feetSum = other.feetSum;
    this.feetZ = other.feetZ;
    this.frontSum = other.frontSum;
    this.band = other.band;
    this.entity = other.entity;
    this.layer = other.layer;
    this.gridX = other.gridX;
    this.gridY = other.gridY;
    this.decoration = other.decoration;
    return this;
  }
}

/** Reusable copies of pieces. Only the first `count` are meant. */
export class PieceList {
  readonly items: Piece[] = [];
  count = 0;

  readonly push: PieceVisitor = (piece) => {
    if (this.count === this.items.length) this.items.push(new Piece());
    this.items[this.count++].copy(piece);
  };
}
