import { addLine, addSceneText, type Position } from 'dimetric';
import { areaOf, cellAt, keyOf, outlineOf, rangeBetween } from '../grid.js';
import { INK, type Sketch } from '../sketch.js';
import { pointOf } from '../things.js';
import type { Workspace } from '../workspace.js';
import { NO_LAND, surfaceUnder } from './aim.js';
import { drawThings, markPoint } from './handles.js';
import { hasMoved, type Mode, type Pointer, type Tool } from './tool.js';

export function marksTool(work: Workspace): Tool {
  const aim = (pointer: Pointer): Position => work.need(markPoint(work, pointer), NO_LAND);
  const hover = (pointer: Pointer | null): unknown => pointer && aim(pointer);
  const drawDot = (sketch: Sketch, pointer: Pointer | null): void => {
    drawThings(work, sketch, [...work.selection], INK.chosen);
    const point = pointer && markPoint(work, pointer);
    if (point) sketch.knob(sketch.at(pointOf(work.scene, point)), INK.chosen);
  };

  /** The points of the line that is being drawn. */
  let points: Position[] = [];
  const addPoint = (point: Position): void => {
    if (point.join() === points.at(-1)?.join()) return finish();
    points.push(point);
    work.changed();
  };
  const finish = (): void => {
    const drawn = points;
    points = [];
    const look = { color: '#ffffff', lit: false, join: 'round', cap: 'round' } as const;
    if (drawn.length > 1) work.select([addLine(work.scene, { points: drawn, ...look })]);
    work.changed();
  };
  const drawPoints = (sketch: Sketch, pointer: Pointer | null): void => {
    const next = pointer && markPoint(work, pointer);
    const all = [...points, ...(next ? [next] : [])].map((point) => pointOf(work.scene, point));
    sketch.line(all, INK.plain);
    drawDot(sketch, pointer);
  };
  const line: Mode = {
    id: 'line',
    hint: 'Click each point, and the last one twice. Or drag a straight line.',
    hover,
    draw: drawPoints,
    actions: () =>
      points.length > 1 ? [{ label: 'Finish', key: 'Enter', run: () => work.edit(finish) }] : [],
    key(key, isDown) {
      if (!isDown || points.length === 0 || !['Enter', 'Escape'].includes(key)) return false;
      if (key === 'Escape') points = [];
      return work.edit(finish);
    },
    leave: () => void work.edit(finish),
    press(start) {
      addPoint(aim(start));
      return {
        draw: drawPoints,
        end(pointer) {
          if (points.length !== 1 || !hasMoved(start, pointer)) return;
          points.push(aim(pointer));
          finish();
        },
      };
    },
  };

  const zone: Mode = {
    id: 'zone',
    hint: 'Drag from corner to corner. Select a zone to move its corners.',
    hover,
    draw(sketch, pointer) {
      drawThings(work, sketch, [...work.selection], INK.chosen);
      const spot = pointer && surfaceUnder(work, pointer.viewport);
      if (spot) sketch.cells([spot.cell], INK.plain, spot.hit.entity ? spot.z : undefined);
    },
    press(start) {
      const from = work.need(surfaceUnder(work, start.viewport), NO_LAND);
      const cornersTo = (to: { x: number; y: number }): Position[] =>
        outlineOf(areaOf(rangeBetween(from.cell, to)))
          .slice(1)
          .map(([x, y]) => (from.hit.kind === 'terrain' ? [x, y] : [x, y, from.z]));
      const look = { color: '#ffd166', fill: '#ffd16640', width: 0.06, lit: false };
      const made = addLine(work.scene, { points: cornersTo(from.cell), closed: true, ...look });
      let shown = keyOf(from.cell);
      return {
        move(pointer) {
          const to = cellAt(pointer.at(from.z));
          if (shown !== keyOf(to)) made.points = cornersTo(to);
          shown = keyOf(to);
        },
        end: () => work.select([made]),
      };
    },
  };

  const text: Mode = {
    id: 'text',
    hint: 'Click where the words go, and type them.',
    hover,
    draw: drawDot,
    press(pointer) {
      const look = { height: 0.8, font: 'bold sans-serif', outline: '#10141c', lit: false };
      const made = addSceneText(work.scene, { text: 'Text', position: aim(pointer), ...look });
      return {
        end() {
          work.wantedField = 'text';
          work.select([made]);
        },
      };
    },
  };

  return { id: 'marks', key: 'M', modes: [line, zone, text] };
}
