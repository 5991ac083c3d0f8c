import { includeCell, noCells } from '../../math/cell-range.js';
import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import type { Point2, Rect } from '../../math/shapes.js';
import { opposite } from '../../math/turn.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import { turnedCell } from '../turned-cell.js';
import { groundAt } from './ground.js';
import type { Overlay } from './overlay.js';

/** With more cells in view, lines would be a blur, so none is drawn. */
const MOST_CELLS = 40_000;
const MARGIN = 0.25;

/** Keeps an overlay's cells to those with a floor near the view, so a map's size does not matter. */
export class GridLines {
  readonly overlay: Overlay;
  private readonly scene: Scene;
  private readonly view: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private covered: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private turn = 0;
  private readonly changes: ChangeReader;
  /** The grid cells that were looked at, and whether each had a floor. */
  private readonly looked = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  private readonly floors = new Map<string, boolean>();

  constructor(scene: Scene, overlay: Overlay) {
    this.scene = scene;
    this.overlay = overlay;
    this.changes = new ChangeReader(scene.changes, SOLID);
  }

  update(camera: IsoCamera): void {
    const { x, y, width, height } = camera.getView(this.view);
    const { covered } = this;
    const acrossHeld = x >= covered.x && x + width <= covered.x + covered.width;
    const downHeld = y >= covered.y && y + height <= covered.y + covered.height;
    const isFit = acrossHeld && downHeld && covered.width < 2 * width && camera.turn === this.turn;
    if (isFit && !this.hasFloorComeOrGone()) return;
    this.changes.skip();
    this.turn = camera.turn;
    const grown = 1 + 2 * MARGIN;
    const [left, top] = [x - MARGIN * width, y - MARGIN * height];
    this.covered = { x: left, y: top, width: grown * width, height: grown * height };
    this.overlay.set(this.cellsCovered());
  }

  /** The overlay itself follows floors that only rise or sink. */
  private hasFloorComeOrGone(): boolean {
    const { changes, looked } = this;
    while (changes.next()) {
      const [minX, maxX] = [
        Math.max(changes.minX, looked.minX),
        Math.min(changes.maxX, looked.maxX),
      ];
      const [minY, maxY] = [
        Math.max(changes.minY, looked.minY),
        Math.min(changes.maxY, looked.maxY),
      ];
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX; x <= maxX; x++) {
          const hadFloor = this.floors.get(`${x},${y}`);
          if (hadFloor === !groundAt(this.scene, x, y)) return true;
        }
      }
    }
    return false;
  }

  private cellsCovered(): Point2[] {
    const { scene, covered, floors, looked } = this;
    const { projection, index, terrain } = scene;
    const max = Math.max(index.maxZ, terrain.maxHeight);
    const range = projection.cellRange(covered, { min: index.minZ, max });
    const count = (range.maxX - range.minX + 1) * (range.maxY - range.minY + 1);
    const cells: Point2[] = [];
    floors.clear();
    Object.assign(looked, noCells());
    if (count > MOST_CELLS) return cells;
    projection.walkBackToFront(range, (column, row) => {
      const cell = turnedCell(projection, opposite(this.turn), { x: column, y: row });
      const { x, y } = projection.cellToGrid(cell);
      const hasFloor = groundAt(scene, x, y) !== null;
      if (hasFloor) cells.push(cell);
      floors.set(`${x},${y}`, hasFloor);
      includeCell(looked, x, y);
    });
    return cells;
  }
}
