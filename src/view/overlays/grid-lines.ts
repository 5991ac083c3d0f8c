import type { Point2, Rect } from '../../math/shapes.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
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
  private terrainCells = 0;

  constructor(scene: Scene, overlay: Overlay) {
    this.scene = scene;
    this.overlay = overlay;
  }

  update(camera: IsoCamera): void {
    const { x, y, width, height } = camera.getView(this.view);
    const { covered, scene } = this;
    const acrossHeld = x >= covered.x && x + width <= covered.x + covered.width;
    const downHeld = y >= covered.y && y + height <= covered.y + covered.height;
    const isFit = acrossHeld && downHeld && covered.width < 2 * width;
    if (isFit && this.terrainCells === scene.terrain.heights.count) return;
    this.terrainCells = scene.terrain.heights.count;
    const grown = 1 + 2 * MARGIN;
    const [left, top] = [x - MARGIN * width, y - MARGIN * height];
    this.covered = { x: left, y: top, width: grown * width, height: grown * height };
    this.overlay.set(this.cellsCovered());
  }

  private cellsCovered(): Point2[] {
    const { scene, covered } = this;
    const { projection, changes } = scene;
    const range = projection.cellRange(covered, { min: changes.minZ, max: changes.maxZ });
    const count = (range.maxX - range.minX + 1) * (range.maxY - range.minY + 1);
    const cells: Point2[] = [];
    if (count > MOST_CELLS) return cells;
    projection.walkBackToFront(range, (x, y) => {
      if (groundAt(scene, projection.gridX(x, y), projection.gridY(x, y))) cells.push({ x, y });
    });
    return cells;
  }
}
