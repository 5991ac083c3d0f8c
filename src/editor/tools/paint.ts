import type { Point3, TileLayer } from 'dimetric';
import type { Brush } from '../art/catalog.js';
import { brushAt, cellAt, cellsIn, keyOf, rangeBetween, sweep, type Cell } from '../grid.js';
import { INK, type Sketch } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { landUnder, NO_LAND } from './aim.js';
import { MAX_PAINTED, Painter } from './painter.js';
import type { Mode, Pointer, Tool } from './tool.js';

/** The layer for what may not cover its cell, and so needs the land's own ground under it. */
const PATHS = 'Paths';
/** A larger shape is outlined while it is dragged, and painted on release. */
const MOST_PREVIEWED = 1024;

export function paintTool(work: Workspace): Tool {
  const chosenLayer = (): TileLayer | null => {
    const { layer } = work.settings;
    return layer?.type === 'tiles' ? (layer as TileLayer) : null;
  };
  const chosenBrush = (): Brush =>
    work.need(work.palette.get('ground'), 'There is no art to paint with. Drop some here.');

  const painterFor = (brush: Brush | null): Painter => {
    const { scene } = work;
    let layer = chosenLayer();
    work.need(layer?.visible ?? true, `The layer "${layer?.name}" is hidden.`);
    if (!layer && (brush?.id.startsWith('kit/patch/') || brush?.role === 'floor')) {
      layer = scene.getTileLayer(PATHS) ?? scene.addTileLayer({ name: PATHS, drape: true });
    }
    return new Painter(scene, layer);
  };

  const paint = (cells: Cell[], brush: Brush | null): void => {
    const paths = chosenLayer() ? undefined : work.scene.getTileLayer(PATHS);
    if (brush === null && paths) return new Painter(work.scene, paths).paint(cells, null);
    painterFor(brush).paint(cells, brush);
  };

  /** A layer with no land under it lies at level 0, or at its elevation. */
  const pointUnder = (pointer: Pointer): Point3 | null => {
    if (new Painter(work.scene, chosenLayer()).isDraped) return landUnder(work, pointer);
    const spot = chosenLayer()!.band === 'ground' ? landUnder(work, pointer) : null;
    return spot?.hit.kind === 'terrain' ? spot : pointer.at(0);
  };
  const aim = (pointer: Pointer): Point3 =>
    work.need(pointUnder(pointer), `${NO_LAND} Choose a layer, or add land.`);

  const common = {
    art: ['ground'],
    hover: (pointer: Pointer | null) => pointer && aim(pointer),
  } as const;
  const cursor = (size: () => number) => (sketch: Sketch, pointer: Pointer | null) => {
    const point = pointer && pointUnder(pointer);
    if (point) sketch.cells(brushAt(point, size()), INK.plain);
  };
  const wide = cursor(() => work.settings.paintSize);
  const narrow = cursor(() => 1);

  const freehand = (id: string, hint: string, brushOf: () => Brush | null): Mode => ({
    ...common,
    id,
    hint,
    options: ['paintSize', 'layer'],
    draw: wide,
    press(start) {
      const brush = brushOf();
      let last = aim(start);
      const move = (pointer: Pointer): void => {
        const to = pointUnder(pointer) ?? pointer.at(last.z);
        paint(sweep(last, to, work.settings.paintSize), brush);
        last = to;
      };
      move(start);
      return { move, draw: wide };
    },
  });

  const shape = (id: string, hint: string, cellsOf: (from: Cell, to: Cell) => Cell[]): Mode => ({
    ...common,
    id,
    hint,
    options: id === 'line' ? ['paintSize', 'layer'] : ['layer'],
    draw: id === 'line' ? wide : narrow,
    press(start) {
      const [brush, from] = [chosenBrush(), aim(start)];
      let [cells, shown] = [[] as Cell[], ''];
      const move = (pointer: Pointer): void => {
        const to = cellAt(pointUnder(pointer) ?? pointer.at(from.z));
        if (shown === keyOf(to)) return;
        const span = (Math.abs(to.x - from.x) + 1) * (Math.abs(to.y - from.y) + 1);
        work.need(id === 'line' || span <= MAX_PAINTED, `That is over ${MAX_PAINTED} cells.`);
        [cells, shown] = [cellsOf(cellAt(from), to), keyOf(to)];
        work.retry(() => cells.length <= MOST_PREVIEWED && paint(cells, brush));
      };
      move(start);
      return {
        move,
        end: () => cells.length > MOST_PREVIEWED && paint(cells, brush),
        draw(sketch, { viewport }) {
          const { minX, minY, maxX, maxY } = rangeBetween(cells[0], cells.at(-1)!);
          const [x1, y1, z] = [maxX + 1, maxY + 1, from.z];
          if (cells.length <= MOST_PREVIEWED) sketch.cells(cells, INK.plain);
          else sketch.boxes([{ x0: minX, y0: minY, z0: z, x1, y1, z1: z }], INK.plain);
          sketch.label(`${x1 - minX} × ${y1 - minY}`, viewport);
        },
      };
    },
  });

  /** The brush that paints a tile. Of those that could, a terrain comes first. */
  const brushOfTile = (tile: number | null): Brush | undefined => {
    const { image, joins } = (tile !== null && work.scene.tiles.get(tile)) || {};
    const isIt = (brush: Brush): boolean =>
      brush.joins
        ? Object.values(joins?.[brush.joins.set] ?? {}).includes(brush.joins.terrain)
        : brush.image === image || brush.tiles.includes(image ?? '');
    return image ? work.palette.brushes.find(isIt) : undefined;
  };

  const fill: Mode = {
    ...common,
    id: 'fill',
    hint: 'Click to paint all the ground that is joined and alike.',
    options: ['layer'],
    draw: narrow,
    press(pointer) {
      const [brush, start] = [chosenBrush(), cellAt(aim(pointer))];
      const painter = painterFor(brush);
      const families = new Map<number | null, unknown>();
      const familyOf = (tile: number | null): unknown => {
        if (!families.has(tile)) families.set(tile, brushOfTile(tile) ?? tile);
        return families.get(tile);
      };
      painter.paint(painter.region(start, familyOf), brush);
    },
  };

  const pick: Mode = {
    id: 'pick',
    hint: 'Click some ground to paint with it.',
    art: ['ground'],
    draw: narrow,
    press({ viewport }) {
      const hit = work.view.pick(viewport, { filter: ({ tile }) => tile !== null });
      const brush = work.need(brushOfTile(hit?.tile ?? null), 'There is no tile here.');
      work.palette.choose('ground', brush.id);
      work.set({ layer: hit!.layer?.name === PATHS ? null : hit!.layer });
      work.messages.tell(`Painting with ${brush.label}.`);
    },
  };

  const middle = ({ x, y }: Cell): Cell => ({ x: x + 0.5, y: y + 0.5 });
  return {
    id: 'paint',
    key: 'B',
    modes: [
      freehand('brush', 'Drag to paint. Paths join by themselves.', chosenBrush),
      shape('line', 'Drag from one end to the other.', (from, to) =>
        sweep(middle(from), middle(to), work.settings.paintSize),
      ),
      shape('rectangle', 'Drag from corner to corner.', (a, b) => cellsIn(rangeBetween(a, b))),
      fill,
      freehand('erase', 'Drag to erase paths, or the tiles of the chosen layer.', () => null),
      pick,
    ],
  };
}
