import { AlwaysDepth } from 'three';
import fragment from '../../../shaders/light/relight.frag.glsl?raw';
import vertex from '../../../shaders/light/tiles.vert.glsl?raw';
import type { Edges } from '../../math/shapes.js';
import { IntList } from '../../order/lists.js';
import type { LightListener } from '../../shading/glow.js';
import type { BandPicture } from '../bands/band-picture.js';
import type { Raster } from '../gpu/raster.js';
import { FEATURE } from '../light/features.js';
import type { LightParts } from '../light/parts.js';
import type { PictureSetup } from '../light/picture-material.js';
import { Table } from '../light/table.js';
import { ViewPass } from './view-pass.js';

/** A tile's side is 2 to this power, in pixels. */
const SHIFT = 5;
/** How many lamps each pass hands to its tiles. The last looks them up pixel by pixel. */
const PASSED_LAMPS = [2, 4, 6, 8, false];
/** A tile's words: its edges, and its lamps. */
const [WORDS, FIRST_LAMP] = [12, 4];
/** The varyings besides the lamps' and the sun's, and the sun's. */
const [OTHER_VARYINGS, SUN_VARYINGS] = [15, 5];

/**
 * Lights all of the view from unlit pictures, straight into the frame. A lamp that is handed to a tile
 * costs a quarter of one that a pixel looks up.
 */
export class LitTiles implements LightListener {
  readonly passes: ViewPass[];
  readonly drawsMovingShadows = false;
  ceiling = 0;
  private readonly light: LightParts;
  private readonly view: Raster;
  private readonly table = new Table();
  /** By tile: how many lamps reach it, and the last of them. */
  private readonly counts = new IntList();
  private readonly lastLamps = new IntList();
  private columns = 0;
  private rows = 0;
  /** The address of the lamp that is being put into tiles. */
  private lamp = 0;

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
    for (let y = 0, tile = 0; y < height; y += 1 << SHIFT) {
      for (let x = 0; x < width; x += 1 << SHIFT, tile++) {
        const pair = Math.max(this.counts.data[tile] - 1, 0) >> 1;
        table.setWords(3 * tile, x, y, x + (1 << SHIFT), y + (1 << SHIFT));
        (pair < pairs ? passes[pair] : lookedUp).push(tile);
      }
    }
  }

  show(picture: BandPicture, features: number, output: number): void {
    for (let i = 0; i < this.passes.length; i++) this.passes[i].show(picture, features, output);
  }

  /** What a lamp reaches on things holds what it reaches on the ground. */
  spoilGround(): void {}

  spoilThings({ left, top, right, bottom }: Edges): void {
    const { view, columns, lamp } = this;
    const { words } = this.table;
    const counts = this.counts.data;
    const lastLamps = this.lastLamps.data;
    const minX = Math.max(Math.floor((left - view.left) * view.scaleX - 1) >> SHIFT, 0);
    const minY = Math.max(Math.floor((top - view.top) * view.scaleY - 1) >> SHIFT, 0);
    const maxX = Math.min(Math.floor((right - view.left) * view.scaleX) >> SHIFT, columns - 1);
    const maxY = Math.min(Math.floor((bottom - view.top) * view.scaleY) >> SHIFT, this.rows - 1);
    for (let y = minY; y <= maxY; y++) {
      for (let tile = y * columns + minX; tile <= y * columns + maxX; tile++) {
        if (lastLamps[tile] === lamp) continue;
        lastLamps[tile] = lamp;
        const place = FIRST_LAMP + counts[tile]++;
        if (place < WORDS) words[WORDS * tile + place] = lamp;
      }
    }
  }

  release(): void {
    this.table.dispose();
    for (const pass of this.passes) pass.release();
  }

  /** Each tile gets its lamps in the order that a bin has them, so that both give the same sum. */
  private findLamps(): void {
    const { field, lampTable } = this.light;
    const { z: width, w: height } = this.view.viewport;
    this.columns = ((width - 1) >> SHIFT) + 1;
    this.rows = ((height - 1) >> SHIFT) + 1;
    const tiles = this.columns * this.rows;
    this.table.take(3 * tiles);
    this.table.words.fill(0, 0, WORDS * tiles);
    this.counts.reset(tiles, 0);
    this.lastLamps.reset(tiles, 0);
    this.ceiling = this.light.ceiling;
    for (let i = 0; i < field.lamps.length; i++) {
      this.lamp = lampTable.records.data[i];
      if (!field.lamps[i].isBuried) field.lamps[i].spoil(field.space, field.sun.lowest, this);
    }
  }
}
