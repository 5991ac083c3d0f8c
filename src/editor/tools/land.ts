import type { Point2, TerrainPatch } from 'dimetric';
import { addressOf, beside, brushAt, cornersOf, SIDES, sweep } from '../grid.js';
import type { Cell, Side } from '../grid.js';
import { INK } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { landUnder, NO_LAND, type Spot } from './aim.js';
import { Earthwork, waterOf } from './earthwork.js';
import type { Mode, Pointer, Stroke, Tool } from './tool.js';

/** How far below its bank the water lies. */
const FREEBOARD = 0.4;

export function landTool(work: Workspace): Tool {
  const earthwork = (): Earthwork => new Earthwork(work.scene, work.settings.slopes);
  const levelAt = ({ cell, z }: Spot): number => {
    const corners = cornersOf(work.scene, cell);
    return corners?.every((level) => level === corners[0]) ? corners[0] : Math.round(z);
  };

  /** A round brush. `begin` is given the level that was pressed, and gives what to do to each patch. */
  const brush = (
    id: string,
    hint: string,
    begin: (z: number) => (cells: Cell[]) => void,
  ): Mode => ({
    id,
    hint,
    options: id === 'erase' ? ['landSize'] : ['landSize', 'slopes'],
    hover: (pointer) => pointer && work.need(landUnder(work, pointer), NO_LAND),
    draw(sketch, pointer) {
      const spot = pointer && landUnder(work, pointer);
      if (!spot) return;
      const cells = brushAt(spot, work.settings.landSize);
      sketch.cells(cells.filter(isLand), INK.plain);
    },
    press(start) {
      const spot = work.need(landUnder(work, start), NO_LAND);
      work.need(isLand(spot.cell), 'This ground is a layer of tiles. Add land under it first.');
      return drag(spot, spot.z, begin(levelAt(spot)));
    },
  });

  const isLand = (cell: Cell): boolean => cornersOf(work.scene, cell) !== null;

  /** The pointer stays on the level where it began, or the land would run from under it. */
  const drag = (from: Point2, z: number, apply: (cells: Cell[]) => void): Stroke => {
    const size = work.settings.landSize;
    let last = from;
    apply(brushAt(from, size));
    return {
      move(pointer: Pointer): void {
        const [before, to] = [last, pointer.at(z)];
        if (Math.hypot(to.x - before.x, to.y - before.y) < 0.5) return;
        last = to;
        apply(sweep(before, to, size));
      },
      draw: (sketch) => sketch.cells(brushAt(last, size), INK.plain, undefined, z),
    };
  };

  const raise = brush('raise', 'Drag to raise the land. Go over it again for a hill.', (z) => {
    return (cells) =>
      earthwork()
        .level(cells, z + 1, (corner) => corner < z + 1)
        .finish();
  });
  const lower = brush('lower', 'Drag to lower the land.', (z) => {
    work.need(z > 0, 'The land goes no lower than this.');
    const to = Math.max(0, z - 1);
    return (cells) =>
      earthwork()
        .level(cells, to, (corner) => corner > to)
        .finish();
  });
  const smooth = brush('smooth', 'Drag to soften cliffs and bumps.', () => {
    return (cells) => earthwork().smooth(cells).finish();
  });
  const level = brush('level', 'Drag to bring the land to the height where you began.', (z) => {
    return (cells) => earthwork().level(cells, z).finish();
  });
  const water = brush('water', 'Drag to dig a river or a lake. Raise the land to dry it.', (z) => {
    const surface = waterOf(work.scene)?.getBox().z1 ?? z - FREEBOARD;
    work.need(surface > 0, 'The land is too low to dig. Raise it first.');
    const bed = Math.max(0, Math.floor(surface - 0.5));
    return (cells) =>
      earthwork()
        .level(cells, bed, (corner) => corner > bed)
        .finish(surface);
  });
  const erase = brush('erase', 'Drag to cut the land away.', () => (cells) => {
    for (const cell of cells) work.scene.terrain.remove(...addressOf(work.scene, cell));
  });

  /** The ramp that a cell could have: toward the nearest of its edges that has a cliff above it. */
  const rampAt = (pointer: Pointer): { cell: Cell; patch: TerrainPatch; side: Side } => {
    const { scene } = work;
    const spot = work.need(landUnder(work, pointer), NO_LAND);
    const { cell } = spot;
    const { height, ramp } = scene.terrain.get(...addressOf(scene, cell));
    if (ramp) return { cell, side: ramp, patch: { ramp: null, rise: 1 } };
    const away = (side: Side): number => {
      const { x, y } = beside(cell, side);
      return Math.hypot(x + 0.5 - spot.x, y + 0.5 - spot.y);
    };
    const riseTo = (side: Side): number =>
      Math.min(...(cornersOf(scene, beside(cell, side)) ?? [0])) - (height ?? Infinity);
    const [side] = SIDES.filter((one) => riseTo(one) > 0).sort((a, b) => away(a) - away(b));
    work.need(side, 'A ramp needs a cliff to climb. Point at the foot of one.');
    return { cell, side, patch: { ramp: side, rise: riseTo(side) } };
  };
  let planned: Cell | null = null;
  const ramp: Mode = {
    id: 'ramp',
    hint: 'Click the foot of a cliff for a ramp up it, or a ramp to remove it.',
    hover(pointer) {
      planned = null;
      if (pointer) planned = rampAt(pointer).cell;
    },
    draw: (sketch) => planned && sketch.cells([planned], INK.plain),
    press(pointer) {
      const { cell, patch } = rampAt(pointer);
      const change = (): void => work.scene.terrain.set(...addressOf(work.scene, cell), patch);
      earthwork().change(cell, change).finish();
    },
  };

  /** New land is like that under the pointer, or else like some at the middle of the map. */
  const modelFor = (pointer: Pointer): TerrainPatch & { height: number } => {
    const { terrain } = work.scene;
    const { minX = 0, minY = 0, maxX = 0, maxY = 0 } = terrain.bounds() ?? {};
    const middle = { x: (minX + maxX) >> 1, y: (minY + maxY) >> 1 };
    const near = pointer.at(terrain.heightAt(middle.x, middle.y) ?? 0);
    const edge = {
      x: Math.min(maxX, Math.max(minX, Math.floor(near.x))),
      y: Math.min(maxY, Math.max(minY, Math.floor(near.y))),
    };
    const cells = [landUnder(work, pointer)?.hit.cell ?? edge, middle];
    const like = cells.map(({ x, y }) => terrain.get(x, y)).find(({ height }) => height !== null);
    const { height, tile, cliff, color } = like ?? { color: '#7d9a5c' };
    return { height: height ?? 0, tile, cliff, color };
  };
  const add: Mode = {
    id: 'add',
    hint: 'Drag past the edge, or over a hole, to add land.',
    options: ['landSize'],
    draw(sketch, pointer) {
      if (!pointer) return;
      const { height } = modelFor(pointer);
      sketch.cells(brushAt(pointer.at(height), work.settings.landSize), INK.plain, height);
    },
    press(start) {
      const { scene } = work;
      const model = modelFor(start);
      return drag(start.at(model.height), model.height, (cells) => {
        for (const cell of cells)
          if (!isLand(cell)) scene.terrain.set(...addressOf(scene, cell), model);
      });
    },
  };

  return { id: 'land', key: 'L', modes: [raise, lower, smooth, level, water, ramp, add, erase] };
}
