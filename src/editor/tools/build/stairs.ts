import { wallAt, type Entity, type EntityOptions, type Point3, type Turn } from 'dimetric';
import { extentOf } from '../../art/catalog.js';
import { areaOf, beside, grown, HAIR, middleOf, rangeBetween, SIDES } from '../../grid.js';
import type { Cell, Side } from '../../grid.js';
import { Refusal } from '../../refusal.js';
import { INK } from '../../sketch.js';
import type { Workspace } from '../../workspace.js';
import { Ghosts, NO_LAND, surfaceUnder } from '../aim.js';
import type { Mode, Pointer } from '../tool.js';
import { baseOf, isWall, storeysOf } from './building.js';
import { openFloorOver } from './floors.js';

interface Plan {
  flights: EntityOptions[];
  top: number;
  fits: boolean;
}

const PLAIN = { size: [1, 3, 3], ramp: '-y', color: '#b08a5a' } as const;
/** How far off a wall says how high the storey is, in cells. */
const WALL_REACH = 8;
const NO_ROOM = 'Stairs need a straight run with room to step off at the top.';

export function stairsMode(work: Workspace): Mode {
  const ghosts = new Ghosts();
  let hasOpenedUp = false;

  const isClear = (foot: Cell, side: Side, length: number, z: number): boolean => {
    const { scene } = work;
    const run = Array.from({ length }, (_, i) => beside(foot, side, i));
    const area = areaOf(rangeBetween(foot, run.at(-1)!));
    const space = grown({ ...area, z0: z, z1: z + 1 }, -0.3, -4 * HAIR);
    const isInTheWay = scene
      .entitiesIn(space)
      .some((one) => (one.solid || one.ramp) && !one.transient);
    return !isInTheWay && run.every((cell) => !wallAt(scene, { ...cell, side, z }));
  };

  /** The height of the nearest wall on a level, or else of the one in the palette. */
  const storeyAt = ({ x, y, z }: Point3): number => {
    const space = grown({ x0: x, y0: y, z0: z, x1: x, y1: y, z1: z }, WALL_REACH, HAIR);
    const away = (wall: Entity): number => Math.hypot(wall.x - x, wall.y - y);
    const walls = work.scene
      .entitiesIn(space)
      .filter((one) => isWall(one) && Math.abs(baseOf(one) - z) < HAIR);
    const [nearest] = walls.sort((a, b) => away(a) - away(b));
    return nearest ? nearest.getBox().z1 - z : work.palette.storey;
  };

  /** As many flights as reach the next storey, the chosen way round or else the next that fits. */
  const plan = ({ viewport }: Pointer): Plan => {
    const { scene, palette, settings } = work;
    const spot = work.need(surfaceUnder(work, viewport), NO_LAND);
    const { image } = palette.get('stairs')!;
    const storey = storeyAt(spot);
    const shape = image ? scene.art.getShape(image)! : { ...PLAIN, size: [1, 3, storey] as const };
    const [width, depth, rise] = extentOf(shape) ?? [1, 1, 1];
    const drawnTo = SIDES.indexOf(shape.ramp!);
    const run = Math.max(1, Math.round(drawnTo % 2 ? width : depth));
    const count = Math.max(1, Math.round(storey / rise));
    const turns = [0, 1, 2, 3].map((more) => (settings.direction + more) % 4);
    const fitting = turns.find((turn) => isClear(spot.cell, SIDES[turn], run * count, spot.z));
    const turn = fitting ?? turns[0];
    const top = spot.z + storey;
    const flights = Array.from({ length: count }, (_, i): EntityOptions => {
      const { x, y } = beside(middleOf(spot.cell), SIDES[turn], i * run + (run - 1) / 2);
      // What does not come out even is sunk into the floor, or left as a first step.
      const position = [x, y, top - (count - i) * rise] as const;
      return {
        position,
        direction: ((turn - drawnTo) & 3) as Turn,
        ...(image ? { image } : shape),
      };
    });
    return { flights, top, fits: fitting !== undefined };
  };

  return {
    id: 'stairs',
    hint: 'Click where the stairs begin. The floor above opens for them.',
    art: ['stairs'],
    options: ['direction'],
    enter() {
      const storeys = storeysOf(work.scene);
      hasOpenedUp = work.storey === null && storeys.length > 0;
      if (hasOpenedUp) work.showStorey(storeys[0].z);
    },
    leave() {
      ghosts.clear();
      if (hasOpenedUp) work.showStorey(null);
    },
    hover(pointer) {
      if (!pointer || !surfaceUnder(work, pointer.viewport)) ghosts.clear();
      if (!pointer) return;
      const { flights, fits } = plan(pointer);
      ghosts.show(work.scene, flights, !fits);
      if (!fits) throw new Refusal(NO_ROOM);
    },
    draw(sketch) {
      const boxes = ghosts.entities.map((ghost) => ghost.getBox());
      sketch.boxes(boxes, INK.plain);
    },
    press(pointer) {
      const { flights, top, fits } = plan(pointer);
      work.need(fits, NO_ROOM);
      ghosts.clear();
      for (const flight of flights) openFloorOver(work.scene, work.scene.add(flight), top);
    },
  };
}
