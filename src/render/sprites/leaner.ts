import { Cuts } from '../../geometry/cutaway/cuts.js';
import { interiorOf } from '../../geometry/cutaway/interior.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { snap } from '../../geometry/surface/piece.js';
import { wallsOf } from '../../geometry/walls/wall-map.js';
import type { WallMap } from '../../geometry/walls/wall-map.js';
import { WallRule } from '../../geometry/walls/wall-rule.js';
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
    this.cuts.follow(scene.cutaway, interiorOf(scene)?.sections, viewpoint.turn);
    this.walls = wallsOf(scene, viewpoint.turn);
  }

  /** For some slots, where `sprites` gives each slot's or a number below 0. */
  lean(slots: Int32Array, count: number, sprites: Int32Array): void {
    const { rule, walls, cuts, records } = this;
    if (!walls.hasWalls()) return;
    const { index } = this.source.scene;
    const { turn } = this.source.viewpoint;
    const { poses } = index;
    const table = (records.sprites as SpriteTables).walls;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const sprite = sprites[slot];
      if (sprite < 0) continue;
      const at = slot * POSE;
      rule.x = snap(turnedX(turn, poses[at + X], poses[at + Y]));
      rule.y = snap(turnedY(turn, poses[at + X], poses[at + Y]));
      rule.z = snap(poses[at + Z]);
      rule.top = poses[at + Z] + index.heightOf(slot);
      rule.halfWidth = index.halfWidthOf(slot);
      const address = records.walls.addressOf(rule.findWalls(walls, cuts));
      if (address === table.words[sprite]) continue;
      table.touch(sprite, sprite + 1);
      table.words[sprite] = address;
      records.features |= FEATURE.WALLS;
      this.onChange(sprite);
    }
  }
}
