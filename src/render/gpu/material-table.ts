import { snap } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { parseColor } from '../../math/color.js';
import { turnedX, turnedY } from '../../math/turn.js';
import { MOST_VALUES } from '../../scene/materials/definition.js';
import type { MaterialDefinition } from '../../scene/materials/definition.js';
import type { MaterialUse } from '../../scene/materials/use.js';
import type { Device } from './device.js';
import { EXTRA_WORDS, hashOfExtras } from './extras.js';
import { codeOf } from './material-code.js';
import { periodOf } from './material-time.js';
import type { Origin } from './origin.js';
import type { Table } from './table.js';

/** shaders/material.glsl reads these. */
const [FEET_X, FEET_Y, FEET_LIFT, MEASURES, VALUES] = [0, 1, 2, 3, 4];
/** The first bits of its measures are the art's height. */
const [REACH_BIT, KIND_BIT, OUTLINE_BIT] = [12, 22, 30];

const packed = new WeakMap<MaterialUse, Int32Array>();

/** The materials of some records, which lie in their extras. */
export class MaterialTable {
  /** The records whose materials moved when they were last written, with their periods. Some may have been freed since. */
  readonly moving = new Map<number, number>();
  /** The GLSL of all that it has met. */
  code = '';
  private readonly device: Device;
  private readonly table: Table;
  /** By id. */
  private readonly definitions: MaterialDefinition[] = [];

  constructor(device: Device, extras: Table) {
    this.device = device;
    this.table = extras;
  }

  /** Gives a number that differs for materials that differ, or 0 if the piece must be drawn plain. */
  write(record: number, piece: Piece, turn: number, origin: Origin): number {
    const use = piece.material as MaterialUse;
    if (!this.admits(use.definition)) return 0;
    const at = record * EXTRA_WORDS;
    this.table.touch(at, at + EXTRA_WORDS);
    const { floats, words } = this.table;
    const { entity, x0, y0, x1, y1, z0 } = piece;
    const x = entity ? turnedX(turn, entity.feetX, entity.feetY) : (x0 + x1) / 2;
    const y = entity ? turnedY(turn, entity.feetX, entity.feetY) : (y0 + y1) / 2;
    floats[at + FEET_X] = snap(x) - origin.x;
    floats[at + FEET_Y] = snap(y) - origin.y;
    floats[at + FEET_LIFT] = snap((entity?.feetZ ?? z0) * origin.projection.rise);
    words[at + MEASURES] =
      piece.artHeight |
      (piece.reach << REACH_BIT) |
      (use.definition.id << KIND_BIT) |
      (Number(piece.decoration) << OUTLINE_BIT);
    words.set(packed.get(use) ?? pack(use), at + VALUES);
    if (use.definition.moves) this.moving.set(record, periodOf(use.definition));
    return hashOfExtras(words, at, at + EXTRA_WORDS) >>> 4 || 1;
  }

  private admits(definition: MaterialDefinition): boolean {
    const { definitions } = this;
    if (definitions[definition.id] === definition) return true;
    if (!this.device.compiles(definition)) return false;
    definitions[definition.id] = definition;
    this.code = codeOf(definitions.filter(Boolean));
    return true;
  }
}

function pack(use: MaterialUse): Int32Array {
  const words = new Int32Array(MOST_VALUES);
  const floats = new Float32Array(words.buffer);
  for (const [i, value] of Object.values(use.values).flat().entries()) {
    if (typeof value === 'string') words[i] = parseColor(value);
    else floats[i] = value;
  }
  packed.set(use, words);
  return words;
}
