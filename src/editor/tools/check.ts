import { checkPlacement, compareModes, describeThing, Pathfinder } from 'dimetric';
import type { Hit, Overlay, Point3, Rect } from 'dimetric';
import { addressOf, cellsIn, landAt, middleOf, rangeUnder } from '../grid.js';
import { INK } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { NO_LAND } from './aim.js';
import { figureOptions } from './figure.js';
import type { Mode, Tool } from './tool.js';
import { walkMode } from './walk.js';

/** How far round the start the floors are looked at, in cells. */
const SURVEYED = 96;
/** More than any way across the largest level costs. */
const ANY_COST = 1e9;
const MOST_FAULTS = 12;

/** The floors round a start that have room for a figure, and that it cannot get to. */
export function unreachableFrom(work: Workspace, start: Hit): Point3[] {
  const { scene } = work;
  const [, , height] = figureOptions(work).size as readonly [number, number, number];
  const range = new Pathfinder(scene).range(start, ANY_COST, { height, opensDoors: true });
  work.need(range.length > 0, 'Nobody can stand there.');
  const { x, y } = start.point;
  const area = { x0: x - SURVEYED, y0: y - SURVEYED, x1: x + SURVEYED, y1: y + SURVEYED };
  const floors: Point3[] = [];
  for (const cell of cellsIn(rangeUnder(area))) {
    const z = landAt(scene, middleOf(cell));
    if (z !== null) floors.push({ ...cell, z });
  }
  for (const entity of scene.entitiesIn(area)) {
    if (!entity.walkable || entity.ramp || entity.transient) continue;
    const box = entity.getBox();
    floors.push(...cellsIn(rangeUnder(box)).map((cell) => ({ ...cell, z: box.z1 })));
  }
  const found = new Map<string, Point3>();
  for (const floor of floors) {
    const [column, row] = addressOf(scene, floor);
    const cell = { x: column, y: row, z: floor.z };
    if (range.pathTo(cell)) continue;
    const { reason, position } = checkPlacement(scene, { ...middleOf(floor), z: floor.z }, [
      0.5,
      0.5,
      height,
    ]);
    // Under stairs, the floor that is asked about is the stairs.
    const hasRoom =
      (reason === null || reason === 'uneven') && Math.abs(position[2] - floor.z) < 0.25;
    if (hasRoom) found.set(`${column},${row},${Math.round(floor.z)}`, cell);
  }
  return [...found.values()];
}

export function checkTool(work: Workspace): Tool {
  let marked: Overlay | null = null;
  const unmark = (): void => {
    marked?.remove();
    marked = null;
  };
  const reach: Mode = {
    id: 'reach',
    hint: 'Click where the player starts. Floors that cannot be reached from there turn red.',
    press({ viewport }) {
      const start = work.need(work.view.pick(viewport, { only: 'floors' }), NO_LAND);
      const cells = unreachableFrom(work, start);
      unmark();
      marked = work.overlays.cells(cells, { color: `${INK.bad}a0`, onTop: true });
      const count = `${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}`;
      work.messages.tell(
        cells.length > 0 ? `${count} cannot be reached.` : 'Every floor can be reached.',
      );
    },
    leave: unmark,
  };

  /** In screen space, at the turn that they were found in. */
  let faults: { rect: Rect; text: string; turn: number }[] = [];
  const findFaults = async (): Promise<void> => {
    const { view, scene, messages } = work;
    await messages.busy('Comparing with the exact picture…');
    try {
      const { turn, mode, camera } = view;
      const framing = {
        view: camera.getView(),
        zoom: Math.min(1, camera.zoom),
        turn,
        parallax: true,
      };
      const {
        pairs,
        zoom,
        view: shown,
      } = compareModes(scene, { mode, against: 'reference', ...framing });
      faults = pairs.slice(0, MOST_FAULTS).map(({ bounds, front, back }) => {
        const corner = { x: shown.x + bounds.x / zoom, y: shown.y + bounds.y / zoom };
        const rect = { ...corner, width: bounds.width / zoom, height: bounds.height / zoom };
        return { rect, turn, text: `${describeThing(front)} over ${describeThing(back)}` };
      });
      const count = `${pairs.length} ${pairs.length === 1 ? 'pair' : 'pairs'}`;
      messages.tell(
        pairs.length > 0
          ? `${count} drawn in the wrong order.`
          : 'All in view is drawn in the right order.',
      );
    } catch (error) {
      messages.warn((error as Error).message);
    }
    await messages.busy(null);
  };
  const order: Mode = {
    id: 'order',
    hint: 'Compares what is in view with the exact picture, and frames what is drawn in the wrong order.',
    enter: () => void findFaults(),
    leave: () => void (faults = []),
    actions: () => [{ label: 'Compare again', run: () => void findFaults() }],
    draw(sketch) {
      const { camera } = work.view;
      for (const { rect, text } of faults.filter(({ turn }) => turn === camera.turn)) {
        const { x, y } = camera.screenToViewport(rect);
        const [width, height] = [rect.width * camera.zoom + 8, rect.height * camera.zoom + 8];
        sketch.rect({ x: x - 4, y: y - 4, width, height }, INK.bad);
        sketch.label(text, { x: x - 18, y: y + height - 14 });
      }
    },
  };

  return { id: 'check', key: 'C', modes: [walkMode(work), reach, order] };
}
