import { Cuts } from '../../geometry/cutaway/cuts.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { snap } from '../../geometry/surface/piece.js';
import { CLEARANCE_STEPS, CUBES } from '../../geometry/walls/clearances.js';
import { wallsOf } from '../../geometry/walls/wall-map.js';
import type { WallMap } from '../../geometry/walls/wall-map.js';
import { WallRule } from '../../geometry/walls/wall-rule.js';
import { IntList } from '../../math/lists.js';
import { turnedX, turnedY } from '../../math/turn.js';
import { POSE, X, Y, Z } from '../../scene/entities/entity-index.js';
import { FEATURE } from '../gpu/features.js';
import type { Records } from '../gpu/records.js';
import type { SpriteTables } from '../gpu/sprite-tables.js';

/** Tells each sprite of the walls that it lies against. */
export class Leaner {
  private readonly source: PieceSource;
  private readonly records: Records;
  private readonly onChange: (sprite: number) => void;
  private readonly rule: WallRule;
  private readonly cuts = new Cuts();
  private readonly near = new IntList();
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

  /** For some slots, where `sprites` gives each slot's or a number below 0. */
  lean(slots: Int32Array, count: number, sprites: Int32Array): void {
    if (!this.walls.hasWalls()) return;
    const near = this.findNear(slots, count, sprites);
    for (let i = 0; i < near.length; i++) this.leanOne(near.data[i], sprites[near.data[i]]);
  }

  /** The slots whose sprites may lie against a wall, or did. */
  private findNear(slots: Int32Array, count: number, sprites: Int32Array): IntList {
    const { rule, walls, near } = this;
    const { index } = this.source.scene;
    const { turn } = this.source.viewpoint;
    const { poses } = index;
    const { words } = (this.records.sprites as SpriteTables).walls;
    const found = near.reset(count, 0);
    // What a step along the grid's x is in the turned grid, in cubes.
    const cos = CUBES * turnedX(turn, 1, 0);
    const sin = CUBES * turnedY(turn, 1, 0);
    let length = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      if (sprite < 0) continue;
      const x = poses[slot * POSE + X];
      const y = poses[slot * POSE + Y];
      const column = Math.floor(x * cos - y * sin) | 0;
      const row = Math.floor(x * sin + y * cos) | 0;
      const level = Math.floor(poses[slot * POSE + Z] * CUBES) | 0;
      const reach = rule.reachOf(index.halfWidthOf(slot)) * CLEARANCE_STEPS;
      // Counted with no branch, which could not be foreseen.
      found[length] = slot;
      length += +(reach > walls.clearanceAt(column, row, level)) | +(words[sprite] > 0);
    }
    near.length = length;
    return near;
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
    rule.top = poses[at + Z] + index.heightOf(slot);
    rule.halfWidth = index.halfWidthOf(slot);
    const address = records.walls.addressOf(rule.findWalls(this.walls, this.cuts));
    const table = (records.sprites as SpriteTables).walls;
    if (address === table.words[sprite]) return;
    table.touch(sprite, sprite + 1);
    table.words[sprite] = address;
    records.features |= FEATURE.WALLS;
    this.onChange(sprite);
  }
}
