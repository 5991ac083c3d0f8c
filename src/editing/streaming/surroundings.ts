import { holds, includeCell } from '../../math/cell-range.js';
import { LIMITS } from '../../math/checks.js';
import { checkPoint, xOf, yOf } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { CellRange, Rect } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import type { Scene } from '../../scene/scene.js';
import { placeKey } from './chunk.js';

/** @inline An `IsoCamera` is one. */
interface Camera {
  readonly turn: Turn;
  getView(target?: Rect): Rect;
}

/** A view, a camera, an entity or a grid point. */
export type StreamCenter = { readonly camera: Camera } | Camera | PointLike;

/** However far a view is zoomed out, no more cells than this a side are loaded for it. */
const WIDEST = 1024;

const view: Rect = { x: 0, y: 0, width: 0, height: 0 };
const cell = { x: 0, y: 0 };
const cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
const SIDES = ['minX', 'minY', 'maxX', 'maxY'] as const;

/** The chunks about one centre, by their places. */
interface Area {
  near: CellRange;
  /** A little wider, so that a step to and fro does not load a chunk again and again. */
  held: CellRange;
  x: number;
  y: number;
}

/** @internal Knows which chunks are near a stream's centres. */
export class Surroundings {
  private readonly areas: Area[] = [];
  private hasShifted = false;

  constructor(
    private readonly scene: Scene,
    private readonly size: number,
    private readonly radius: number,
  ) {}

  /** Returns whether other chunks are near, or far, than at the last call. It allocates nothing. */
  follow(centers: readonly StreamCenter[]): boolean {
    const { areas, size, radius } = this;
    this.hasShifted = areas.length !== centers.length;
    areas.length = centers.length;
    for (let i = 0; i < centers.length; i++) {
      const area = (areas[i] ??= { near: { ...cells }, held: { ...cells }, x: 0, y: 0 });
      this.measure(centers[i]);
      area.x = (cells.minX + cells.maxX + 1) / 2;
      area.y = (cells.minY + cells.maxY + 1) / 2;
      this.cover(area, area.near, radius);
      this.cover(area, area.held, radius + size / 2);
    }
    return this.hasShifted;
  }

  /** The places of the near chunks, by their keys. */
  near(): Map<number, [x: number, y: number]> {
    const places = new Map<number, [number, number]>();
    for (const { minX, minY, maxX, maxY } of this.areas.map(({ near }) => near)) {
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX; x <= maxX; x++) places.set(placeKey(x, y), [x, y]);
      }
    }
    return places;
  }

  isFar(x: number, y: number): boolean {
    return !this.areas.some(({ held }) => holds(held, x, y));
  }

  /** From a chunk's middle to the nearest centre. */
  distanceTo(x: number, y: number): number {
    const { size } = this;
    let least = Infinity;
    for (const area of this.areas) {
      least = Math.min(least, Math.hypot((x + 0.5) * size - area.x, (y + 0.5) * size - area.y));
    }
    return least;
  }

  /** Makes `cells` the block that a centre stands on, or shows. */
  private measure(center: StreamCenter): void {
    const { projection, terrain, index } = this.scene;
    const camera = ((center as { camera?: Camera })?.camera ?? center) as Camera;
    cells.minX = cells.minY = Infinity;
    cells.maxX = cells.maxY = -Infinity;
    if (typeof camera?.getView !== 'function') {
      const point = center as PointLike;
      if (!point || !Number.isFinite(xOf(point) + yOf(point))) checkPoint('around', point);
      return include(projection.gridToCell(point, cell));
    }
    camera.getView(view);
    // What is high shows although its feet are below the view.
    const highest = Math.max(terrain.maxHeight, index.maxZ);
    for (let corner = 0; corner < 4; corner++) {
      cell.x = view.x + (corner & 1 ? view.width : 0);
      cell.y = view.y + (corner & 2 ? view.height : 0);
      include(projection.toCell(cell, corner & 2 ? highest : 0, cell, camera.turn));
    }
  }

  private cover({ x, y }: Area, places: CellRange, margin: number): void {
    const { size } = this;
    const last = Math.floor(LIMITS.coordinate / size) - 1;
    for (let i = 0; i < 4; i++) {
      const middle = i & 1 ? y : x;
      const edge = cells[SIDES[i]] + (i < 2 ? 0 : 1);
      const reach = Math.min(Math.abs(edge - middle), WIDEST / 2) + margin;
      const place = Math.floor((i < 2 ? middle - reach : middle + reach - 0.5) / size);
      const within = (i < 2 ? Math.max(place, -last) : Math.min(place, last)) + 0;
      this.hasShifted ||= places[SIDES[i]] !== within;
      places[SIDES[i]] = within;
    }
  }
}

function include({ x, y }: { x: number; y: number }): void {
  includeCell(cells, x, y);
}
