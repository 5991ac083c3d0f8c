import {
  checkBoolean,
  checkCell,
  checkCellRange,
  checkInteger,
  checkList,
} from '../../math/checks.js';
import { checkName, FieldError, show, unexpected } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { checkPoint, type PointLike } from '../../math/points.js';
import type { CellRange, Point2 } from '../../math/shapes.js';
import { Terrain } from '../../scene/cells/terrain.js';
import { SIDES, type TileJoins } from '../../scene/cells/tile-fields.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { type Canvas, canvasOf } from './canvas.js';
import { type Cell, Stroke } from './stroke.js';
import { type Member, TerrainSet } from './terrain-set.js';

export interface AutotilerOptions {
  /** The terrain that erasing leaves. Default none if a tile has an empty side, else its plain ground. */
  background?: string | null;
  /** Uses the most alike tile where the set lacks the right one. Default false, which throws. */
  nearest?: boolean;
  /** Changes the choice among tiles that join alike. */
  seed?: number;
}

const MAX_CELLS = 2 ** 20;

/**
 * Paints terrains on a layer or on the terrain's tops, with the tiles whose `joins` name one set.
 * Each call gives the cells whose tiles it changed, and changes nothing if it throws.
 */
export class Autotiler {
  private readonly canvas: Canvas;
  private readonly name: string;
  private readonly options: AutotilerOptions;
  private known: { set: TerrainSet; revision: number } | undefined;

  constructor(target: TileLayer | Terrain, set: string, options: AutotilerOptions = {}) {
    if (!(target instanceof TileLayer || target instanceof Terrain)) {
      throw unexpected('target', "a tile layer, or a scene's terrain", target);
    }
    checkKeys(options, ['background', 'nearest', 'seed']);
    this.canvas = canvasOf(target);
    this.name = checkName('set', set);
    this.options = {
      background: options.background,
      nearest: checkBoolean('nearest', options.nearest ?? false),
      seed: checkInteger('seed', options.seed ?? 0, -(2 ** 31), 2 ** 32),
    };
    this.currentSet();
  }

  /** The names of the set's terrains. */
  get terrains(): string[] {
    return [...this.currentSet().terrains];
  }

  /** The terrains on a cell's sides and at its centre. `null` if it holds no tile of the set. */
  get(x: number, y: number): TileJoins | null {
    const set = this.currentSet();
    const [gridX, gridY] = this.gridOf(x, y);
    const { sides, center, before } = new Stroke(this.canvas, set).at(gridX, gridY);
    if (before === null || this.canvas.get(gridX, gridY) === 0) return null;
    const entries = set.usedSides.map((side) => [SIDES[side], sides[side]]);
    if (set.hasEdges) entries.push(['center', center]);
    return Object.fromEntries(entries.filter(([, terrain]) => terrain !== null));
  }

  /** Paints a cell, and mends its neighbours. `null` erases. */
  paint(x: number, y: number, terrain: string | null): Point2[] {
    return this.paintGrid([this.gridOf(x, y)], terrain);
  }

  /** Paints several cells at once, such as those of a path. */
  paintCells(cells: readonly PointLike[], terrain: string | null): Point2[] {
    const places = checkList('cells', cells, 0, MAX_CELLS).map((cell, index) => {
      const { x, y } = checkPoint(`cells[${index}]`, cell);
      return this.gridOf(Math.floor(x), Math.floor(y));
    });
    return this.paintGrid(places, terrain);
  }

  fill(range: CellRange, terrain: string | null): Point2[] {
    checkCellRange(range);
    const places: number[][] = [];
    for (let y = range.minY; y <= range.maxY; y++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        if (places.push(this.gridOf(x, y)) <= MAX_CELLS) continue;
        throw new FieldError('range', `one call paints at most ${MAX_CELLS} cells`);
      }
    }
    return this.paintGrid(places, terrain);
  }

  /** For a corner set: paints only the top vertex of a cell, in the four cells that meet there. */
  paintCorner(x: number, y: number, terrain: string | null): Point2[] {
    const set = this.currentSet();
    if (set.hasEdges) throw new FieldError('set', `${show(this.name)} is not a corner set`);
    const stroke = new Stroke(this.canvas, set);
    const [gridX, gridY] = this.gridOf(x, y);
    const wanted = set.check('terrain', terrain) ?? set.background;
    stroke.put(stroke.at(gridX, gridY), SIDES.indexOf('-x-y'), wanted);
    return this.apply(stroke.changed(), set);
  }

  private paintGrid(places: number[][], terrain: string | null): Point2[] {
    const set = this.currentSet();
    const wanted = set.check('terrain', terrain) ?? set.background;
    const changesOf = (crosses: boolean): Cell[] => {
      const stroke = new Stroke(this.canvas, set);
      stroke.paint(places, wanted, crosses);
      return stroke.changed();
    };
    // A road crosses a river if the set has a bridge, and replaces it if not.
    const crossing = changesOf(true);
    const isDrawable = !set.hasEdges || crossing.every((cell) => tilesFor(cell, set) !== undefined);
    return this.apply(isDrawable ? crossing : changesOf(false), set);
  }

  private apply(cells: Cell[], set: TerrainSet): Point2[] {
    const { projection } = this.canvas.scene;
    const edits = cells.map((cell) => {
      const place = projection.gridToCell(cell);
      checkCell(place.x, place.y);
      const choices = tilesFor(cell, set) ?? (this.options.nearest ? set.nearest(cell) : undefined);
      if (choices) return { cell, place, tile: choose(choices, cell, this.options.seed!) };
      const need = `cell (${place.x}, ${place.y}) needs one with ${set.describe(cell)}`;
      throw new FieldError('set', `${show(this.name)} lacks a tile: ${need}`);
    });
    const real = edits.filter(({ cell, tile }) => tile !== this.canvas.get(cell.x, cell.y));
    for (const { cell, tile } of real) this.canvas.set(cell.x, cell.y, tile);
    return real.map(({ place }) => place);
  }

  private gridOf(x: number, y: number): number[] {
    checkCell(x, y);
    const { projection } = this.canvas.scene;
    return [projection.gridX(x, y), projection.gridY(x, y)];
  }

  private currentSet(): TerrainSet {
    const { tiles } = this.canvas.scene;
    const revision = tiles.revision + tiles.count;
    if (this.known?.revision !== revision) {
      this.known = { set: new TerrainSet(tiles, this.name, this.options.background), revision };
    }
    return this.known.set;
  }
}

/** None for a cell that shows nothing, and nothing if the set lacks the tile. */
function tilesFor(cell: Cell, set: TerrainSet): Member[] | undefined {
  const tiles = set.matching(cell);
  const isBare = cell.center === null && set.foregroundOf(cell).length === 0;
  return tiles.length > 0 || isBare ? tiles : undefined;
}

/** By the cell's place alone, so that the order of painting does not matter. */
function choose(tiles: Member[], { x, y }: Cell, seed: number): number {
  let hash = seed;
  for (const value of [x, y, 0]) {
    hash = Math.imul(hash ^ value, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  let rest = ((hash >>> 0) / 2 ** 32) * tiles.reduce((sum, { weight }) => sum + weight, 0);
  return (tiles.find(({ weight }) => (rest -= weight) < 0) ?? tiles[0])?.id ?? 0;
}
