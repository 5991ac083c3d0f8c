import type { DataTexture } from 'three';
import type { Fog } from '../../light/fog.js';
import type { Projection } from '../../math/projection.js';
import { opposite, turnedCellX, turnedCellY } from '../../math/turn.js';
import type { Axis } from '../../shading/bins.js';
import type { LightField } from '../../shading/light-field.js';
import { Paint } from '../../shading/paint.js';
import type { Origin } from '../gpu/origin.js';

const outside = new Paint();

/** Fills the vectors that shaders/light/terms.glsl names. */
export class Terms {
  readonly uniform = { value: new Float32Array(4 * 12) };
  private readonly origin: Origin;

  constructor(origin: Origin) {
    this.origin = origin;
  }

  setLight({ ambient, sun, lampBins, space }: LightField): void {
    this.set(0, ambient.red, ambient.green, ambient.blue, sun.bins.side);
    this.set(1, sun.red, sun.green, sun.blue, lampBins.side);
    this.set(2, sun.x, sun.y, sun.z, sun.softness);
    this.setAxis(3, sun.bins.across);
    this.setAxis(4, sun.bins.down);
    this.setAxis(5, lampBins.across);
    this.setAxis(6, lampBins.down);
    this.set(7, space.sin, space.cos, space.pixelsAcross, space.pixelsUp);
  }

  setSizes(sun: DataTexture, lamps: DataTexture, { image }: DataTexture): void {
    this.set(11, 1 / sun.image.height, 1 / lamps.image.height, 1 / image.width, 1 / image.height);
  }

  setFog({ cells, outsideRgba }: Fog, { stagger }: Projection, turn: number): void {
    // As `gridToCell`: along its axis a staggered map counts lines, and across it every other one.
    const even = stagger?.index === 'even' ? 0.5 : 0;
    // An empty fog has no cell that the shader could land on.
    const x = cells.width === 0 ? 1e9 : cells.x;
    const lastColumn = Math.max(cells.width - 1, 0);
    const lastRow = Math.max(cells.height - 1, 0);
    if (stagger === null) {
      this.setCellLine(8, turn, 1, 0, -x, lastColumn);
      this.setCellLine(9, turn, 0, 1, -cells.y, lastRow);
    } else if (stagger.axis === 'y') {
      this.setCellLine(8, turn, 0.5, -0.5, even - x, lastColumn);
      this.setCellLine(9, turn, 1, 1, -cells.y, lastRow);
    } else {
      this.setCellLine(8, turn, 1, -1, -x, lastColumn);
      this.setCellLine(9, turn, 0.5, 0.5, even - cells.y, lastRow);
    }
    const { red, green, blue, alpha } = outside.setRgba(outsideRgba);
    this.set(10, red, green, blue, alpha);
  }

  /** Restates a·x + b·y + c of a cell of the scene's grid for one of the view's, from the origin. */
  private setCellLine(
    term: number,
    turn: number,
    a: number,
    b: number,
    c: number,
    last: number,
  ): void {
    const back = opposite(turn);
    const { x, y } = this.origin;
    const at = a * turnedCellX(back, x, y) + b * turnedCellY(back, x, y);
    const alongX = a * turnedCellX(back, x + 1, y) + b * turnedCellY(back, x + 1, y);
    const alongY = a * turnedCellX(back, x, y + 1) + b * turnedCellY(back, x, y + 1);
    this.set(term, alongX - at, alongY - at, at + c, last);
  }

  private setAxis(term: number, axis: Axis): void {
    this.set(term, axis.x, axis.y, axis.z, axis.at(this.origin.x, this.origin.y, 0));
  }

  private set(term: number, a: number, b: number, c: number, d: number): void {
    const { value } = this.uniform;
    value[4 * term] = a;
    value[4 * term + 1] = b;
    value[4 * term + 2] = c;
    value[4 * term + 3] = d;
  }
}
