import type { ChangeLog } from '../changes/change-log.js';
import type { EntityIndex } from '../entities/entity-index.js';
import { EntityList } from '../entities/entity-list.js';
import type { Entity } from '../entities/entity.js';
import { Fields } from '../fields/fields.js';
import { checkBoolean, checkCell, checkInteger, checkObject } from '../../math/checks.js';
import { FieldError, LIMITS, unexpected } from '../../math/checks.js';
import { checkColor, formatColor, parseColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { Projection } from '../../math/projection.js';
import { emptyBox, emptyEdges } from '../../math/shapes.js';
import type { CellRange, Point2 } from '../../math/shapes.js';
import { emptyFogCells, MAX_FOG_SIDE, UNSET } from './fog-cells.js';

export interface FogSettings {
  /** The colour of every cell that has none of its own. Default transparent. */
  outside: string;
  /** Blends between the middles of cells. Default false. */
  smooth: boolean;
  /** Hides the entities that stand where the fog is at least half opaque. Default false. */
  hides: boolean;
}

export interface FogOptions extends Partial<Omit<FogSettings, 'outside'>> {
  outside?: ColorLike;
}

/** A `Scene` is one. */
export interface FogHost {
  readonly fog: Fog | null;
  readonly projection: Projection;
  readonly entities: Entity[];
  /** @internal */
  readonly index: EntityIndex<Entity>;
  /** @internal */
  readonly changes: ChangeLog;
}

/** @internal */
export const FOG_FIELDS = new Fields<FogSettings>({
  outside: [checkColor, 'transparent'],
  smooth: [checkBoolean, false],
  hides: [checkBoolean, false],
});

const cell: Point2 = { x: 0, y: 0 };
const column = emptyBox();
const area = emptyEdges();

/** A colour for each cell, which all that stands there is mixed toward, by that colour's alpha. */
export class Fog {
  /** @internal */
  settings: FogSettings = FOG_FIELDS.defaults;
  /** @internal */
  readonly cells = emptyFogCells();
  /** @internal `outside` as 0xRRGGBBAA. */
  outsideRgba = 0;
  private readonly scene: FogHost;
  private readonly found = new EntityList();

  /** @internal */
  constructor(scene: FogHost) {
    this.scene = scene;
  }

  get outside(): string {
    return this.settings.outside;
  }

  get smooth(): boolean {
    return this.settings.smooth;
  }

  get hides(): boolean {
    return this.settings.hides;
  }

  /** A cell's own colour, or else `outside`. */
  get(x: number, y: number): string {
    checkCell(x, y);
    return formatColor(this.rgbaAt(x, y));
  }

  /** With `null`, the cell takes the colour `outside`. */
  set(x: number, y: number, color: ColorLike | null): void {
    checkCell(x, y);
    this.fill({ minX: x, minY: y, maxX: x, maxY: y }, color);
  }

  fill(range: CellRange, color: ColorLike | null): void {
    const rgba = fogColor('color', color);
    this.write(checkRange(range), () => rgba);
  }

  /**
   * Sets a block of cells, row by row, from numbers such as a typed array's. Each is a colour as
   * 0xRRGGBBAA, or an index into `palette` if there is one. Only cells that change cost anything.
   */
  setCells(
    range: CellRange,
    values: ArrayLike<number>,
    palette?: readonly (ColorLike | null)[],
  ): void {
    const { minX, minY, maxX, maxY } = checkRange(range);
    const count = (maxX - minX + 1) * (maxY - minY + 1);
    if (values?.length !== count) {
      throw unexpected('values', `${count} numbers, one for each cell`, values?.length ?? values);
    }
    const colors = palette?.map((color, i) => fogColor(`palette[${i}]`, color));
    const most = colors ? colors.length - 1 : 0xffffffff;
    for (let i = 0; i < count; i++) {
      const value = values[i];
      if (value >>> 0 !== value || value > most) checkInteger(`values[${i}]`, value, 0, most);
    }
    this.write(range, (i) => (colors ? colors[values[i]] : stored(values[i])));
  }

  /** @internal A cell's colour as 0xRRGGBBAA. */
  rgbaAt(x: number, y: number): number {
    const rgba = this.cells.get(x, y);
    return rgba === UNSET ? this.outsideRgba : rgba;
  }

  /** @internal Whether it hides an entity. What is pinned to a layer is scenery, and stays. So does a building. */
  conceals(entity: Entity): boolean {
    if (!this.hides || !entity.settings.hideInFog || entity.isPinned || entity.overlay)
      return false;
    if (entity.settings.structure !== null || isThinWall(entity)) return false;
    this.scene.projection.gridToCell(entity, cell);
    return isThick(this.rgbaAt(cell.x, cell.y));
  }

  /** @internal Sets a checked range, by the number of each cell within it. */
  write(range: CellRange, rgbaOf: (index: number) => number): void {
    const { cells } = this;
    const { revision } = cells;
    for (let y = range.minY, index = 0; y <= range.maxY; y++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        const rgba = rgbaOf(index++);
        if (rgba === cells.get(x, y)) continue;
        const wasThick = isThick(this.rgbaAt(x, y));
        this.scene.changes.willChange(this, x, y);
        cells.set(x, y, rgba);
        if (this.hides && wasThick !== isThick(this.rgbaAt(x, y))) this.refreshCell(x, y);
      }
    }
    if (cells.revision !== revision) this.scene.changes.noteEdit();
  }

  private refreshCell(x: number, y: number): void {
    const { projection, changes } = this.scene;
    column.x0 = projection.gridX(x, y);
    column.y0 = projection.gridY(x, y);
    column.z0 = changes.minZ;
    column.x1 = column.x0 + 1;
    column.y1 = column.y0 + 1;
    column.z1 = changes.maxZ + 1;
    const { items, count } = this.scene.index.search(
      projection.silhouette(column, area),
      this.found,
    );
    for (let i = 0; i < count; i++) refreshWithChildren(items[i]);
  }
}

/**
 * Gives a scene fog, or changes the settings of the fog that it has, and returns that. `null` takes
 * it away, with all its cells.
 */
export function setFog(scene: FogHost, options?: FogOptions): Fog;
export function setFog(scene: FogHost, options: null): null;
export function setFog(scene: FogHost, options: FogOptions | null = {}): Fog | null {
  const hid = scene.fog?.hides;
  const fog = options === null ? null : (scene.fog ?? new Fog(scene));
  if (fog !== null) {
    fog.settings = FOG_FIELDS.patched(fog.settings, options ?? {});
    fog.outsideRgba = stored(parseColor(fog.outside));
  }
  Object.assign(scene, { fog });
  if (hid || fog?.hides) for (const entity of scene.entities) entity.refresh();
  scene.changes.noteEdit();
  return fog;
}

/** @internal A cell's colour as it is kept. */
export function fogColor(field: string, color: unknown): number {
  return color === null ? UNSET : stored(parseColor(color, field));
}

function stored(rgba: number): number {
  return (rgba & 255) === 0 ? 0 : rgba;
}

function isThick(rgba: number): boolean {
  return (rgba & 255) >= 128;
}

/** It is seen from the cells on both its sides, so the one under its feet tells nothing. */
function isThinWall({ shape: { solid, size } }: Entity): boolean {
  if (!solid || size === null) return false;
  return Math.min(size[0], size[1]) <= 0.25 && Math.max(size[0], size[1]) >= 0.9;
}

function refreshWithChildren(entity: Entity): void {
  entity.refresh();
  entity.children.forEach(refreshWithChildren);
}

function checkRange(range: CellRange): CellRange {
  checkObject('range', range);
  for (const key of ['minX', 'minY', 'maxX', 'maxY'] as const) {
    checkInteger(`range.${key}`, range[key], -LIMITS.coordinate, LIMITS.coordinate);
  }
  const [width, height] = [range.maxX - range.minX + 1, range.maxY - range.minY + 1];
  if (width < 1 || height < 1) throw new FieldError('range', 'its minimum lies beyond its maximum');
  if (width * height <= MAX_FOG_SIDE ** 2) return range;
  const limit = `${MAX_FOG_SIDE}×${MAX_FOG_SIDE}`;
  throw new FieldError('range', `it has ${width}×${height} cells; the limit is ${limit} at once`);
}
