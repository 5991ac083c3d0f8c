import { Motion, Pathfinder, type Entity, type Mover, type Path } from 'dimetric';
import { hasKit, KIT } from '../art/kit.js';
import { grown, middleOf } from '../grid.js';
import { INK } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { NO_LAND } from './aim.js';
import { figureOptions } from './figure.js';
import type { Mode, Pointer } from './tool.js';

const ARROWS: Record<string, readonly [number, number] | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};
/** How near a figure comes before a door opens, in cells. */
const DOOR_REACH = 0.9;

/** A figure in the level. Nothing that it does is an edit. */
class Walk {
  readonly figure: Entity;
  readonly mover: Mover;
  private readonly paths: Pathfinder;
  private readonly opened = new Set<Entity>();
  private readonly stopFrames: () => void;

  constructor(
    private readonly work: Workspace,
    position: readonly [number, number, number],
  ) {
    const { scene, view, level } = work;
    work.showStorey(null);
    this.figure = scene.add({ ...figureOptions(work), position });
    this.paths = new Pathfinder(scene, { opensDoors: true });
    const motion = new Motion(scene);
    this.mover = motion.addMover(this.figure, {
      view,
      ...(hasKit(scene) && { images: KIT.figure }),
    });

    work.runClock(true);
    this.stopFrames = view.on('frame', ({ delta }) => {
      if (work.storey === null && scene.cutaway?.follow !== this.figure) {
        level.lookThrough({ follow: this.figure, nearWalls: 0.5 });
      }
      this.openDoors();
      motion.update(delta);
    });
  }

  goTo({ viewport }: Pointer): void {
    const { work, figure } = this;
    const floors = work.view.pickAll(viewport, { only: 'floors' });
    work.need(floors.length > 0, NO_LAND);

    // A click on a flat roof is meant for what is under it.
    let path: Path | null = null;
    for (const floor of floors) {
      path = this.paths.findPath(figure, floor);
      if (path || floor.entity?.structure !== 'floor' || !this.isOverFloor(floor.entity)) break;
    }
    void this.mover.follow(work.need(path, 'There is no way there.'));
  }

  shutDoors(): void {
    for (const door of this.opened) door.open = false;
    this.opened.clear();
  }

  end(): void {
    const { scene, view, level } = this.work;
    this.stopFrames();
    view.rig.stop();
    this.shutDoors();
    if (this.work.storey === null) level.lookThrough(null);
    scene.remove(this.figure);
    this.work.runClock(false);
  }

  private isOverFloor(floor: Entity): boolean {
    const { x, y, z } = floor;
    const below = {
      x0: x,
      y0: y,
      x1: x + 0.1,
      y1: y + 0.1,
      z0: z - 2 * this.work.palette.storey,
      z1: z - 1,
    };
    return this.work.scene.entitiesIn(below).some(({ structure }) => structure === 'floor');
  }

  /** A mover could open them itself, but would not say which, and they must be shut again. */
  private openDoors(): void {
    const near = this.work.scene.entitiesIn(grown(this.figure.getBox(), DOOR_REACH, -0.25));
    for (const door of this.opened) if (!near.includes(door)) door.open = !this.opened.delete(door);
    for (const door of near) {
      if (door.structure !== 'door' || door.open || door.locked) continue;
      door.open = true;
      this.opened.add(door);
    }
  }
}

export function walkMode(work: Workspace): Mode {
  let walk: Walk | null = null;
  const held = new Set<string>();
  const stop = (): void => {
    walk?.end();
    walk = null;
    held.clear();
    work.changed();
  };
  const floorUnder = (pointer: Pointer | null): ReturnType<typeof work.view.pick> =>
    pointer && work.view.pick(pointer.viewport, { only: 'floors' });

  return {
    id: 'walk',
    get hint() {
      return walk
        ? 'Click where to go, or steer with the arrows. Doors open, and roofs lift.'
        : 'Click where the figure starts.';
    },
    actions: () => (walk ? [{ label: 'Start again', key: 'Escape', run: stop }] : []),
    draw(sketch, pointer) {
      const hit = floorUnder(pointer);
      if (!hit) return;
      const cell = work.scene.projection.cellToGrid(hit.cell);
      sketch.cells([cell], INK.plain, hit.kind === 'terrain' ? undefined : hit.point.z);
    },
    press(pointer) {
      if (walk) return walk.goTo(pointer);
      const { cell, point } = work.need(floorUnder(pointer), NO_LAND);
      const isBlocked = !pointer.hit?.entity && work.scene.terrain.get(cell.x, cell.y).blocked;
      work.need(!isBlocked, 'Nobody can stand there.');
      const { x, y } = middleOf(work.scene.projection.cellToGrid(cell));
      walk = new Walk(work, [x, y, point.z]);
      work.changed();
    },
    key(key, isDown) {
      if (!walk || !(ARROWS[key] || key === 'Escape')) return false;
      if (key === 'Escape') stop();
      else {
        if (isDown) held.add(key);
        else held.delete(key);
        const sum = (axis: number): number =>
          [...held].reduce((all, one) => all + ARROWS[one]![axis], 0);
        walk.mover.steer(sum(0), sum(1));
        if (!work.view.rig.isFitted) work.view.rig.follow(walk.figure, { lag: 0.3 });
      }
      return true;
    },
    beforeCommit: () => walk?.shutDoors(),
    leave: stop,
  };
}
