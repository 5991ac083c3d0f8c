// How the selection and the lamps are shown, and the handles on them.
import type { Box, Entity, Light, Line, Position, Rect } from 'dimetric';
import { boxAround, centerOf, HAIR, landAt, snapTo } from '../grid.js';
import { moveThings } from '../selection.js';
import { INK, type Sketch } from '../sketch.js';
import { boxOf, isEntity, isLight, isLine, pointOf, rootsOf, type Thing } from '../things.js';
import type { Workspace } from '../workspace.js';
import { levelsBetween, surfaceUnder } from './aim.js';
import { isPiece } from './build/building.js';
import { GLYPHS, type Handle, type Pointer } from './tool.js';

/** A larger selection is shown by the box round it all. */
const MOST_OUTLINED = 300;
/** More lamps than this in view would hide the level. */
const MOST_LAMPS = 200;
const MOST_PIECES = 16;
const LAMP_PIXELS = 11;

const aroundSelection = ({ scene, selection }: Workspace): Box =>
  boxAround([...selection].map((thing) => boxOf(scene, thing)));

export function lampsIn(
  { scene, view, storey }: Workspace,
  { x, y, width, height }: Rect,
): Light[] {
  return [...scene.lights.values()].filter((light) => {
    const at = view.camera.gridToViewport(light);
    const isIn = at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height;
    return isIn && (light.shown || !light.visible) && light.z >= (storey ?? -Infinity);
  });
}

export function lampUnder(work: Workspace, { viewport: { x, y } }: Pointer): Light | undefined {
  const side = 2 * LAMP_PIXELS;
  return lampsIn(work, { x: x - LAMP_PIXELS, y: y - LAMP_PIXELS, width: side, height: side }).at(
    -1,
  );
}

/** With `isFull` each has a glyph, and else is a dot. */
export function drawLamps(work: Workspace, sketch: Sketch, isFull: boolean): void {
  const { width, height } = work.view.camera;
  for (const light of lampsIn(work, { x: 0, y: 0, width, height }).slice(0, MOST_LAMPS)) {
    const isChosen = work.selection.has(light);
    if (!isFull && !isChosen && light.parent) continue;
    sketch.knob(sketch.at(light), isChosen ? INK.chosen : INK.light, GLYPHS.lamp);
  }
}

export function drawThings(work: Workspace, sketch: Sketch, things: Thing[], color: string): void {
  const { scene } = work;
  if (things.length > MOST_OUTLINED) return sketch.boxes([aroundSelection(work)], color);
  const entities = things.filter(isEntity);
  const boxesOf = (some: Entity[]): Box[] => some.map((entity) => entity.getBox());
  const built = boxesOf(entities.filter(isPiece));
  // Each piece of a building would make a thicket of lines.
  sketch.boxes(built.length > MOST_PIECES ? [boxAround(built)] : built, color);
  sketch.boxes(boxesOf(entities.filter((entity) => !isPiece(entity))), color);
  for (const thing of things) {
    if (isLine(thing)) {
      const path = thing.path.map((point) => pointOf(scene, point));
      sketch.line(thing.closed ? [...path, ...path.slice(0, 1)] : path, color, true);
    } else if (!isEntity(thing) && !isLight(thing)) {
      sketch.knob(sketch.at(centerOf(boxOf(scene, thing))), color);
    }
  }
  // What is in the air says where it is over the land.
  const [only] = things;
  if (things.length !== 1 || !('parent' in only)) return;
  const [x, y, z] = only.position;
  const below = { x, y, z: landAt(scene, only) ?? z };
  if (z - below.z > HAIR) sketch.line([{ x, y, z }, below], color, true);
  if (isLight(only)) sketch.ring(only, only.radius, INK.light);
}

export function selectionHandles(work: Workspace): Handle[] {
  const [only] = work.selection;
  if (!only) return [];
  const own = work.selection.size > 1 ? [] : handlesOf(work, only);
  const box = aroundSelection(work);
  const lift: Handle = {
    at: { ...centerOf(box), z: box.z1 },
    above: 28,
    color: INK.plain,
    glyph: GLYPHS.lift,
    hint: 'Drag to lift it. Hold Alt for fine steps.',
    press(start) {
      const things = rootsOf(work.selection);
      let lifted = 0;
      return {
        move(pointer) {
          const z = levelsBetween(work, start, pointer, 0.25) - lifted;
          if (z !== 0) moveThings(work, things, { x: 0, y: 0, z });
          lifted += z;
        },
        draw: (sketch, { viewport }) => sketch.label(`${lifted > 0 ? '+' : ''}${lifted}`, viewport),
      };
    },
  };
  return [lift, ...own];
}

function handlesOf(work: Workspace, thing: Thing): Handle[] {
  if (isLine(thing)) return thing.points.length > 64 ? [] : pointHandles(work, thing);
  if (!isLight(thing)) return [];
  const { x, y, z, radius } = thing;
  const move = (pointer: Pointer): void => {
    const to = pointer.at(z);
    thing.radius = Math.min(64, Math.max(0.5, snapTo(Math.hypot(to.x - x, to.y - y), 0.25)));
  };
  const at = { x: x + radius * Math.SQRT1_2, y: y - radius * Math.SQRT1_2, z };
  return [
    { at, color: INK.light, hint: 'Drag to set how far it shines.', press: () => ({ move }) },
  ];
}

function pointHandles(work: Workspace, line: Line): Handle[] {
  return line.points.flatMap((point, index): Handle[] => {
    if (typeof point === 'string') return [];
    const move = (pointer: Pointer): void => {
      const moved = markPoint(work, pointer);
      if (moved) line.points = line.points.with(index, moved);
    };
    const at = pointOf(work.scene, point);
    return [{ at, color: INK.chosen, hint: 'Drag to move this point.', press: () => ({ move }) }];
  });
}

/** A point of a line or a text. On the land it has no level of its own, and so stays there as that changes. */
export function markPoint(work: Workspace, pointer: Pointer): Position | null {
  const spot = surfaceUnder(work, pointer.viewport);
  if (!spot) return null;
  const [x, y] = [spot.x, spot.y].map((at) => snapTo(at, Math.min(0.5, work.settings.snap)));
  return spot.hit.kind === 'terrain' ? [x, y] : [x, y, spot.z];
}
