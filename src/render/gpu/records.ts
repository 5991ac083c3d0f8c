import { DataTexture, RGBAIntegerFormat, UnsignedIntType } from 'three';
import type { DepthMap } from '../../scene/art/stamp.js';
import type { Projection } from '../../math/projection.js';
import type { Edges } from '../../math/shapes.js';
import {
  CLIPPED,
  NO_SIDES,
  NO_TOP,
  ON_RAMP,
  RAMP,
  RIM,
  snap,
} from '../../geometry/surface/piece.js';
import { DEPTH_MAP } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { Slope } from '../../geometry/surface/slope.js';
import type { ArtTexture } from './art-texture.js';
import { Origin } from './origin.js';
import { EDGE_MARGIN } from './raster.js';
import { VARIANT } from './variants.js';

/** A record is seven texels of four words. shaders/piece.vert.glsl reads them. */
export const WORDS = 28;
export const [LEFT, TOP, RIGHT, BOTTOM, X0, Y0, X1, Y1, FLOOR_LIFT, TOP_LIFT] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];
export const [ORIGIN, MATRIX, ADDRESS, SIZE, COLOR, OPACITY, SLOPE, FILL] = [
  10, 12, 16, 17, 18, 19, 20, 23,
];
export const [FLAGS, STANDS_AT, MAP_SCALE, EXTRA] = [24, 25, 26, 27];
const PER_ROW = 256;
const ROW_WORDS = PER_ROW * WORDS;
/** The plainer shader finds a texel with floats, which hold a stamp of this many and its maps. */
const MOST_PLAIN_TEXELS = 2 ** 21;
export const SHAPE_FLAGS = NO_TOP | NO_SIDES | CLIPPED | RIM | RAMP | ON_RAMP;

const slope = new Slope();

/** Pieces as the shaders read them: numbered records in a texture. Only changed rows are sent. */
export class Records {
  readonly uniform = { value: createTexture(1) };
  readonly origin: Origin;
  readonly art: ArtTexture;
  words = this.uniform.value.image.data as Uint32Array;
  floats = new Float32Array(this.words.buffer);
  /** The most rows that the GPU takes. */
  maxRows = 2048;
  /** The parts of the shader that any record has needed, beyond art on an upright box. */
  variant = 0;
  /** How far any piece has reached from level 0, in half tile heights. */
  lowest = 0;
  highest = 0;
  private changedRows = new Uint8Array(1);
  private readonly ranges: { start: number; count: number }[] = [];

  constructor(projection: Projection, art: ArtTexture) {
    this.origin = new Origin(projection);
    this.art = art;
  }

  write(record: number, piece: Piece): void {
    const at = record * WORDS;
    if (at >= this.words.length) this.grow(record);
    const { floats, words, origin } = this;
    const { stamp, flags } = piece;
    const { rise, halfHeight } = origin.projection;
    this.changedRows[record >> 8] = 1;
    floats[at + LEFT] = piece.left - EDGE_MARGIN - origin.screenX;
    floats[at + TOP] = piece.top - EDGE_MARGIN - origin.screenY;
    floats[at + RIGHT] = piece.right + EDGE_MARGIN - origin.screenX;
    floats[at + BOTTOM] = piece.bottom + EDGE_MARGIN - origin.screenY;
    floats[at + X0] = piece.x0 - origin.x;
    floats[at + Y0] = piece.y0 - origin.y;
    floats[at + X1] = piece.x1 - origin.x;
    floats[at + Y1] = piece.y1 - origin.y;
    const floorLift = snap(piece.z0 * rise);
    const topLift = snap(piece.z1 * rise);
    floats[at + FLOOR_LIFT] = floorLift;
    floats[at + TOP_LIFT] = topLift;
    words[at + COLOR] = piece.color;
    words[at + FLAGS] = flags;
    floats[at + STANDS_AT] =
      (flags & DEPTH_MAP ? piece.mapBase : piece.feetSum) - origin.x - origin.y;
    floats[at + OPACITY] = piece.opacity;
    this.art.extension?.write(this, at, piece);
    if (floorLift < this.lowest) this.lowest = floorLift;
    if (topLift > this.highest) this.highest = topLift;
    const isPlain = stamp !== null && stamp.width * stamp.height <= MOST_PLAIN_TEXELS;
    if (!isPlain || flags & SHAPE_FLAGS) this.variant |= VARIANT.SHAPES;
    if (flags & (RAMP | ON_RAMP)) this.writeSlope(at, piece, topLift);
    if (stamp === null) {
      words[at + ADDRESS] = words[at + SIZE] = 0;
      return;
    }
    floats[at + ORIGIN] = piece.originX - origin.screenX;
    floats[at + ORIGIN + 1] = piece.originY - origin.screenY;
    floats[at + MATRIX] = piece.texelXX;
    floats[at + MATRIX + 1] = piece.texelXY;
    floats[at + MATRIX + 2] = piece.texelYX;
    floats[at + MATRIX + 3] = piece.texelYY;
    words[at + ADDRESS] = this.art.addressOf(stamp);
    words[at + SIZE] = (stamp.height << 16) | stamp.width;
    // Art above its box carries on up the rear faces.
    const reach = Math.max(piece.x1 + piece.y0, piece.x0 + piece.y1) - piece.top / halfHeight;
    if (reach > this.highest && topLift > floorLift) this.highest = reach;
    if (flags & DEPTH_MAP) this.writeMap(at, piece, stamp.depth as DepthMap);
  }

  /** Gives a written record its silhouette's colour, or its id, as 0xRRGGBBAA. */
  fill(record: number, rgba: number): void {
    this.words[record * WORDS + FILL] = rgba;
    this.variant |= VARIANT.SHAPES;
  }

  copy(from: number, to: number): void {
    if (to * WORDS >= this.words.length) this.grow(to);
    this.words.copyWithin(to * WORDS, from * WORDS, (from + 1) * WORDS);
    this.changedRows[to >> 8] = 1;
  }

  isSloped(record: number): boolean {
    return (this.words[record * WORDS + FLAGS] & (RAMP | ON_RAMP)) !== 0;
  }

  /** The screen bounds of a written record. */
  edgesOf(record: number, edges: Edges): Edges {
    const { floats, origin } = this;
    edges.left = floats[record * WORDS + LEFT] + origin.screenX;
    edges.top = floats[record * WORDS + TOP] + origin.screenY;
    edges.right = floats[record * WORDS + RIGHT] + origin.screenX;
    edges.bottom = floats[record * WORDS + BOTTOM] + origin.screenY;
    return edges;
  }

  setEdges(record: number, edges: Edges): void {
    const at = record * WORDS;
    this.floats[at + LEFT] = this.floats[at + TOP] = -Infinity;
    this.floats[at + RIGHT] = this.floats[at + BOTTOM] = Infinity;
    this.clip(record, edges);
  }

  /** Cuts a written record down to edges that lie between pixels. */
  clip(record: number, edges: Edges): void {
    const { floats } = this;
    const { screenX, screenY } = this.origin;
    const at = record * WORDS;
    floats[at + LEFT] = Math.max(floats[at + LEFT], edges.left - screenX);
    floats[at + TOP] = Math.max(floats[at + TOP], edges.top - screenY);
    floats[at + RIGHT] = Math.min(floats[at + RIGHT], edges.right - screenX);
    floats[at + BOTTOM] = Math.min(floats[at + BOTTOM], edges.bottom - screenY);
  }

  /** Queues the changed rows for the next draw. */
  upload(): void {
    const { changedRows, ranges } = this;
    const texture = this.uniform.value;
    // three empties the list when it has sent them. Until then they are still to be sent.
    for (const { start } of texture.updateRanges) changedRows[start / ROW_WORDS] = 1;
    texture.clearUpdateRanges();
    for (let row = 0; row < changedRows.length; row++) {
      if (changedRows[row] === 0) continue;
      changedRows[row] = 0;
      texture.updateRanges.push((ranges[row] ??= { start: row * ROW_WORDS, count: ROW_WORDS }));
      texture.needsUpdate = true;
    }
  }

  dispose(): void {
    this.replace(createTexture(1));
  }

  private writeMap(at: number, { mapBase, mapScale, top }: Piece, { range }: DepthMap): void {
    const nearest = mapBase + Math.max(range[0], range[1]) * mapScale;
    this.highest = Math.max(this.highest, nearest - top / this.origin.projection.halfHeight);
    this.floats[at + MAP_SCALE] = mapScale;
    this.variant |= VARIANT.MAPS;
  }

  private writeSlope(at: number, piece: Piece, topLift: number): void {
    const { perU, perV, constant } = slope.of(piece, this.origin.projection.rise);
    const x = Math.floor(piece.x0);
    const y = Math.floor(piece.y0);
    this.floats[at + SLOPE] = perU;
    this.floats[at + SLOPE + 1] = perV;
    this.floats[at + SLOPE + 2] = constant + perU * (x - y) + perV * (x + y - topLift) - (x + y);
  }

  private grow(record: number): void {
    const rows = (record >> 8) + 1;
    if (rows > this.maxRows) {
      const limit = this.maxRows * PER_ROW;
      throw new Error(`more than ${limit} things are in view, which is this GPU's limit`);
    }
    const { words } = this;
    this.replace(createTexture(Math.min(this.maxRows, 2 * rows)));
    this.words.set(words);
    this.changedRows.fill(1, 0, words.length / ROW_WORDS);
  }

  private replace(texture: DataTexture): void {
    this.uniform.value.dispose();
    this.uniform.value = texture;
    this.words = texture.image.data as Uint32Array;
    this.floats = new Float32Array(this.words.buffer);
    this.changedRows = new Uint8Array(texture.image.height);
  }
}

function createTexture(rows: number): DataTexture {
  const data = new Uint32Array(rows * ROW_WORDS);
  const texture = new DataTexture(data, ROW_WORDS / 4, rows, RGBAIntegerFormat, UnsignedIntType);
  texture.needsUpdate = true;
  return texture;
}
