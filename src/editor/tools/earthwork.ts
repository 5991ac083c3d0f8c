// Reshaping the land, with what stands on it and the water in it.
import { levelCells, type Entity, type Scene } from 'dimetric';
import { addressOf, areaOf, cellsIn, CORNERS, cornersOf, HAIR, keyOf, landAt } from '../grid.js';
import { cellAt, rangeBetween, rangeUnder, setCorners, snapTo, type Cell } from '../grid.js';
import { Refusal } from '../refusal.js';

/** The id of the level's water, which is one translucent box. */
const WATER = 'water';
/** The water is a hair smaller than its cells, so that it does not tint the cliffs at the map's edge. */
const MARGIN = 0.01;

const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

export function waterOf(scene: Scene): Entity | null {
  const water = scene.get(WATER);
  return water?.image === null && water.size?.length === 3 ? water : null;
}

/** One change to the land. Things that stood on it go up and down with it, and buildings hold it in place. */
export class Earthwork {
  /** The mean level that each changed cell had. */
  private readonly before = new Map<string, { cell: Cell; level: number }>();
  private readonly riders = new Set<Entity>();

  constructor(
    private readonly scene: Scene,
    private readonly asSlopes: boolean,
  ) {}

  /** Brings cells to a level, but for those that are not `isOff` it at any corner. */
  level(cells: Cell[], z: number, isOff = (corner: number) => corner !== z): this {
    const { scene } = this;
    const due = cells.filter((cell) => cornersOf(scene, cell)?.some(isOff));
    if (!this.asSlopes) {
      const free = due.filter((cell) => this.prepare(cell));
      for (const cell of free) setCorners(scene, cell, [z, z, z, z]);
      if (free.length < due.length) this.finish().refuse();
      return this;
    }
    const addresses = due.map((cell) => addressOf(scene, cell));
    const isFixed = (cell: Cell): boolean => !this.prepare(scene.projection.cellToGrid(cell));
    if (due.length > 0 && !levelCells(scene, addresses, z, { isFixed })) this.refuse();
    return this;
  }

  /** Draws each corner toward the mean of those around, which also turns cliffs into slopes. */
  smooth(cells: Cell[]): this {
    const { scene } = this;
    const known = new Map<string, number[] | null>();
    const read = (cell: Cell): number[] | null => {
      if (!known.has(keyOf(cell))) known.set(keyOf(cell), cornersOf(scene, cell));
      return known.get(keyOf(cell))!;
    };
    const touching = ({ x, y }: Cell): Cell[] => CORNERS.map(([u, v]) => ({ x: x - u, y: y - v }));
    const next = new Map<string, { cell: Cell; levels: number[] }>();
    for (const cell of cells.filter(read)) {
      const corners = CORNERS.map(([u, v]) => ({ x: cell.x + u, y: cell.y + v }));
      const around = (corner: Cell): number[] => touching(corner).flatMap((one) => read(one) ?? []);
      if (!this.asSlopes) {
        const z = Math.round(mean(corners.flatMap(around)));
        next.set(keyOf(cell), { cell, levels: [z, z, z, z] });
        continue;
      }
      for (const corner of corners) {
        for (const [i, other] of touching(corner).entries()) {
          if (!read(other)) continue;
          const entry = next.get(keyOf(other)) ?? { cell: other, levels: [...read(other)!] };
          entry.levels[i] = snapTo(mean(around(corner)), 0.25);
          next.set(keyOf(other), entry);
        }
      }
    }
    const due = [...next.values()].filter(
      ({ cell, levels }) => levels.join() !== read(cell)!.join(),
    );
    if (!due.every(({ cell }) => this.prepare(cell))) this.refuse();
    for (const { cell, levels } of due) setCorners(scene, cell, levels);
    return this;
  }

  /** Changes one cell by hand. */
  change(cell: Cell, change: () => void): this {
    if (!this.prepare(cell)) this.refuse();
    change();
    return this;
  }

  /** With `surface`, the level gets water up to there if it has none. */
  finish(surface?: number): this {
    const { scene } = this;
    for (const rider of this.riders) rider.z = landAt(scene, rider) ?? rider.z;
    this.flood(waterOf(scene)?.getBox().z1 ?? surface);
    return this;
  }

  private refuse(): never {
    throw new Refusal('A building stands on this land, or too close to it.');
  }

  /** Notes what stands on a cell that is about to change. False if that must stay. */
  private prepare(cell: Cell): boolean {
    const { scene } = this;
    const corners = cornersOf(scene, cell);
    if (!corners || this.before.has(keyOf(cell))) return true;
    const [low, high] = [Math.min(...corners), Math.max(...corners)];
    const space = { ...areaOf(rangeBetween(cell, cell)), z0: low - HAIR, z1: high + HAIR };
    const standing = scene.entitiesIn(space).filter(({ transient }) => !transient);
    const isFounded = ({ structure, z }: Entity): boolean =>
      structure !== null && (structure === 'floor' ? low === high : z <= high + HAIR && z >= low);
    if (standing.some(isFounded)) return false;
    for (const entity of standing) {
      if (entity.parent || entity.structure || entity.id === WATER) continue;
      const isOnIt = keyOf(cellAt(entity)) === keyOf(cell);
      if (isOnIt && Math.abs(entity.z - landAt(scene, entity)!) < HAIR) this.riders.add(entity);
    }
    this.before.set(keyOf(cell), { cell, level: mean(corners) });
    return true;
  }

  /** The water grows to cover what has been dug below it, and nobody walks where it is. */
  private flood(surface: number | undefined): void {
    const { scene } = this;
    if (surface === undefined) return;
    const changed = [...this.before.values()];
    const dug = changed.filter(({ cell }) => cornersOf(scene, cell)?.some((z) => z < surface));
    const water = waterOf(scene);
    const old = water && rangeUnder(water.getBox());
    const block = (cell: Cell, wasWet: boolean): void => {
      const corners = cornersOf(scene, cell);
      const isWet = corners !== null && mean(corners) < surface;
      if (isWet || wasWet) scene.terrain.set(...addressOf(scene, cell), { blocked: isWet });
    };
    for (const { cell, level } of changed) block(cell, old !== null && level < surface);
    if (dug.length === 0) return;

    const range = { ...(old ?? rangeBetween(dug[0].cell, dug[0].cell)) };
    for (const { cell } of dug) {
      [range.minX, range.maxX] = [Math.min(range.minX, cell.x), Math.max(range.maxX, cell.x)];
      [range.minY, range.maxY] = [Math.min(range.minY, cell.y), Math.max(range.maxY, cell.y)];
    }
    if (JSON.stringify(range) === JSON.stringify(old)) return;
    const isNew = ({ x, y }: Cell): boolean =>
      !old || x < old.minX || x > old.maxX || y < old.minY || y > old.maxY;
    for (const cell of cellsIn(range)) if (isNew(cell)) block(cell, false);
    const { x0, y0, x1, y1 } = areaOf(range);
    const size = [x1 - x0 - MARGIN, y1 - y0 - MARGIN, surface] as const;
    const place = { position: [(x0 + x1) / 2, (y0 + y1) / 2, 0] as const, size };
    if (water) water.set(place);
    else if (scene.get(WATER)) throw new Refusal(`Another thing has the id "${WATER}".`);
    else scene.add({ id: WATER, color: '#2f86d0b8', pickable: false, castShadow: false, ...place });
  }
}
