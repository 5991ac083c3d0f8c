import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnedX, turnedY } from '../../math/turn.js';
import type { Entity } from '../../scene/entities/entity.js';
import { holds } from './building.js';
import type { Building, StoreyWall } from './building.js';

/** What is thinner than this, and as near to a wall, hangs on it. In cells. */
const FIXTURE = 0.3;
const whole = emptyBox();

/** What a cut-away takes from a building while its entity stands on one side of each wall. */
export class Section {
  readonly building: Building;
  /** The share of the cut-away that it stands for, while that changes. */
  share = 0;
  private readonly x: number;
  private readonly y: number;
  private readonly floor: number;

  constructor(building: Building, { x, y }: Entity, floor: number) {
    this.building = building;
    this.x = x;
    this.y = y;
    this.floor = floor;
  }

  /** Whether it would be the same for an entity that stands elsewhere. */
  holdsFor({ x, y }: Entity, floor: number): boolean {
    if (floor !== this.floor) return false;
    if (x === this.x && y === this.y) return true;
    for (const { wall, alongX, alongY } of this.building.walls.values()) {
      if (alongY && sideOf(x, wall.x0, wall.x1) !== sideOf(this.x, wall.x0, wall.x1)) return false;
      if (alongX && sideOf(y, wall.y0, wall.y1) !== sideOf(this.y, wall.y0, wall.y1)) return false;
    }
    return true;
  }

  /** The level down to which it takes a box in grid space, for a view at some turn. */
  levelOver(box: Box, owner: Entity | null, nearWalls: number | undefined, turn: number): number {
    const { building } = this;
    const x = (box.x0 + box.x1) / 2;
    const y = (box.y0 + box.y1) / 2;
    let level = building.covers(x, y) ? building.ceiling : Infinity;
    if (nearWalls === undefined) return level;
    const near = building.near(x, y);
    let isWall = false;
    let isOfWall = false;
    let hangsFrom = Infinity;
    for (let i = 0; i < near.length; i++) {
      const wall = near[i];
      const runs = building.walls.get(wall);
      if (runs === undefined) continue;
      const isOwn = wall.entity === owner && holds(wall, x, y, 0);
      isWall ||= isOwn;
      isOfWall ||= wall.entity === owner;
      if (!this.isInTheWay(runs, turn)) continue;
      const lowered = Math.max(baseOf(runs), this.floor) + nearWalls;
      if (isOwn) level = Math.min(level, lowered);
      // An open door stands out further than a picture does.
      else if (holds(wall, x, y, wall.entity === owner ? 1 : FIXTURE)) hangsFrom = lowered;
    }
    if (isWall || hangsFrom === Infinity) return level;
    // The back of a sofa is thin, but the sofa is not.
    const { x0, y0, x1, y1 } = owner?.shape.parts && !isOfWall ? owner.getBox(whole) : box;
    const isFixture = Math.min(x1 - x0, y1 - y0) < FIXTURE;
    return isFixture ? Math.min(level, hangsFrom) : level;
  }

  private isInTheWay({ wall, alongX, alongY }: StoreyWall, turn: number): boolean {
    // Which way along each axis the camera lies.
    const towardX = turnedX(turn, 1, 0) + turnedY(turn, 1, 0);
    const towardY = turnedX(turn, 0, 1) + turnedY(turn, 0, 1);
    if (alongY && sideOf(this.x, wall.x0, wall.x1) !== towardX) return true;
    return alongX && sideOf(this.y, wall.y0, wall.y1) !== towardY;
  }
}

/** The level that a wall stands on, even if it is a lintel. */
function baseOf({ wall: { entity, layer, z0 } }: StoreyWall): number {
  return Math.min(z0, entity?.z ?? layer?.settings.elevation ?? 0);
}

function sideOf(value: number, low: number, high: number): number {
  return value < low ? -1 : value > high ? 1 : 0;
}
