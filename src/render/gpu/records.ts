import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { blendOf, NORMAL, SCREEN } from '../../geometry/surface/blend.js';
import {
  CARD,
  CLIPPED,
  DEPTH_MAP,
  DRAPED,
  NO_SIDES,
  NO_TOP,
} from '../../geometry/surface/piece.js';
import { NORMAL_MAP, ON_RAMP, RAMP, RIM, snap } from '../../geometry/surface/piece.js';
import { FEATHERED, REDRAWN, SHADER_FLAGS, STRETCHED } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { densityOf } from '../../geometry/surface/sampling.js';
import type { Polygon } from '../../geometry/surface/polygon.js';
import { Slope } from '../../geometry/surface/slope.js';
import { allows, flashOf, keyOfBox, keyOfFeet, ownCells } from '../../lighting/owner.js';
import { takesShadows } from '../../lighting/owner.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import type { DepthMap, Stamp } from '../../scene/art/stamp.js';
import type { Device } from './device.js';
import { diamondOf } from './diamond.js';
import { extrasTable } from './extras.js';
import { FEATURE } from './features.js';
import { MaterialTable } from './material-table.js';
import type { Origin } from './origin.js';
import { PolygonTable } from './polygon-table.js';
import { EDGE_MARGIN } from './raster.js';
import type { ParticleTable, SpriteTables } from './sprite-tables.js';
import { Table } from './table.js';
import { WallTable } from './wall-table.js';

/** A record is eight texels of four words. shaders/piece.vert.glsl reads them. */
export const WORDS = 32;
export const [LEFT, TOP, RIGHT, BOTTOM] = [0, 1, 2, 3];
export const [X0, Y0, X1, Y1] = [4, 5, 6, 7];
export const [FLOOR_LIFT, TOP_LIFT, ORIGIN_X, ORIGIN_Y] = [8, 9, 10, 11];
const MATRIX = 12;
export const [ADDRESS, SIZE, COLOR, OPACITY] = [16, 17, 18, 19];
const [SLOPE, FILL] = [20, 23];
export const [FLAGS, STANDS_AT, MAP_SCALE, FLASH] = [24, 25, 26, 27];
/** Where it has no depth map, the same word. */
const DIAMOND = MAP_SCALE;
/** For a card, the same again, and negated. */
const WALLS = MAP_SCALE;
const [CELL_X, CELL_Y, OWN_KEY, BLEND] = [28, 29, 30, 31];
/** Above the blend mode, that word has a hash of its material, or 0. */
const MATERIAL_BIT = 4;

/** Flags beyond a piece's own. shaders/prelude.glsl has the same values. */
const UNLIT = 1 << 24;
const UNFOGGED = 1 << 25;
const UNSHADOWED = 1 << 26;
/** Its fog is that of one cell, or of any. With neither, it is that of the cells under its box. */
const OWN_CELL = 1 << 27;
const ANY_CELL = 1 << 28;
/** Its stamp has depths, whether or not it uses them, so its normals lie after those. */
const HAS_DEPTHS = 1 << 29;
/** Two bits, in which every later blend mode counts as `SCREEN`. */
const BLEND_BIT = 30;

/** The plainer shader finds a texel with floats, which hold a stamp of this many and its maps. */
const MOST_PLAIN_TEXELS = 2 ** 21;
const SHAPE_FLAGS = NO_TOP | NO_SIDES | CLIPPED | RIM | RAMP | ON_RAMP;
/** With any of these, a piece may draw outside the diamond of its stamp. */
const UNTRIMMED = DEPTH_MAP | DRAPED | FEATHERED | REDRAWN;

const slope = new Slope();
const cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** Pieces as the shaders read them, by number. It also learns what kinds of piece there are. */
export class Records {
  readonly device: Device;
  readonly table: Table;
  readonly walls: WallTable;
  /** Where some of them are looks, the sprites that show those. */
  sprites: SpriteTables | null = null;
  particles: ParticleTable | null = null;
  /** They are there once one has had a polygon or a material. */
  extras: Table | null = null;
  polygons: PolygonTable | null = null;
  materials: MaterialTable | null = null;
  /** Whether they say what light and fog need to know. A change concerns those that are written later. */
  areShaded = false;
  /** What any record has needed of the shader, beyond art on an upright box. */
  features = 0;
  /** The most texels that any has had in a square art pixel, apart from stretched art, and of that. */
  densest = 0;
  densestStretched = 0;
  hasBlendModes = false;
  hasNormals = false;
  hasUnlit = false;
  /** How far any piece has reached from level 0, in half tile heights. */
  lowest = 0;
  highest = 0;
  /** How far any has reached from the top vertex of a cell whose fog it takes. */
  readonly fogReach: Edges = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly source: PieceSource;

  constructor(device: Device, source: PieceSource) {
    this.device = device;
    this.source = source;
    this.table = new Table(device, (words) => `more than ${words / WORDS} things are in view`);
    this.walls = new WallTable(device);
  }

  write(record: number, piece: Piece, origin = this.device.origin): void {
    const at = record * WORDS;
    this.table.touch(at, at + WORDS);
    const { floats, words } = this.table;
    const { stamp, flags } = piece;
    floats[at + LEFT] = piece.left - EDGE_MARGIN - origin.screenX;
    floats[at + TOP] = piece.top - EDGE_MARGIN - origin.screenY;
    floats[at + RIGHT] = piece.right + EDGE_MARGIN - origin.screenX;
    floats[at + BOTTOM] = piece.bottom + EDGE_MARGIN - origin.screenY;
    floats[at + X0] = piece.x0 - origin.x;
    floats[at + Y0] = piece.y0 - origin.y;
    floats[at + X1] = piece.x1 - origin.x;
    floats[at + Y1] = piece.y1 - origin.y;
    const floorLift = (floats[at + FLOOR_LIFT] = snap(piece.z0 * origin.projection.rise));
    const topLift = (floats[at + TOP_LIFT] = snap(piece.z1 * origin.projection.rise));
    const standsAt = flags & DEPTH_MAP ? piece.mapBase : piece.feetSum;
    floats[at + STANDS_AT] = standsAt - origin.x - origin.y;
    floats[at + OPACITY] = piece.opacity;
    words[at + COLOR] = piece.color;
    words[at + FLAGS] = flags & SHADER_FLAGS;
    words[at + ADDRESS] = words[at + SIZE] = words[at + FLASH] = words[at + DIAMOND] = 0;
    words[at + BLEND] = 0;
    if (floorLift < this.lowest) this.lowest = floorLift;
    if (topLift > this.highest) this.highest = topLift;
    if (stamp === null || flags & SHAPE_FLAGS) this.features |= FEATURE.SHAPES;

    // Already with the first box, so that the first card to meet one needs no other shader.
    const isBox = !(flags & (CARD | DEPTH_MAP)) && topLift > floorLift;
    if (isBox || piece.walls !== null) this.features |= FEATURE.WALLS;
    if (piece.walls !== null) floats[at + WALLS] = -this.walls.addressOf(piece.walls);

    if (stamp !== null) this.writeArt(at, piece, stamp, origin);
    this.polygons?.flowing.delete(record);
    if (piece.polygon !== null) this.writePolygon(record, piece.polygon, origin);
    if (flags & (RAMP | ON_RAMP)) this.writeSlope(at, piece, topLift);
    if (this.source.scene.hasEffects) this.writeEffects(at, piece);
    if (this.areShaded) this.writeShading(at, piece, origin);
    this.materials?.moving.delete(record);
    if (piece.material !== null) this.writeMaterial(record, piece, origin);
  }

  /** Makes a record draw nothing. */
  erase(record: number): void {
    this.table.touch(record * WORDS, (record + 1) * WORDS);
    this.table.words.fill(0, record * WORDS, (record + 1) * WORDS);
  }

  /** Allows for sprites that reach so far from their feet, between two lifts. */
  allowFor({ left, top, right, bottom }: Edges, lowest: number, highest: number): void {
    const { tileWidth, tileHeight, halfHeight } = this.device.origin.projection;
    const reach = this.fogReach;
    this.lowest = Math.min(this.lowest, lowest);
    this.highest = Math.max(this.highest, highest + 1 - Math.min(top, 0) / halfHeight);
    reach.left = Math.min(reach.left, left - tileWidth);
    reach.right = Math.max(reach.right, right + tileWidth);
    reach.top = Math.min(reach.top, top - tileHeight - highest * halfHeight);
    reach.bottom = Math.max(reach.bottom, bottom + 2 * tileHeight - lowest * halfHeight);
  }

  /** Gives a written record its silhouette's colour, or its id, as 0xRRGGBBAA. */
  fill(record: number, rgba: number): void {
    this.table.words[record * WORDS + FILL] = rgba;
    this.features |= FEATURE.SHAPES;
  }

  /** Has a written record drawn as a diamond, if its art lies within one. It must not be clipped. */
  trim(record: number, { stamp, flags, texelXY, texelYX, reach }: Piece): void {
    if (reach > 0) return;
    if (stamp === null || flags & UNTRIMMED || texelXY !== 0 || texelYX !== 0) return;
    this.table.floats[record * WORDS + DIAMOND] = diamondOf(stamp);
  }

  /** Cuts a written record down to edges that lie between pixels. */
  clip(record: number, edges: Edges): void {
    const { floats } = this.table;
    const { screenX, screenY } = this.device.origin;
    const at = record * WORDS;
    floats[at + LEFT] = Math.max(floats[at + LEFT], edges.left - screenX);
    floats[at + TOP] = Math.max(floats[at + TOP], edges.top - screenY);
    floats[at + RIGHT] = Math.min(floats[at + RIGHT], edges.right - screenX);
    floats[at + BOTTOM] = Math.min(floats[at + BOTTOM], edges.bottom - screenY);
  }

  hasWalls(record: number): boolean {
    return this.table.floats[record * WORDS + WALLS] < 0;
  }

  hasMaterial(record: number): boolean {
    return this.table.words[record * WORDS + BLEND] >>> MATERIAL_BIT !== 0;
  }

  isSloped(record: number): boolean {
    return (this.table.words[record * WORDS + FLAGS] & (RAMP | ON_RAMP)) !== 0;
  }

  /** Whether it is a box whose art may lie outside it. */
  mayOverhang(record: number): boolean {
    const { words, floats } = this.table;
    const at = record * WORDS;
    const isUpright = floats[at + FLOOR_LIFT] < floats[at + TOP_LIFT];
    return (
      isUpright && words[at + SIZE] !== 0 && !(words[at + FLAGS] & (CARD | DEPTH_MAP | CLIPPED))
    );
  }

  blendOf(record: number): number {
    return this.table.words[record * WORDS + BLEND] & ((1 << MATERIAL_BIT) - 1);
  }

  /** The screen bounds of a written record. */
  edgesOf(record: number, edges: Edges): Edges {
    return this.edgesAt(this.table, record * WORDS, edges);
  }

  edgesAt({ floats }: Table, at: number, edges: Edges): Edges {
    const { screenX, screenY } = this.device.origin;
    edges.left = floats[at + LEFT] + screenX;
    edges.top = floats[at + TOP] + screenY;
    edges.right = floats[at + RIGHT] + screenX;
    edges.bottom = floats[at + BOTTOM] + screenY;
    return edges;
  }

  edgesOfSprite(sprite: number, edges: Edges): Edges {
    const { poses, states } = this.sprites as SpriteTables;
    const { origin } = this.device;
    const { floats } = this.table;
    // A pose starts with its screen point, a state with its look, and a record with its edges.
    const x = poses.words[sprite << 2] * (1 / 256) + origin.screenX;
    const y = poses.words[(sprite << 2) | 1] * (1 / 256) + origin.screenY;
    const at = states.words[sprite << 2] << 5;
    edges.left = floats[at] + x;
    edges.top = floats[at | 1] + y;
    edges.right = floats[at | 2] + x;
    edges.bottom = floats[at | 3] + y;
    return edges;
  }

  private writeArt(at: number, piece: Piece, stamp: Stamp, origin: Origin): void {
    const { floats, words } = this.table;
    const { art } = this.device;
    floats[at + ORIGIN_X] = piece.originX - origin.screenX;
    floats[at + ORIGIN_Y] = piece.originY - origin.screenY;
    floats[at + MATRIX] = piece.texelXX;
    floats[at + MATRIX + 1] = piece.texelXY;
    floats[at + MATRIX + 2] = piece.texelYX;
    floats[at + MATRIX + 3] = piece.texelYY;
    const density = densityOf(piece);
    if (piece.flags & STRETCHED) this.densestStretched = Math.max(this.densestStretched, density);
    else this.densest = Math.max(this.densest, density);
    words[at + ADDRESS] = art.addressOf(stamp);
    words[at + SIZE] = (stamp.height << 16) | stamp.width;
    if (stamp.depth) words[at + FLAGS] |= HAS_DEPTHS;
    if (stamp.width * stamp.height > MOST_PLAIN_TEXELS) this.features |= FEATURE.SHAPES;

    const topRow = piece.top / origin.projection.halfHeight;
    // Art above its box carries on up the rear faces.
    const rear = Math.max(piece.x1 + piece.y0, piece.x0 + piece.y1);
    if (piece.z1 > piece.z0) this.highest = Math.max(this.highest, rear - topRow);
    if (!(piece.flags & DEPTH_MAP)) return;
    const { range } = stamp.depth as DepthMap;
    const nearest = piece.mapBase + Math.max(range[0], range[1]) * piece.mapScale;
    this.highest = Math.max(this.highest, nearest - topRow);
    floats[at + MAP_SCALE] = piece.mapScale;
    this.features |= FEATURE.DEPTH_MAPS;
  }

  /** A plain box has no address, so that word says that it has a polygon, and changes with it. */
  private writePolygon(record: number, polygon: Polygon, origin: Origin): void {
    this.polygons ??= new PolygonTable((this.extras ??= extrasTable(this.device)));
    this.table.words[record * WORDS + ADDRESS] = this.polygons.write(record, polygon, origin);
    this.features |= FEATURE.POLYGONS;
  }

  private writeMaterial(record: number, piece: Piece, origin: Origin): void {
    this.materials ??= new MaterialTable(this.device, (this.extras ??= extrasTable(this.device)));
    const hash = this.materials.write(record, piece, this.source.viewpoint.turn, origin);
    this.table.words[record * WORDS + BLEND] |= hash << MATERIAL_BIT;
  }

  private writeSlope(at: number, piece: Piece, topLift: number): void {
    const { floats } = this.table;
    const { perU, perV, constant } = slope.of(piece, this.device.origin.projection.rise);
    const x = Math.floor(piece.x0);
    const y = Math.floor(piece.y0);
    floats[at + SLOPE] = perU;
    floats[at + SLOPE + 1] = perV;
    floats[at + SLOPE + 2] = constant + perU * (x - y) + perV * (x + y - topLift) - (x + y);
  }

  private writeEffects(at: number, piece: Piece): void {
    const { words } = this.table;
    const blend = blendOf(piece);
    words[at + FLAGS] |= Math.min(blend, SCREEN) << BLEND_BIT;
    words[at + BLEND] = blend;
    words[at + FLASH] = flashOf(piece);
    this.hasBlendModes ||= blend !== NORMAL;
  }

  private writeShading(at: number, piece: Piece, { x, y }: Origin): void {
    const { words } = this.table;
    const { minX, minY } = ownCells(this.source, piece, cells);
    let flags = allows(this.source, piece, 'lit') ? 0 : UNLIT;
    if (piece.decoration) flags |= UNFOGGED;
    if (!takesShadows(piece)) flags |= UNSHADOWED;
    if (minX === -Infinity) flags |= ANY_CELL;
    else {
      if (piece.entity === null) flags |= OWN_CELL;
      this.measureFogReach(piece);
    }
    words[at + FLAGS] |= flags;
    words[at + CELL_X] = minX - x;
    words[at + CELL_Y] = minY - y;
    words[at + OWN_KEY] =
      piece.flags & (CARD | DEPTH_MAP)
        ? keyOfFeet((piece.x0 + piece.x1) / 2 - x, (piece.y0 + piece.y1) / 2 - y)
        : keyOfBox(piece);
    this.hasUnlit ||= (flags & UNLIT) !== 0;
    this.hasNormals ||= (piece.flags & (NORMAL_MAP | RAMP)) !== 0;
  }

  private measureFogReach(piece: Piece): void {
    const { projection } = this.source.scene;
    const { minX, minY, maxX, maxY } = cells;
    const reach = this.fogReach;
    reach.left = Math.min(reach.left, piece.left - projection.screenX(maxX, minY));
    reach.right = Math.max(reach.right, piece.right - projection.screenX(minX, maxY));
    reach.top = Math.min(reach.top, piece.top - projection.screenY(maxX, maxY, 0));
    reach.bottom = Math.max(reach.bottom, piece.bottom - projection.screenY(minX, minY, 0));
  }
}
