import { Cuts } from '../../geometry/cutaway/cuts.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { snap } from '../../geometry/surface/piece.js';
import { CLEARANCE_STEPS, CUBES } from '../../geometry/walls/clearances.js';
import { wallsOf } from '../../geometry/walls/wall-map.js';
import type { WallMap } from '../../geometry/walls/wall-map.js';
import { WallRule } from '../../geometry/walls/wall-rule.js';
import { withRoom } from '../../math/grow.js';
import { turnedX, turnedY } from '../../math/turn.js';
import { POSE, X, Y, Z } from '../../scene/entities/entity-index.js';
import { FEATURE } from '../gpu/features.js';
import type { Records } from '../gpu/records.js';
import type { SpriteTables } from '../gpu/sprite-tables.js';

/** So few sprites are sifted at a time that those found are still in the CPU's cache. */
const BATCH = 256;
const near = new Int32Array(BATCH);

/** Tells each sprite of the walls that it lies against. */
export class Leaner {
  private readonly source: PieceSource;
  private readonly records: Records;
  private readonly onChange: (sprite: number) => void;
  private readonly rule: WallRule;
  private readonly cuts = new Cuts();
  /** By sprite, in the steps of a clearance. */
  private reaches = new Uint16Array(0);
  /** By sprite: its half width and its height. The index has them too, but far apart in memory. */
  private sizes = new Float64Array(0);
  private walls!: WallMap;

  constructor(source: PieceSource, records: Records, onChange: (sprite: number) => void) {
    this.source = source;
    this.records = records;
    this.onChange = onChange;
    this.rule = new WallRule(source.scene.projection);
  }

  /** To be called in each frame, before `lean`. */
  follow(): void {
    const { scene, viewpoint } = this.source;
    this.cuts.follow(scene.cutaway, undefined, viewpoint.turn);
    this.walls = wallsOf(scene, viewpoint.turn);
  }

  /** To be called when a sprite is new, or may have another size. */
  measure(slot: number, sprite: number): void {
    const { index } = this.source.scene;
    if (sprite >= this.reaches.length) {
      this.reaches = withRoom(this.reaches, sprite + 1);
      this.sizes = withRoom(this.sizes, 2 * this.reaches.length);
    }
    this.sizes[2 * sprite] = index.halfWidthOf(slot);
    this.sizes[2 * sprite + 1] = index.heightOf(slot);
    this.reaches[sprite] = Math.ceil(this.rule.reachOf(index.halfWidthOf(slot)) * CLEARANCE_STEPS);
  }

  /** For some slots, where `sprites` gives each slot's or a number below 0. */
  lean(slots: Int32Array, count: number, sprites: Int32Array): void {
    if (!this.walls.hasWalls()) return;
    for (let start = 0; start < count; start += BATCH) {
      const found = this.findNear(slots, start, Math.min(start + BATCH, count), sprites);
      for (let i = 0; i < found; i++) this.leanOne(near[i], sprites[near[i]]);
    }
  }

  /** Lists as `near` the slots whose sprites may lie against a wall, or did. Returns how many. */
  private findNear(slots: Int32Array, start: number, end: number, sprites: Int32Array): number {
    const { walls, reaches } = this;
    const { turn } = this.source.viewpoint;
    const { poses } = this.source.scene.index;
    const { words } = (this.records.sprites as SpriteTables).walls;
    // What a step along the grid's x is in the turned grid, in cubes.
    const cos = CUBES * turnedX(turn, 1, 0);
    const sin = CUBES * turnedY(turn, 1, 0);
    let found = 0;
    for (let i = start; i < end; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      if (sprite < 0) continue;
      const x = poses[slot * POSE + X];
      const y = poses[slot * POSE + Y];
      const column = Math.floor(x * cos - y * sin) | 0;
      const row = Math.floor(x * sin + y * cos) | 0;
      const level = Math.floor(poses[slot * POSE + Z] * CUBES) | 0;
      // Counted with no branch, which could not be foreseen.
      near[found] = slot;
      found += +(reaches[sprite] > walls.clearanceAt(column, row, level)) | +(words[sprite] > 0);
    }
    return found;
  }

  private leanOne(slot: number, sprite: number): void {
    const { rule, records } = this;
    const { index } = this.source.scene;
    const { turn } = this.source.viewpoint;
    const { poses } = index;
    const at = slot * POSE;
    rule.x = snap(turnedX(turn, poses[at + X], poses[at + Y]));
    rule.y = snap(turnedY(turn, poses[at + X], poses[at + Y]));
    rule.z = snap(poses[at + Z]);
    rule.top = poses[at + Z] + this.sizes[2 * sprite + 1];
    rule.halfWidth = this.sizes[2 * sprite];
    const address = records.walls.addressOf(rule.findWalls(this.walls, this.cuts));
    const table = (records.sprites as SpriteTables).walls;
    if (address === table.words[sprite]) return;
    table.touch(sprite, sprite + 1);
    table.words[sprite] = address;
    records.features |= FEATURE.WALLS;
    this.onChange(sprite);
  }
}
