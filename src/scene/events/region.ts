import { checkCellRange, checkFinite, checkList, isRecord } from '../../math/checks.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike, Spot } from '../../math/points.js';
import { emptyBox, floorSnapped } from '../../math/shapes.js';
import type { Box, CellRange, Footprint } from '../../math/shapes.js';
import { EntityList } from '../entities/entity-list.js';
import { Entity } from '../entities/entity.js';
import { checkEntity } from '../checks.js';
import type { Scene } from '../scene.js';

/**
 * A cell, a block of cells, a footprint, a box, a polygon of grid points, or an entity's box
 * wherever that goes. All but boxes hold every level.
 */
export type Region =
  PointLike | CellRange | Footprint | Box | { points: readonly PointLike[] } | Entity;

/** Feet on a region's lower edges are inside it, and those on its upper edges are not. */
interface Outline {
  /** Writes a box that holds it. */
  bound(box: Box): void;
  holds?(entity: Entity): boolean;
}

const NOISE = 1e-9;

const grown = emptyBox();

/** Finds the entities whose feet are in a region. */
export class RegionSearch {
  private readonly outline: Outline;
  private readonly box = emptyBox();

  constructor(
    private readonly scene: Scene,
    region: Region,
  ) {
    this.outline = outlineOf(scene, region);
  }

  /** Holds the region, as the last search found it. */
  get bounds(): Footprint {
    return this.box;
  }

  /** In the order added. */
  find(): Entity[] {
    const { scene, box, outline } = this;
    const { index, projection } = scene;
    box.z0 = index.minZ;
    box.z1 = index.maxZ + 1;
    outline.bound(box);
    Object.assign(grown, box, {
      z0: Math.max(box.z0, index.minZ),
      z1: Math.min(box.z1, index.maxZ),
    });
    const area = projection.silhouette(grown, { left: 0, top: 0, right: 0, bottom: 0 });
    const { items, count } = index.search(area, new EntityList());
    const within = (value: number, low: number, high: number): boolean =>
      value + NOISE >= low && (value + NOISE < high || value === low);
    const isInside = (entity: Entity): boolean =>
      !entity.overlay &&
      within(entity.x, box.x0, box.x1) &&
      within(entity.y, box.y0, box.y1) &&
      within(entity.z, box.z0, box.z1) &&
      (outline.holds?.(entity) ?? true);
    return items
      .slice(0, count)
      .filter(isInside)
      .sort((a, b) => a.order - b.order);
  }
}

function outlineOf(scene: Scene, region: Region): Outline {
  if (region instanceof Entity) {
    checkEntity('region', region, scene);
    return {
      bound: (box) => region.getBox(box),
      holds: (entity) => entity !== region && region.slot >= 0,
    };
  }
  const given: Record<string, unknown> = isRecord(region) ? region : {};
  if ('points' in given) {
    const points = checkList('region.points', given.points, 3, 100_000);
    return polygon(points.map((point, i) => checkPoint(`region.points[${i}]`, point)));
  }
  if ('x0' in given) {
    const keys = [
      'x0',
      'y0',
      'x1',
      'y1',
      ...['z0', 'z1'].filter((key) => given[key] !== undefined),
    ];
    const edges = Object.fromEntries(
      keys.map((key) => [key, checkFinite(`region.${key}`, given[key])]),
    );
    return { bound: (box) => Object.assign(box, edges) };
  }
  if ('minX' in given) return cells(scene, { ...(region as CellRange) });
  const cell = checkPoint('region', region);
  const [x, y] = [floorSnapped(cell.x), floorSnapped(cell.y)];
  return cells(scene, { minX: x, minY: y, maxX: x, maxY: y });
}

function around(points: Spot[], margin: number): Outline['bound'] {
  const edges = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
  for (const { x, y } of points) {
    edges.x0 = Math.min(edges.x0, x - margin);
    edges.y0 = Math.min(edges.y0, y - margin);
    edges.x1 = Math.max(edges.x1, x + margin);
    edges.y1 = Math.max(edges.y1, y + margin);
  }
  return (box) => Object.assign(box, edges);
}

function cells({ projection }: Scene, range: CellRange): Outline {
  checkCellRange(range);
  const { minX, minY, maxX, maxY } = range;
  const corners = [minX, maxX].flatMap((x) =>
    [minY, maxY].map((y) => projection.cellToGrid([x, y])),
  );
  return {
    // The edges of a staggered block are ragged.
    bound: around(corners, 2),
    holds(entity) {
      const { x, y } = projection.gridToCell(entity);
      return x >= minX && x <= maxX && y >= minY && y <= maxY;
    },
  };
}

function polygon(points: Spot[]): Outline {
  return {
    bound: around(points, 0),
    holds: ({ x, y }) =>
      points.reduce((isInside, a, i) => {
        const b = points.at(i - 1) as Spot;
        const crosses = a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
        return isInside !== crosses;
      }, false),
  };
}
