import type { CellRange, Point3 } from '../../math/shapes.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { Presence } from '../world/block-list.js';
import { overhangOf } from '../world/tile-rules.js';
import { encloses, forEachWall } from './enclosers.js';
import { byRow, RoomBody } from './room.js';
import type { Room } from './room.js';
import { Sector, SECTOR_BITS } from './sector.js';
import type { Patch } from './sector.js';

/** What covers more sectors than this is the lie of the land, and is not searched for rooms of its own. */
const MOST_SECTORS = 4096;
/** More than the sectors along one side of the grid. */
const KEY_SIDE = 2 ** 20;

const maps = new WeakMap<Scene, RoomMap>();

/** A scene's rooms, as it is now. */
export function roomMapOf(scene: Scene): RoomMap {
  let map = maps.get(scene);
  if (map === undefined) maps.set(scene, (map = new RoomMap(scene)));
  return map.follow();
}

/** Joins the patches of sectors into rooms. A search of the outdoors ends as soon as it finds a way out. */
export class RoomMap {
  /** Rises when some floor has come to be in another room. */
  revision = 0;
  private readonly sectors = new Map<number, Sector>();
  private readonly bodies = new Set<RoomBody>();
  private readonly owners = new Map<Patch, RoomBody>();
  private sorted: Room[] | null = null;
  private readonly changes: ChangeReader;
  private isNew = true;
  /** A change to any other entity that encloses nothing is no news. */
  private readonly counted = new WeakSet<Entity>();
  private readonly counts: Presence = (entity) => {
    const presence = encloses(entity);
    if (presence) this.counted.add(entity);
    return presence;
  };

  constructor(private readonly scene: Scene) {
    this.changes = new ChangeReader(scene.changes, SOLID);
  }

  /** By their first floors. */
  get rooms(): Room[] {
    this.sorted ??= Array.from(this.bodies, ({ first, room }) => ({ first, room }))
      .sort((a, b) => byRow(a.first, b.first))
      .map(({ room }) => room);
    return this.sorted;
  }

  /** The room of the floor under a grid point. */
  roomAt(x: number, y: number, z: number): Room | null {
    const [cellX, cellY] = [Math.floor(x), Math.floor(y)];
    const patch = this.sectors.get(keyOf(cellX, cellY))?.spotUnder(cellX, cellY, z)?.patch;
    return (patch && this.owners.get(patch)?.room) ?? null;
  }

  follow(): this {
    this.scene.index.followArt();
    if (!this.isNew && this.changes.backlog === 0) return this;
    const stale = this.findStale();
    if (stale.size > 0) this.renew(stale);
    return this;
  }

  private findStale(): Set<number> {
    const { changes, scene } = this;
    const stale = new Set<number>();
    const reach = 1 + overhangOf(scene);
    const add = (cells: CellRange): boolean => addSectors(stale, cells, reach);
    let isAll = this.isNew;
    while (!isAll && changes.next()) {
      const { subject } = changes;
      if (subject instanceof Entity && !this.counted.has(subject) && !encloses(subject)) continue;
      isAll = changes.isEverywhere || !add(changes);
    }
    this.isNew = false;
    if (!isAll) return stale;
    changes.skip();
    for (const key of this.sectors.keys()) stale.add(key);
    forEachWall(scene, add);
    return stale;
  }

  private renew(stale: ReadonlySet<number>): void {
    const { sectors, owners } = this;
    const before = new Map<number, Sector>();
    const dissolved = new Set<RoomBody>();
    for (const key of stale) {
      const old = sectors.get(key);
      if (old === undefined) continue;
      before.set(key, old);
      sectors.delete(key);
      for (const patch of old.patches) if (owners.has(patch)) dissolved.add(owners.get(patch)!);
    }
    const isEnclosed = new Map<Patch, boolean>();
    const found: Patch[][] = [];
    for (const key of stale) {
      const { patches } = this.sectorOf(key);
      if (patches.length === 0) sectors.delete(key);
      for (const patch of patches) {
        const room = isEnclosed.has(patch) ? null : this.flood(patch, isEnclosed);
        if (room) found.push(room);
      }
    }
    this.replace(dissolved, found, before);
  }

  /** The patches of the room that holds one, or `null`. It notes the verdict on each that it passes. */
  private flood(start: Patch, isEnclosed: Map<Patch, boolean>): Patch[] | null {
    const members = new Set<Patch>();
    const exits: Point3[] = [];
    let leaks = false;
    for (let patch: Patch | null = start; patch !== null && !leaks;) {
      if (!members.has(patch)) {
        members.add(patch);
        exits.push(...patch.exits);
        leaks = patch.leaks || isEnclosed.has(patch);
      }
      // The last exit first keeps it going one way, toward the edge of the map.
      patch = exits.length > 0 && !leaks ? this.patchAt(exits.pop()!) : null;
    }
    const staysWithin = ({ drops }: Patch): boolean =>
      drops.every((below) => members.has(this.patchAt(below)));
    const isRoom = !leaks && [...members].every(staysWithin);
    for (const patch of members) isEnclosed.set(patch, isRoom);
    return isRoom ? [...members] : null;
  }

  /** Each old room lives on in the new one that has most of its floors. */
  private replace(dissolved: Set<RoomBody>, found: Patch[][], before: Map<number, Sector>): void {
    const { owners, bodies } = this;
    const claims = found.flatMap((patches) =>
      Array.from(this.countByOldRoom(patches, before), ([body, count]) => ({
        patches,
        body,
        count,
      })),
    );
    for (const { body } of claims) dissolved.add(body);
    for (const body of dissolved) {
      bodies.delete(body);
      for (const patch of body.patches) owners.delete(patch);
    }
    const settle = (body: RoomBody, patches: Patch[]): void => {
      body.take(patches);
      bodies.add(body);
      for (const patch of patches) owners.set(patch, body);
    };
    let unchanged = 0;
    for (const { patches, body, count } of claims.sort((a, b) => b.count - a.count)) {
      if (bodies.has(body) || owners.has(patches[0])) continue;
      const { size } = body;
      settle(body, patches);
      if (size === count && body.size === count) unchanged++;
    }
    for (const patches of found) {
      if (!owners.has(patches[0])) settle(new RoomBody(this.scene.projection), patches);
    }
    for (const body of dissolved) if (!bodies.has(body)) body.take([]);
    if (unchanged === dissolved.size && unchanged === found.length) return;
    this.revision++;
    this.sorted = null;
  }

  /** How many of the floors of some patches each room had. */
  private countByOldRoom(patches: Patch[], before: Map<number, Sector>): Map<RoomBody, number> {
    const counts = new Map<RoomBody, number>();
    const add = (patch: Patch | null, count: number): void => {
      const body = patch && this.owners.get(patch);
      if (body) counts.set(body, (counts.get(body) ?? 0) + count);
    };
    for (const patch of patches) {
      const old = before.get(keyOf(patch.spots[0].x, patch.spots[0].y));
      if (old === undefined) add(patch, patch.spots.length);
      else for (const spot of patch.spots) add(old.patchAt(spot), 1);
    }
    return counts;
  }

  private patchAt(floor: Point3): Patch {
    return this.sectorOf(keyOf(floor.x, floor.y)).patchAt(floor)!;
  }

  private sectorOf(key: number): Sector {
    let sector = this.sectors.get(key);
    if (sector === undefined) {
      const down = Math.round(key / KEY_SIDE);
      sector = new Sector(this.scene, this.counts, key - down * KEY_SIDE, down);
      this.sectors.set(key, sector);
    }
    return sector;
  }
}

function keyOf(x: number, y: number): number {
  return (y >> SECTOR_BITS) * KEY_SIDE + (x >> SECTOR_BITS);
}

/** Adds the keys of the sectors within `reach` of some cells. False if they are too many. */
function addSectors(keys: Set<number>, cells: CellRange, reach: number): boolean {
  const [left, right] = [(cells.minX - reach) >> SECTOR_BITS, (cells.maxX + reach) >> SECTOR_BITS];
  const [top, bottom] = [(cells.minY - reach) >> SECTOR_BITS, (cells.maxY + reach) >> SECTOR_BITS];
  if ((right - left + 1) * (bottom - top + 1) > MOST_SECTORS) return false;
  for (let down = top; down <= bottom; down++) {
    for (let across = left; across <= right; across++) keys.add(down * KEY_SIDE + across);
  }
  return true;
}
