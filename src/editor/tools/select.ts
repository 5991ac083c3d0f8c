import type { Entity } from 'dimetric';
import { snapTo, turned } from '../grid.js';
import { deleteSelection, duplicateSelection, isBuilt, moveSelection } from '../selection.js';
import { moveThings, turnSelection } from '../selection.js';
import { INK } from '../sketch.js';
import { boxOf, isEntity, rootsOf, thingOf, type Thing } from '../things.js';
import type { Workspace } from '../workspace.js';
import { surfaceUnder } from './aim.js';
import { buildingOf } from './build/building.js';
import { drawLamps, drawThings, lampsIn, lampUnder, selectionHandles } from './handles.js';
import { standOn } from './place.js';
import { hasMoved, rectBetween } from './tool.js';
import type { Action, Pointer, Stroke, Tool } from './tool.js';

const DOUBLE_CLICK_MS = 400;
/** Each arrow moves along the grid, the way that is an eighth of a turn clockwise from it on the screen. */
const NUDGES: Record<string, { x: number; y: number } | undefined> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};

/** Drags the selection, which was taken hold of on level `z`. */
export function dragSelection(work: Workspace, start: Pointer, z: number): Stroke {
  const things = rootsOf(work.selection);
  const [first] = things;
  const lone = things.length === 1 && isEntity(first) && !isBuilt(first) ? first : null;
  const move =
    lone && isResting(work, lone) ? carry(work, start, lone) : slide(work, start, things, z);
  let isDragging = false;
  return {
    move(pointer) {
      isDragging ||= hasMoved(start, pointer);
      if (isDragging) move(pointer);
    },
  };
}

function isResting(work: Workspace, entity: Entity): boolean {
  const feet = work.view.camera.gridToViewport(entity);
  return Math.abs((surfaceUnder(work, feet, [entity])?.z ?? NaN) - entity.z) < 0.2;
}

/** Its feet go where a new one's would, so it climbs hills and stacks. */
function carry(work: Workspace, start: Pointer, entity: Entity): (pointer: Pointer) => void {
  const feet = work.view.camera.gridToViewport(entity);
  const { x0, y0, x1, y1 } = entity.getBox();
  return ({ viewport }) => {
    const x = feet.x + viewport.x - start.viewport.x;
    const spot = surfaceUnder(work, { x, y: feet.y + viewport.y - start.viewport.y }, [entity]);
    if (spot) entity.position = standOn(work, spot, [x1 - x0, y1 - y0]);
  };
}

function slide(
  work: Workspace,
  start: Pointer,
  things: Thing[],
  z: number,
): (pointer: Pointer) => void {
  const from = start.at(z);
  const finest = things.some(isEntity) ? 1 : 0.25;
  const step = things.some(isBuilt) ? 1 : Math.min(finest, work.settings.snap);
  const done = { x: 0, y: 0 };
  return (pointer) => {
    const to = pointer.at(z);
    const [x, y] = [snapTo(to.x - from.x, step), snapTo(to.y - from.y, step)];
    if (x !== done.x || y !== done.y)
      moveThings(work, things, { x: x - done.x, y: y - done.y, z: 0 });
    Object.assign(done, { x, y });
  };
}

export function selectionActions(work: Workspace): Action[] {
  if (work.selection.size === 0) return [];
  return [
    { label: 'Turn', key: 'R', run: () => turnSelection(work) },
    { label: 'Duplicate', key: 'Mod+D', run: () => duplicateSelection(work) },
    { label: 'Delete', key: 'Delete', run: () => deleteSelection(work) },
  ];
}

export function selectionKey(
  work: Workspace,
  key: string,
  isDown: boolean,
  shift: boolean,
): boolean {
  if (!isDown || work.selection.size === 0) return false;
  const nudge = NUDGES[key];
  if (nudge) {
    const { x, y } = turned(nudge, -work.view.turn);
    const step = shift ? 0.125 : 1;
    moveSelection(work, { x: x * step, y: y * step, z: 0 });
  } else if (key === 'PageUp' || key === 'PageDown') {
    moveSelection(work, { x: 0, y: 0, z: (key === 'PageUp' ? 1 : -1) * (shift ? 0.25 : 1) });
  } else if (key === 'r') turnSelection(work);
  else return false;
  return true;
}

export function selectTool(work: Workspace): Tool {
  let lastClick = { thing: null as Thing | null, time: 0 };
  const under = (pointer: Pointer): Thing | null => {
    const lamp = lampUnder(work, pointer);
    return lamp && !lamp.parent ? lamp : thingOf(pointer.hit);
  };

  const marquee = (start: Pointer): Stroke => ({
    draw: (sketch, { viewport }) => sketch.rect(rectBetween(start.viewport, viewport), INK.chosen),
    end(pointer) {
      const kept = start.shift ? work.selection : [];
      if (!hasMoved(start, pointer)) {
        work.select(kept);
        if (work.selection.size === 0 && start.hit?.kind !== 'image') work.inspected = start.hit;
        return;
      }
      const rect = rectBetween(start.viewport, pointer.viewport);
      const hits = work.view.pickRect(rect, { only: 'entities' });
      const marks = [...work.scene.lines.values(), ...work.scene.texts.values()].filter((mark) => {
        const { x0, y0, z0 } = boxOf(work.scene, mark);
        const { x, y } = work.view.camera.gridToViewport([x0, y0, z0]);
        const isIn =
          x > rect.x && y > rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
        return isIn && mark.shown && !mark.transient;
      });
      const lamps = lampsIn(work, rect).filter(({ parent }) => !parent);
      work.select([...kept, ...hits.flatMap((hit) => thingOf(hit) ?? []), ...marks, ...lamps]);
    },
  });

  // Only this tool runs the clock, as what the others add would note the time.
  const play = (isOn: boolean): void => {
    work.runClock(isOn);
    work.changed();
  };

  /** A building, with all that is in it. */
  const wholeOf = (entity: Entity): Thing[] => {
    const { scene } = work;
    const all = new Set<Thing>(buildingOf(scene, entity));
    for (const floor of [...all] as Entity[]) {
      if (floor.structure !== 'floor') continue;
      const box = floor.getBox();
      const room = { ...box, z0: box.z1, z1: box.z1 + work.palette.storey };
      const isIn = ({ x, y, z }: { x: number; y: number; z: number }): boolean =>
        x >= room.x0 &&
        x <= room.x1 &&
        y >= room.y0 &&
        y <= room.y1 &&
        z > room.z0 - 0.5 &&
        z < room.z1;
      const inside = scene
        .entitiesIn(room)
        .filter(({ transient, pickable }) => pickable && !transient);
      for (const thing of [...inside, ...scene.lights.values()]) if (isIn(thing)) all.add(thing);
    }
    return [entity, ...all];
  };

  return {
    id: 'select',
    key: 'V',
    modes: [
      {
        id: 'select',
        hint: 'Click, or drag a rectangle. Shift adds. Double-click takes a whole building.',
        options: ['snap'],
        actions: () => [
          ...selectionActions(work),
          { label: 'Play', isOn: !work.view.paused, run: () => play(work.view.paused) },
        ],
        leave: () => play(false),
        handles: () => selectionHandles(work),
        key: (key, isDown, shift) => selectionKey(work, key, isDown, shift),
        draw(sketch, pointer) {
          const hovered = pointer && under(pointer);
          if (hovered && !work.selection.has(hovered))
            drawThings(work, sketch, [hovered], INK.plain);
          drawThings(work, sketch, [...work.selection], INK.chosen);
          const { cell, point, kind } = work.inspected ?? {};
          const z = kind === 'tile' ? point!.z : undefined;
          if (cell) sketch.cells([work.scene.projection.cellToGrid(cell)], INK.chosen, z);
          drawLamps(work, sketch, false);
        },
        press(start) {
          const thing = under(start);
          const time = performance.now();
          const isDouble = lastClick.thing === thing && time - lastClick.time < DOUBLE_CLICK_MS;
          lastClick = { thing, time };
          if (!thing) return marquee(start);
          const { selection } = work;
          if (start.shift) {
            const others = [...selection].filter((one) => one !== thing);
            return work.select(selection.has(thing) ? others : [...others, thing]);
          }
          if (isDouble && isEntity(thing)) work.select(wholeOf(thing));
          else if (!selection.has(thing)) work.select([thing]);
          const z = thingOf(start.hit) === thing ? start.hit!.point.z : boxOf(work.scene, thing).z0;
          return dragSelection(work, start, z);
        },
      },
    ],
  };
}
