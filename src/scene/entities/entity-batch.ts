import { checkInteger, checkList, checkName, FieldError, show } from '../../math/checks.js';
import { unexpected } from '../../math/checks.js';
import { formatColor } from '../../math/color.js';
import { IntList } from '../../math/lists.js';
import { POSE, REVISION, Z } from './entity-index.js';
import { Entity } from './entity.js';
import type { EntityHost } from './entity.js';
import { checkChildrenFit, checkPositions } from './family.js';

type Index = EntityHost['index'];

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
  private readonly entangled = new IntList();
  /** What that was found for. */
  private ticketRevision = -1;
  private entangledOf = 0;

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
    checkPositions(count, x, y, z);
    if (this.scene === undefined) return;
    const entangled = this.findEntangled(this.scene.index, count);
    for (let at = 0; at < entangled.length; at++) {
      const i = entangled.data[at];
      const entity = this.entities[i];
      checkChildrenFit(entity, x[i] - entity.x, y[i] - entity.y, z ? z[i] - entity.z : 0);
    }
    const { index, changes } = this.scene;
    // To name most of the slots would cost more than it saves.
    const isMost = 2 * count > index.slotCount;
    let moved = 0;
    for (let i = 0, start = 0; i <= entangled.length; start = entangled.data[i++] + 1) {
      const end = i < entangled.length ? entangled.data[i] : count;
      moved += this.place(index, start, end, x, y, isMost);
      if (z !== undefined) moved += this.lift(index, start, end, z, isMost);
      if (end < count) this.entities[end].moveTo(x[end], y[end], z?.[end]);
    }
    if (moved === 0) return;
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
      if (entity.art !== null) entity.takeTint(formatColor(rgba), rgba);
      else {
        entity.rgba = rgba;
        entity.ownSettings().color = formatColor(rgba);
        entity.repaint();
      }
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

  /** Those whose moves concern more than their poses. */
  private findEntangled({ tickets: current, ticketRevision }: Index, count: number): IntList {
    const { slots, tickets, entangled } = this;
    if (ticketRevision === this.ticketRevision && count === this.entangledOf) return entangled;
    this.ticketRevision = ticketRevision;
    this.entangledOf = count;
    entangled.length = 0;
    for (let i = 0; i < count; i++) if (current[slots[i]] !== tickets[i]) entangled.push(i);
    return entangled;
  }

  /** Returns how many of a run have moved. With `isMost`, they are not logged. */
  private place(
    { poses, moves }: Index,
    start: number,
    end: number,
    x: ArrayLike<number>,
    y: ArrayLike<number>,
    isMost: boolean,
  ): number {
    const { slots } = this;
    let moved = 0;
    // A pose is x, y, z and its revision. Names would be looked up every time.
    for (let i = start; i < end; i++) {
      const at = slots[i] << 2;
      if (x[i] === poses[at] && y[i] === poses[at | 1]) continue;
      poses[at] = x[i];
      poses[at | 1] = y[i];
      poses[at | 3]++;
      if (!isMost) moves.add(slots[i]);
      moved++;
    }
    return moved;
  }

  private lift(
    index: Index,
    start: number,
    end: number,
    z: ArrayLike<number>,
    isMost: boolean,
  ): number {
    const { slots } = this;
    const { poses } = index;
    let moved = 0;
    for (let i = start; i < end; i++) {
      const at = slots[i] * POSE;
      if (z[i] === poses[at + Z]) continue;
      index.lift(slots[i], z[i]);
      poses[at + REVISION]++;
      if (!isMost) index.moves.add(slots[i]);
      moved++;
    }
    return moved;
  }
}
