import type { Projection } from '../../math/projection.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Patch } from './sector.js';

/** Floors that walls and doors enclose. After an edit, the room with most of its floors is still this object. */
export interface Room {
  /** Row by row, and from the lowest floor up. */
  readonly cells: readonly Point3[];
  /** In the order added. */
  readonly doors: readonly Entity[];
}

/** What a `Room` is made of. Its lists are made when they are read, so that an edit in a large one is cheap. */
export class RoomBody {
  readonly room: Room;
  patches: readonly Patch[] = [];
  size = 0;
  private cells: Point3[] | null = null;
  private doors: Entity[] | null = null;

  constructor(projection: Projection) {
    const listCells = (): Point3[] => {
      const spots = this.patches.flatMap((patch) => patch.spots);
      return spots.map((spot) => ({ ...projection.gridToCell(spot), z: spot.z })).sort(byRow);
    };
    const listDoors = (): Entity[] => {
      const doors = new Set(this.patches.flatMap((patch) => [...patch.doors]));
      return [...doors].sort((a, b) => a.order - b.order);
    };
    this.room = Object.defineProperties({} as Room, {
      cells: { enumerable: true, get: () => (this.cells ??= listCells()) },
      doors: { enumerable: true, get: () => (this.doors ??= listDoors()) },
    });
  }

  /** The first of its floors, on the grid. */
  get first(): Point3 {
    return this.patches.map(({ spots }) => spots[0]).reduce((a, b) => (byRow(a, b) < 0 ? a : b));
  }

  take(patches: readonly Patch[]): void {
    this.patches = patches;
    this.size = patches.reduce((sum, { spots }) => sum + spots.length, 0);
    this.cells = this.doors = null;
  }
}

export function byRow(a: Point3, b: Point3): number {
  return a.y - b.y || a.x - b.x || a.z - b.z;
}
