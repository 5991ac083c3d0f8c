import { TILE_WIDTH } from '../page/atlas.js';
import type { Setting } from '../page/measure.js';
import { screenX, screenY, type Edges } from '../page/workload.js';
import { forCellsNear, type Level } from './level.js';
import { SpriteList } from './sprite-list.js';

/** The side of a page in pixels. Small pages are quick to fill, and large ones need few draw calls. */
export function pageSizeOf({ hasGpu }: Setting): number {
  return hasGpu ? 2048 : 256;
}

/** A square of baked ground, which is drawn without blending. */
export interface Page {
  /** Draws sprites into it: over black if `afresh`, and else over what it holds. */
  paint(sprites: SpriteList, area: Edges, afresh: boolean): void;
  /** Puts its corner on a point of the canvas. */
  place(x: number, y: number, scale: number, visible: boolean): void;
}

/** Gives a step that bakes the pages which come into view, and stamps edited tiles on the rest. */
export function bakeGround(level: Level, setting: Setting, makePage: () => Page): () => void {
  const { workload } = setting;
  const { view, leastZoom, edits, width, height } = workload;
  const pageSize = pageSizeOf(setting);
  const side = pageSize / leastZoom;
  const [columns, rows] = [width, height].map((pixels) => Math.ceil(pixels / pageSize) + 1);
  const slots = Array.from({ length: columns * rows }, () => ({
    page: makePage(),
    area: { left: NaN, top: NaN, right: NaN, bottom: NaN },
    sprites: new SpriteList(),
  }));
  const slotAt = (column: number, row: number) =>
    slots[(((row % rows) + rows) % rows) * columns + (((column % columns) + columns) % columns)];

  function edit(x: number, y: number, kind: number): void {
    level.setGround!(x, y, kind);
    const [middle, top] = [screenX(x, y), screenY(x, y)];
    const lastColumn = Math.floor((middle + TILE_WIDTH / 2) / side);
    for (let row = Math.floor(top / side); row * side < screenY(x + 1, y + 1); row++) {
      for (
        let column = Math.floor((middle - TILE_WIDTH / 2) / side);
        column <= lastColumn;
        column++
      ) {
        const { area, sprites } = slotAt(column, row);
        if (area.left === column * side && area.top === row * side)
          level.addGround(x, y, area, sprites);
      }
    }
  }

  function show(column: number, row: number): void {
    const { page, area, sprites } = slotAt(column, row);
    const [left, top] = [column * side, row * side];
    const visible = left < view.right && top < view.bottom;
    const { zoom } = workload;
    const [x, y] = [(left - view.left) * zoom, (top - view.top) * zoom];
    if (zoom === leastZoom) page.place(Math.round(x), Math.round(y), 1, visible);
    else page.place(x, y, zoom / leastZoom, visible);
    const afresh = visible && (area.left !== left || area.top !== top);
    if (afresh) {
      Object.assign(area, { left, top, right: left + side, bottom: top + side });
      sprites.count = 0;
      forCellsNear(area, level.reach, workload.scene.size, (x, y) =>
        level.addGround(x, y, area, sprites),
      );
    }
    // A page out of view is baked again when it comes back, which is less work than keeping it true.
    if (!visible && sprites.count > 0) area.left = NaN;
    else if (afresh || sprites.count > 0) page.paint(sprites, area, afresh);
    sprites.count = 0;
  }

  return () => {
    for (let i = 0; i < edits.length; i += 3) edit(edits[i], edits[i + 1], edits[i + 2]);
    const [firstColumn, firstRow] = [Math.floor(view.left / side), Math.floor(view.top / side)];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) show(firstColumn + column, firstRow + row);
    }
  };
}
