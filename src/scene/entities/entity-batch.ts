import { checkInteger, checkList, checkName, FieldError, show } from '../../math/checks.js';
import { unexpected } from '../../math/checks.js';
import { formatColor } from '../../math/color.js';
import { POSE, REVISION, X, Y, Z } from './entity-index.js';
import { Entity } from './entity.js';
import type { EntityHost } from './entity.js';
import { checkChildrenFit, checkPositions } from './family.js';

/**
 * Changes many entities at once from arrays, such as typed ones, with an item for each entity. A
 * shorter array leaves the later entities as they are. If an item is bad, nothing changes. The
 * entities stay ordinary ones, and may be changed singly or removed.
 */
export class EntityBatch {
  readonly entities: readonly Entity[];
  private readonly scene: EntityHost | undefined;
  /** Each entity's slot in the scene's index, and the ticket of that slot while it moves alone. */
  private readonly slots: Int32Array;
  private readonly tickets: Int32Array;

  constructor(entities: readonly Entity[]) {
    checkList('entities', entities, 0, Infinity);
    const scene = (this.scene = entities[0]?.scene);
    this.entities = Array.from(entities, (entity, i) => {
      if (!(entity instanceof Entity)) throw unexpected(`entities[${i}]`, 'an entity', entity);
      if (entity.scene === scene) return entity;
      throw new FieldError(`entities[${i}]`, `${show(entity.id)} is in another scene`);
    });
    this.slots = Int32Array.from(entities, ({ slot }) => slot);
    this.tickets = this.slots.map((slot) => Math.abs(scene?.index.tickets[slot] ?? 0));
  }

  /** As `moveTo` on each. Without `z`, their levels stay. */
  move(x: ArrayLike<number>, y: ArrayLike<number>, z?: ArrayLike<number>): void {
    const count = this.countOf('x', x);
    this.checkMoves(count, x, y, z);
    if (this.scene === undefined) return;
    const { slots, tickets } = this;
    const { index, changes } = this.scene;
    const { poses, tickets: current } = index;
    // To name most of the slots would cost more than it saves.
    const isMost = 2 * count > index.slotCount;
    let hasMoved = false;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      if (current[slot] !== tickets[i]) {
        this.entities[i].moveTo(x[i], y[i], z?.[i]);
        continue;
      }
      const at = slot * POSE;
      if (z !== undefined && z[i] !== poses[at + Z]) index.lift(slot, z[i]);
      else if (x[i] === poses[at + X] && y[i] === poses[at + Y]) continue;
      poses[at + X] = x[i];
      poses[at + Y] = y[i];
      poses[at + REVISION]++;
      if (!isMost) index.moves.add(slot);
      hasMoved = true;
    }
    if (!hasMoved) return;
    if (isMost) index.moves.addAll();
    changes.touch();
  }

  /** Sets the `tint` of each that has an image, and the `color` of the others, as 0xRRGGBBAA. */
  recolor(colors: ArrayLike<number>): void {
    const count = this.countOf('colors', colors);
    for (let i = 0; i < count; i++) {
      if (colors[i] !== colors[i] >>> 0) checkInteger(`colors[${i}]`, colors[i], 0, 0xffffffff);
    }
    for (let i = 0; i < count; i++) {
      const entity = this.entities[i];
      const rgba = colors[i];
      if (rgba === (entity.art === null ? entity.rgba : entity.tintRgba)) continue;
      if (entity.art === null) {
        entity.rgba = rgba;
        entity.ownSettings().color = formatColor(rgba);
      } else {
        entity.tintRgba = rgba;
        entity.ownSettings().tint = formatColor(rgba);
      }
      entity.repaint();
    }
  }

  /** Sets the `image` of entity `i` to `names[choices[i]]`. */
  reframe(names: readonly string[], choices: ArrayLike<number>): void {
    const count = this.countOf('choices', choices);
    checkList('names', names, 0, Infinity).forEach((name, i) => checkName(`names[${i}]`, name));
    for (let i = 0; i < count; i++) {
      if (typeof choices[i] !== 'number' || names[choices[i]] === undefined) {
        checkInteger(`choices[${i}]`, choices[i], 0, names.length - 1);
      }
    }
    for (let i = 0; i < count; i++) this.entities[i].image = names[choices[i]];
  }

  private countOf(field: string, values: ArrayLike<number>): number {
    return checkInteger(`${field}.length`, values?.length, 0, this.entities.length);
  }

  private checkMoves(
    count: number,
    x: ArrayLike<number>,
    y: ArrayLike<number>,
    z?: ArrayLike<number>,
  ): void {
    const { slots, tickets } = this;
    const current = this.scene?.index.tickets;
    checkPositions(count, x, y, z);
    for (let i = 0; i < count; i++) {
      if (current?.[slots[i]] === tickets[i]) continue;
      const entity = this.entities[i];
      checkChildrenFit(entity, x[i] - entity.x, y[i] - entity.y, z ? z[i] - entity.z : 0);
    }
  }
}
