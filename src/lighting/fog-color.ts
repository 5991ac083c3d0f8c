import type { Fog } from '../scene/light/fog.js';
import type { CellRange, Point2 } from '../math/shapes.js';
import { opposite, turnedCellX, turnedCellY } from '../math/turn.js';
import type { PieceSource } from '../geometry/pieces/piece-source.js';

const cell: Point2 = { x: 0, y: 0 };

/** The fog at a point: premultiplied, from 0 to 1. shaders/light/fog.glsl is its twin. */
export class FogColor {
  red = 0;
  green = 0;
  blue = 0;
  alpha = 0;
  private readonly fog: Fog;
  private readonly source: PieceSource;

  constructor(fog: Fog, source: PieceSource) {
    this.fog = fog;
    this.source = source;
  }

  /** `cells` are those that may own the point. */
  find(x: number, y: number, { minX, minY, maxX, maxY }: CellRange): this {
    this.red = this.green = this.blue = this.alpha = 0;
    if (!this.fog.smooth) {
      return this.add(clamp(Math.floor(x), minX, maxX), clamp(Math.floor(y), minY, maxY), 1);
    }
    const betweenX = clamp(x, minX, maxX + 1) - 0.5;
    const betweenY = clamp(y, minY, maxY + 1) - 0.5;
    const firstX = Math.floor(betweenX);
    const firstY = Math.floor(betweenY);
    const shareX = betweenX - firstX;
    const shareY = betweenY - firstY;
    this.add(firstX, firstY, (1 - shareX) * (1 - shareY));
    this.add(firstX + 1, firstY, shareX * (1 - shareY));
    this.add(firstX, firstY + 1, (1 - shareX) * shareY);
    return this.add(firstX + 1, firstY + 1, shareX * shareY);
  }

  private add(x: number, y: number, weight: number): this {
    const back = opposite(this.source.viewpoint.turn);
    cell.x = turnedCellX(back, x, y);
    cell.y = turnedCellY(back, x, y);
    this.source.scene.projection.gridToCell(cell, cell);
    const rgba = this.fog.rgbaAt(cell.x, cell.y);
    const alpha = (weight * (rgba & 255)) / 255;
    this.red += (alpha * (rgba >>> 24)) / 255;
    this.green += (alpha * ((rgba >>> 16) & 255)) / 255;
    this.blue += (alpha * ((rgba >>> 8) & 255)) / 255;
    this.alpha += alpha;
    return this;
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
