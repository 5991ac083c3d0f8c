import { AlwaysDepth } from 'three';
import fragment from '../../../shaders/light/relight.frag.glsl?raw';
import vertex from '../../../shaders/light/tiles.vert.glsl?raw';
import { emptyEdges } from '../../math/shapes.js';
import { IntList } from '../../geometry/order/lists.js';
import type { Lamp } from '../../lighting/lamp.js';
import type { BandPicture } from '../bands/band-picture.js';
import type { Raster } from '../gpu/raster.js';
import { FEATURE } from '../light/features.js';
import type { LightParts } from '../light/parts.js';
import type { PictureSetup } from '../light/picture-material.js';
import { Table } from '../light/table.js';
import { ViewPass } from './view-pass.js';

/** Of a tile, in pixels. */
const SIDE = 32;
/** How many lamps each pass hands to its tiles. The last looks them up pixel by pixel. */
const PASSED_LAMPS = [2, 4, 6, 8, false];
/** A tile's words: its edges, and its lamps. */
const [WORDS, FIRST_LAMP] = [12, 4];
/** The varyings besides the lamps' and the sun's, and the sun's. */
const [OTHER_VARYINGS, SUN_VARYINGS] = [15, 5];

const slice = emptyEdges();

/**
 * Lights all of the view from unlit pictures, straight into the frame. A lamp that is handed to a tile
 * costs a quarter of one that a pixel looks up.
 */
export class LitTiles {
  readonly passes: ViewPass[];
  private readonly light: LightParts;
  private readonly view: Raster;
  private readonly table = new Table();
  /** By tile: how many lamps reach it. */
  private readonly counts = new IntList();
  private columns = 0;
  private rows = 0;

  constructor(light: LightParts, view: Raster, setup: PictureSetup) {
    const uniforms = { ...setup.uniforms, tiles: this.table.uniform };
    const options = { depthFunc: AlwaysDepth, depthWrite: true };
    this.light = light;
    this.view = view;
    this.passes = PASSED_LAMPS.map((lamps) => {
      const own = { ...setup, uniforms, options, defines: { PASSED_LAMPS: lamps } };
      return new ViewPass('lit tiles', vertex, fragment, own);
    });
  }

  list(features: number, maxVaryings: number, writesDepths: boolean): void {
    const { table, passes } = this;
    const { z: width, w: height } = this.view.viewport;
    const lookedUp = passes[passes.length - 1];
    for (let i = 0; i < passes.length; i++) passes[i].material.depthTest = writesDepths;
    table.restart();
    if ((features & (FEATURE.LAMPS | FEATURE.LAMP_SHADOWS)) !== FEATURE.LAMPS) {
      table.setWords(table.take(3), 0, 0, width, height);
      return lookedUp.push(0);
    }
    this.findLamps();
    const room = maxVaryings - OTHER_VARYINGS - (features & FEATURE.SUN ? SUN_VARYINGS : 0);
    const pairs = Math.min(room >> 2, passes.length - 1);
    for (let y = 0, tile = 0; y < height; y += SIDE) {
      for (let x = 0; x < width; x += SIDE, tile++) {
        const pair = Math.max(this.counts.data[tile] - 1, 0) >> 1;
        table.setWords(3 * tile, x, y, x + SIDE, y + SIDE);
        (pair < pairs ? passes[pair] : lookedUp).push(tile);
      }
    }
  }

  show(picture: BandPicture, features: number, output: number): void {
    for (let i = 0; i < this.passes.length; i++) this.passes[i].show(picture, features, output);
  }

  release(): void {
    this.table.dispose();
    for (const pass of this.passes) pass.release();
  }

  /** Each tile gets its lamps in the order that a bin has them, so that both give the same sum. */
  private findLamps(): void {
    const { field, lampTable } = this.light;
    const { z: width, w: height } = this.view.viewport;
    this.columns = Math.ceil(width / SIDE);
    this.rows = Math.ceil(height / SIDE);
    const tiles = this.columns * this.rows;
    this.table.take(3 * tiles);
    this.table.words.fill(0, 0, WORDS * tiles);
    this.counts.reset(tiles, 0);
    for (let i = 0; i < field.lamps.length; i++) {
      if (!field.lamps[i].isBuried) this.put(field.lamps[i], lampTable.records.data[i]);
    }
  }

  private put(lamp: Lamp, address: number): void {
    const { field, ceiling } = this.light;
    const { space } = field;
    const { left, top, scaleX, scaleY } = this.view;
    const { words } = this.table;
    const counts = this.counts.data;
    const middle = (space.screenX(lamp.x, lamp.y) - left) * scaleX;
    const reach = lamp.radius * space.pixelsAcross * scaleX + 1;
    const lastColumn = Math.min((middle + reach) / SIDE, this.columns - 1);
    for (
      let column = Math.max(Math.floor((middle - reach) / SIDE), 0);
      column <= lastColumn;
      column++
    ) {
      slice.left = left + (column * SIDE) / scaleX;
      slice.right = slice.left + SIDE / scaleX;
      if (!lamp.reachWithin(slice, space, field.sun.lowest, ceiling)) continue;
      const lastRow = Math.min(((slice.bottom - top) * scaleY) / SIDE, this.rows - 1);
      for (
        let row = Math.max(Math.floor(((slice.top - top) * scaleY) / SIDE), 0);
        row <= lastRow;
        row++
      ) {
        const tile = row * this.columns + column;
        const place = FIRST_LAMP + counts[tile]++;
        if (place < WORDS) words[WORDS * tile + place] = address;
      }
    }
  }
}
