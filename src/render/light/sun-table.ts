import { IntList } from '../../order/lists.js';
import { OUTLINE } from '../../shading/caster.js';
import type { Caster } from '../../shading/caster.js';
import type { LightField } from '../../shading/light-field.js';
import type { TrueSpace } from '../../shading/true-space.js';
import { CasterTable, NEVER } from './caster-table.js';
import { FEATURE } from './features.js';

/** A moving caster's slot holds an outline's art or a chain of one solid, and then its entry. */
export const [SLOT, SLOT_ENTRY] = [4, 2];
const LEAST_SLOTS = 64;

/**
 * The sun's casters as the shaders read them. What the still ones take is written and sent only when
 * one of them changes. In order it holds:
 *
 * 1. for each bin, a chain of the still solids and a list of the still outlines;
 * 2. the same with the moving ones added;
 * 3. the slots, and the still outlines' arts. Arts are numbered from here, in pairs of texels;
 * 4. the still shapes and entries, and last all that the moving ones need.
 *
 * An outline's entry is its feet, and in one word its art's number, its half width and its height.
 */
export class SunTable extends CasterTable {
  /** The address of the first slot. They are in the order of `Casters.moving`. */
  firstSlot = 0;
  private slots = 0;
  private stillEnd = 0;
  private readonly lastWords = new IntList();
  private stillRevision = -1;
  private movingRevision = -1;

  /** To be called when the origin or the art's addresses have changed. */
  invalidate(): void {
    this.stillRevision = -1;
  }

  update(field: LightField): void {
    const { sun, casters, sunRevision, movingRevision } = field;
    if (!sun.shadows) return;
    const isAfresh = sunRevision !== this.stillRevision || casters.moving.length > this.slots;
    if (!isAfresh && movingRevision === this.movingRevision) return;
    // Void until all is written, in case a limit is met on the way.
    this.stillRevision = -1;
    if (isAfresh) this.writeStill(field);
    this.writeMoving(field);
    this.stillRevision = sunRevision;
    this.movingRevision = movingRevision;
  }

  private writeStill({ casters: { still, moving }, sun, space }: LightField): void {
    const { count, starts, items } = sun.bins;
    const lastWords = this.lastWords.reset(still.length, 0);
    this.restart();
    this.firstSlot = 2 * count;
    this.slots = Math.max(LEAST_SLOTS, 2 * moving.length);
    this.take(this.firstSlot + SLOT * this.slots);
    for (let i = 0; i < still.length; i++) {
      if (still[i].kind === OUTLINE) lastWords[i] = this.writeCard(this.take(2), still[i], space);
    }
    for (let i = 0; i < still.length; i++) {
      if (still[i].kind !== OUTLINE) lastWords[i] = this.addShape(still[i]);
    }
    let texels = 0;
    for (let i = 0; i < starts[count]; i++) texels += still[items[i]].kind === OUTLINE ? 1 : 2;
    let at = this.take(texels);
    const { words } = this;
    for (let bin = 0, entry = 0; bin < count; bin++) {
      this.startChain(bin, at);
      for (; entry < starts[bin + 1] && still[items[entry]].kind !== OUTLINE; entry++, at += 2) {
        this.writeSolid(at, still[items[entry]], 0, lastWords[items[entry]]);
      }
      words[4 * bin + 2] = at;
      for (; entry < starts[bin + 1]; entry++, at++) {
        this.writeOutline(at, still[items[entry]], lastWords[items[entry]]);
      }
      words[4 * bin + 3] = at;
    }
    this.stillEnd = at;
  }

  private writeMoving({ casters: { moving }, sun, space }: LightField): void {
    const { count, starts, items } = sun.movingBins;
    const { firstSlot, stillEnd } = this;
    this.rewind(stillEnd);
    for (let i = 0, slot = firstSlot; i < moving.length; i++, slot += SLOT) {
      const caster = moving[i];
      if (caster.kind === OUTLINE) {
        this.writeOutline(slot + SLOT_ENTRY, caster, this.writeCard(slot, caster, space));
      } else {
        this.startChain(slot, slot + SLOT_ENTRY);
        this.writeSolid(slot + SLOT_ENTRY, caster, 0, this.addShape(caster));
      }
    }
    this.copy(0, count, count);
    for (let bin = 0; bin < count; bin++) {
      const end = starts[bin + 1];
      let outlines = starts[bin];
      while (outlines < end && moving[items[outlines]].kind !== OUTLINE) outlines++;
      if (outlines > starts[bin]) this.joinSolids(bin, count + bin, items, starts[bin], outlines);
      if (outlines < end) this.joinOutlines(bin, count + bin, items, outlines, end);
    }
    this.send(count, firstSlot + SLOT * moving.length);
    this.send(stillEnd, this.take(0));
  }

  /** Gives the bin at `head` a chain of some moving solids, and then of the still ones of `bin`. */
  private joinSolids(bin: number, head: number, items: Int32Array, from: number, to: number): void {
    const first = this.words[4 * bin];
    const texels = this.words[4 * bin + 2] - first;
    let at = this.take(2 * (to - from) + texels);
    this.words[4 * head] = at;
    this.floats[4 * head + 1] = 0;
    for (let i = from; i < to; i++, at += 2) {
      this.copy(this.firstSlot + SLOT * items[i] + SLOT_ENTRY, at, 2);
      this.floats[4 * at + 2] = i < to - 1 || texels > 0 ? 0 : NEVER;
    }
    this.copy(first, at, texels);
  }

  private joinOutlines(
    bin: number,
    head: number,
    items: Int32Array,
    from: number,
    to: number,
  ): void {
    const first = this.words[4 * bin + 2];
    const texels = this.words[4 * bin + 3] - first;
    let at = this.take(texels + to - from);
    this.words[4 * head + 2] = at;
    this.copy(first, at, texels);
    at += texels;
    for (let i = from; i < to; i++)
      this.copy(this.firstSlot + SLOT * items[i] + SLOT_ENTRY, at++, 1);
    this.words[4 * head + 3] = at;
  }

  protected override addShape(caster: Caster): number {
    this.features |= FEATURE.SUN_SOLIDS;
    return super.addShape(caster);
  }

  /** Writes its art. Returns the last word of its entries, whose sizes are in steps of 8 pixels. */
  private writeCard(at: number, caster: Caster, { pixelsAcross, pixelsUp }: TrueSpace): number {
    // 63 means any size.
    const half = Math.min(63, Math.ceil(((caster.x1 - caster.feetX) * pixelsAcross) / 8));
    const height = Math.min(63, Math.ceil(((caster.z1 - caster.feetZ) * pixelsUp) / 8));
    this.writeArt(at, caster);
    this.features |= FEATURE.OUTLINES;
    return ((at - this.firstSlot) >> 1) | (half << 19) | (height << 25);
  }

  private writeOutline(at: number, { feetX, feetY, feetZ }: Caster, lastWord: number): void {
    this.setFloats(at, feetX - this.origin.x, feetY - this.origin.y, feetZ, 0);
    this.words[4 * at + 3] = lastWord;
  }
}
