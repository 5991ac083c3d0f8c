import { IntList } from '../../order/lists.js';
import type { Bins } from '../../shading/bins.js';
import { BOX, RELIEF, WEDGE } from '../../shading/caster.js';
import type { Caster } from '../../shading/caster.js';
import type { Lamp } from '../../shading/lamp.js';
import type { LightField } from '../../shading/light-field.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Origin } from '../gpu/origin.js';
import { FEATURE } from './features.js';
import { Table } from './table.js';

/**
 * A light field as the shaders read it. A list is one texel: the address of its first entry, and
 * the one past its last. Each table starts with a list for each bin.
 *
 * - A caster's entry: (z0, z1, least distance from the lamp, its shape's address or 0), footprint.
 * - A wedge's shape: its plane and kind. That of art: feet and kind, matrix, (offset, address, size),
 *   and a relief's scale.
 * - A lamp's entry: its place, and twice its record's address, plus 1 if it has shadows to test.
 * - A lamp's record: colour and radius, then for each sector a list of casters, and the softness.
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
    const { sun, casters, sunRevision, lampRevision } = this.field;
    if (sun.shadows && sunRevision !== this.sunRevision) {
      this.sun.restart();
      this.writeLists(this.sun, casters.all, sun.bins, null);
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

  private writeLamps(): void {
    const { lamps: table, origin } = this;
    const { lamps, lampBins: bins } = this.field;
    table.restart();
    const first = this.writeStarts(table, bins, 1, 0);
    const records = this.records.reset(lamps.length, 0);
    for (let i = 0; i < lamps.length; i++) {
      const lamp = lamps[i];
      const isShadowed = lamp.shadows && lamp.casters.length > 0;
      const address = table.take(1);
      records[i] = 2 * address + +isShadowed;
      table.setFloats(address, lamp.red, lamp.green, lamp.blue, lamp.radius);
      if (isShadowed) this.writeLists(table, lamp.casters, lamp.sectors, lamp);
      this.features |= FEATURE.LAMPS | (isShadowed ? FEATURE.LAMP_SHADOWS : 0);
    }
    for (let entry = 0; entry < bins.starts[bins.count]; entry++) {
      const { x, y, z } = lamps[bins.items[entry]];
      table.setFloats(first + entry, x - origin.x, y - origin.y, z, 0);
      table.words[4 * (first + entry) + 3] = records[bins.items[entry]];
    }
  }

  /** Takes room for the lists and their entries, and returns the first entry's address. */
  private writeStarts(table: Table, bins: Bins, texels: number, softness: number): number {
    const { count, starts } = bins;
    const lists = table.take(count);
    const first = table.take(texels * starts[count]);
    const { words, floats } = table;
    for (let bin = 0, at = 4 * lists; bin < count; bin++, at += 4) {
      words[at] = first + texels * starts[bin];
      words[at + 1] = first + texels * starts[bin + 1];
      floats[at + 2] = softness;
    }
    return first;
  }

  private writeLists(table: Table, casters: Caster[], bins: Bins, lamp: Lamp | null): void {
    const { x, y } = this.origin;
    const { softness } = lamp ?? this.field.sun;
    const first = this.writeStarts(table, bins, 2, softness);
    const shapes = this.shapes.reset(casters.length, 0);
    for (let i = 0; i < casters.length; i++) shapes[i] = this.writeShape(table, casters[i]);
    for (let entry = 0, at = first; entry < bins.starts[bins.count]; entry++, at += 2) {
      const caster = casters[bins.items[entry]];
      table.setFloats(at, caster.z0, caster.z1, lamp?.distanceTo(caster) ?? 0, 0);
      table.words[4 * at + 3] = shapes[bins.items[entry]];
      table.setFloats(at + 1, caster.x0 - x, caster.y0 - y, caster.x1 - x, caster.y1 - y);
    }
    if (softness > 0) this.features |= FEATURE.SOFT_SHADOWS;
  }

  private writeShape(table: Table, caster: Caster): number {
    const { kind, stamp, slopeX, slopeY } = caster;
    const { x, y } = this.origin;
    if (kind === BOX) return 0;
    if (stamp === null) {
      const address = table.take(1);
      table.setFloats(address, slopeX, slopeY, caster.planeZ + slopeX * x + slopeY * y, WEDGE);
      this.features |= FEATURE.WEDGES;
      return address;
    }
    const address = table.take(kind === RELIEF ? 4 : 3);
    table.setFloats(address, caster.feetX - x, caster.feetY - y, caster.feetZ, kind);
    table.setFloats(address + 1, caster.texelXX, caster.texelXY, caster.texelYX, caster.texelYY);
    table.setFloats(address + 2, caster.toFeetX, caster.toFeetY, 0, 0);
    table.words[4 * address + 10] = this.art.addressOf(stamp);
    table.words[4 * address + 11] = (stamp.height << 16) | stamp.width;
    if (kind === RELIEF) table.setFloats(address + 3, caster.mapScale, 0, 0, 0);
    this.features |= FEATURE.CASTING_ART | (kind === RELIEF ? FEATURE.RELIEFS : 0);
    return address;
  }
}
