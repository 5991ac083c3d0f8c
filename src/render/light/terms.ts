import type { DataTexture } from 'three';
import type { Fog } from '../../scene/light/fog.js';
import type { Projection } from '../../math/projection.js';
import { opposite, turnedCellX, turnedCellY } from '../../math/turn.js';
import type { Axis } from '../../lighting/bins.js';
import type { LightField } from '../../lighting/light-field.js';
import { Paint } from '../../lighting/paint.js';
import type { Origin } from '../gpu/origin.js';
import type { Table } from './table.js';

/** The vectors, in their order. */
const [AMBIENT, SPACE, SIZES, FOG_ACROSS, FOG_DOWN, OUTSIDE, LAMP_ACROSS, LAMP_DOWN] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
const [SUN_COLOR, SUN_WAY, SUN_ACROSS, SUN_DOWN, MOVING] = [8, 9, 10, 11, 12];

const outside = new Paint();

/** Fills the vectors that shaders/light/terms.glsl names. */
export class Terms {
  readonly uniform = { value: new Float32Array(4 * 13) };
  private readonly origin: Origin;

  constructor(origin: Origin) {
    this.origin = origin;
  }

  setLight({ ambient, sun, lampBins, space }: LightField): void {
    this.set(AMBIENT, ambient.red, ambient.green, ambient.blue, lampBins.side);
    this.set(SUN_COLOR, sun.red, sun.green, sun.blue, sun.still.side);
    this.set(SUN_WAY, sun.x, sun.y, sun.z, sun.softness);
    this.setAxis(SUN_ACROSS, sun.still.across);
    this.setAxis(SUN_DOWN, sun.still.down);
    this.set(MOVING, sun.moving.side, sun.moving.side / sun.still.side, 0, 0);
    this.setAxis(LAMP_ACROSS, lampBins.across);
    this.setAxis(LAMP_DOWN, lampBins.down);
    this.set(SPACE, space.sin, space.cos, space.pixelsAcross, space.pixelsUp);
  }

  setSizes(still: Table, moving: Table, lamps: Table, { image }: DataTexture): void {
    this.set(SIZES, still.row, lamps.row, 1 / image.width, 1 / image.height);
    this.uniform.value[4 * MOVING + 2] = moving.row;
  }

  setFog({ cells, outsideRgba }: Fog, { stagger }: Projection, turn: number): void {
    // As `gridToCell`: along its axis a staggered map counts lines, and across it every other one.
    const even = stagger?.index === 'even' ? 0.5 : 0;
    // An empty fog has no cell that the shader could land on.
    const x = cells.width === 0 ? 1e9 : cells.x;
    const lastColumn = Math.max(cells.width - 1, 0);
    const lastRow = Math.max(cells.height - 1, 0);
    if (stagger === null) {
      this.setCellLine(FOG_ACROSS, turn, 1, 0, -x, lastColumn);
      this.setCellLine(FOG_DOWN, turn, 0, 1, -cells.y, lastRow);
    } else if (stagger.axis === 'y') {
      this.setCellLine(FOG_ACROSS, turn, 0.5, -0.5, even - x, lastColumn);
      this.setCellLine(FOG_DOWN, turn, 1, 1, -cells.y, lastRow);
    } else {
      this.setCellLine(FOG_ACROSS, turn, 1, -1, -x, lastColumn);
      this.setCellLine(FOG_DOWN, turn, 0.5, 0.5, even - cells.y, lastRow);
    }
    const { red, green, blue, alpha } = outside.setRgba(outsideRgba);
    this.set(OUTSIDE, red, green, blue, alpha);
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
