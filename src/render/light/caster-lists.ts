import type { Stamp } from '../../art/stamp.js';
import { IntList } from '../../order/lists.js';
import { BOX, OUTLINE, WEDGE } from '../../shading/caster.js';
import type { Caster } from '../../shading/caster.js';
import type { Lamp } from '../../shading/lamp.js';
import type { LightField } from '../../shading/light-field.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Origin } from '../gpu/origin.js';
import { FEATURE } from './features.js';
import { Table } from './table.js';

/** The distance to a solid that is not there. */
const NEVER = 1e30;

/**
 * A light field as the shaders read it. A list is two words: the address of its first entry, and
 * the one past its last. A chain of solids is the address of its first, and that one's least distance
 * from the lamp. Each table starts with a texel for each bin: a list of lamps, or for the sun a chain
 * of solids and a list of outlines. The outlines' arts follow those.
 *
 * - A solid's entry: (z0, z1, the next one's distance, its shape's address or 0), footprint.
 * - A wedge's shape: its top and kind, its side. A relief's: feet and kind, scale, art.
 * - An outline's entry: its feet, and in one word its art's number, its half width and its height.
 * - Art: its matrix, (offset, address, size).
 * - A lamp's entry: its place, and twice its record's address, plus 1 if it has shadows to test.
 * - A lamp's record: colour and 1 / radius, then for each sector a chain of solids and the softness.
 */
export class CasterLists {
  readonly sun = new Table();
  readonly lamps = new Table();
  /** What the shaders have needed so far. It only grows, so that they are seldom compiled. */
  features = 0;
  private readonly field: LightField;
  private readonly origin: Origin;
  private readonly art: ArtTexture;
  private readonly shapes = new IntList();
  private readonly records = new IntList();
  /** The word that is to hold the next solid's distance. */
  private link = 0;
  private sunRevision = -1;
  private lampRevision = -1;

  constructor(field: LightField, origin: Origin, art: ArtTexture) {
    this.field = field;
    this.origin = origin;
    this.art = art;
  }

  /** To be called when the origin or the art's addresses have changed. */
  invalidate(): void {
    this.sunRevision = this.lampRevision = -1;
  }

  update(): void {
    const { sun, sunRevision, lampRevision } = this.field;
    if (sun.shadows && sunRevision !== this.sunRevision) {
      this.writeSun();
      this.sunRevision = sunRevision;
    }
    if (lampRevision !== this.lampRevision) this.writeLamps();
    this.lampRevision = lampRevision;
  }

  dispose(): void {
    this.sun.dispose();
    this.lamps.dispose();
    this.invalidate();
  }

  private writeSun(): void {
    const { sun: table, origin } = this;
    const { all } = this.field.casters;
    const { count, starts, items } = this.field.sun.bins;
    const shapes = this.shapes.reset(all.length, 0);
    table.restart();
    table.take(count);
    for (let i = 0, arts = 0; i < all.length; i++) {
      if (all[i].kind === OUTLINE) shapes[i] = this.writeOutline(all[i], arts++);
    }
    for (let i = 0; i < all.length; i++) {
      if (all[i].kind === OUTLINE) continue;
      shapes[i] = this.writeShape(table, all[i]);
      this.features |= FEATURE.SUN_SOLIDS;
    }
    let at = table.take(2 * starts[count]);
    const { words } = table;
    for (let bin = 0; bin < count; bin++) {
      let entry = starts[bin];
      this.startChain(table, bin, at);
      for (; entry < starts[bin + 1] && all[items[entry]].kind !== OUTLINE; entry++, at += 2) {
        this.writeSolid(table, at, all[items[entry]], 0, shapes[items[entry]]);
      }
      words[4 * bin + 2] = at;
      for (; entry < starts[bin + 1]; entry++, at++) {
        const { feetX, feetY, feetZ } = all[items[entry]];
        table.setFloats(at, feetX - origin.x, feetY - origin.y, feetZ, 0);
        words[4 * at + 3] = shapes[items[entry]];
      }
      words[4 * bin + 3] = at;
    }
  }

  private writeLamps(): void {
    const { lamps: table, origin } = this;
    const { lamps, lampBins: bins } = this.field;
    table.restart();
    const { count, starts, items } = bins;
    const first = table.take(count + starts[count]) + count;
    for (let bin = 0; bin < count; bin++) {
      table.words[4 * bin] = first + starts[bin];
      table.words[4 * bin + 1] = first + starts[bin + 1];
    }
    const records = this.records.reset(lamps.length, 0);
    for (let i = 0; i < lamps.length; i++) {
      const lamp = lamps[i];
      const isShadowed = lamp.shadows && lamp.casters.length > 0;
      const address = table.take(1);
      records[i] = 2 * address + +isShadowed;
      table.setFloats(address, lamp.red, lamp.green, lamp.blue, 1 / lamp.radius);
      if (isShadowed) this.writeSectors(lamp);
      this.features |= FEATURE.LAMPS | (isShadowed ? FEATURE.LAMP_SHADOWS : 0);
    }
    for (let entry = 0; entry < starts[count]; entry++) {
      const { x, y, z } = lamps[items[entry]];
      table.setFloats(first + entry, x - origin.x, y - origin.y, z, 0);
      table.words[4 * (first + entry) + 3] = records[items[entry]];
    }
  }

  private writeSectors(lamp: Lamp): void {
    const { lamps: table } = this;
    const { casters, sectors, softness } = lamp;
    const { count, starts, items } = sectors;
    const chains = table.take(count);
    const first = table.take(2 * starts[count]);
    const shapes = this.shapes.reset(casters.length, 0);
    for (let i = 0; i < casters.length; i++) shapes[i] = this.writeShape(table, casters[i]);
    for (let sector = 0, entry = 0; sector < count; sector++) {
      this.startChain(table, chains + sector, first + 2 * entry);
      table.floats[4 * (chains + sector) + 2] = softness;
      for (; entry < starts[sector + 1]; entry++) {
        const caster = casters[items[entry]];
        const near = lamp.distanceTo(caster);
        this.writeSolid(table, first + 2 * entry, caster, near, shapes[items[entry]]);
      }
    }
    if (softness > 0) this.features |= FEATURE.SOFT_LAMPS;
  }

  private startChain(table: Table, at: number, first: number): void {
    table.words[4 * at] = first;
    table.floats[(this.link = 4 * at + 1)] = NEVER;
  }

  /** Adds to the chain that was last started. */
  private writeSolid(table: Table, at: number, caster: Caster, near: number, shape: number): void {
    const { x, y } = this.origin;
    table.floats[this.link] = near;
    this.link = 4 * at + 2;
    table.setFloats(at, caster.z0, caster.z1, NEVER, 0);
    table.words[4 * at + 3] = shape;
    table.setFloats(at + 1, caster.x0 - x, caster.y0 - y, caster.x1 - x, caster.y1 - y);
  }

  private writeShape(table: Table, caster: Caster): number {
    const { kind, slopeX, slopeY, sideX, sideY } = caster;
    const { x, y } = this.origin;
    if (kind === BOX) return 0;
    const address = table.take(2);
    if (kind === WEDGE) {
      table.setFloats(address, slopeX, slopeY, caster.planeZ + slopeX * x + slopeY * y, kind);
      table.setFloats(address + 1, sideX, sideY, caster.sideLimit - sideX * x - sideY * y, 0);
    } else {
      table.setFloats(address, caster.feetX - x, caster.feetY - y, caster.feetZ, kind);
      table.setFloats(address + 1, caster.mapScale, 0, 0, 0);
      this.writeArt(table, caster);
    }
    this.features |= kind === WEDGE ? FEATURE.WEDGES : FEATURE.RELIEFS;
    return address;
  }

  /** Returns the last word of its entries. Its sizes are in steps of 8 pixels, where 63 means any. */
  private writeOutline(caster: Caster, number: number): number {
    const { pixelsAcross, pixelsUp } = this.field.space;
    const half = Math.min(63, Math.ceil(((caster.x1 - caster.feetX) * pixelsAcross) / 8));
    const height = Math.min(63, Math.ceil(((caster.z1 - caster.feetZ) * pixelsUp) / 8));
    this.writeArt(this.sun, caster);
    this.features |= FEATURE.OUTLINES;
    return number | (half << 20) | (height << 26);
  }

  private writeArt(table: Table, caster: Caster): void {
    const stamp = caster.stamp as Stamp;
    const address = table.take(2);
    table.setFloats(address, caster.texelXX, caster.texelXY, caster.texelYX, caster.texelYY);
    table.setFloats(address + 1, caster.toFeetX, caster.toFeetY, 0, 0);
    table.words[4 * address + 6] = this.art.addressOf(stamp);
    table.words[4 * address + 7] = (stamp.height << 16) | stamp.width;
  }
}
