import { IntList } from '../../math/lists.js';
import type { Lamp } from '../../lighting/lamp.js';
import type { LightField } from '../../lighting/light-field.js';
import { keyOfFeet } from '../../lighting/owner.js';
import { snap } from '../../geometry/surface/piece.js';
import { CasterTable } from './caster-table.js';
import { FEATURE } from '../gpu/features.js';

/**
 * The lamps as the shaders read them. It starts with a texel for each bin, which holds a list of lamps.
 *
 * - A lamp's entry: its place, and its record's address, negated if it has shadows to test.
 * - A lamp's record: colour and 1 / radius, then for each sector a chain of solids and the softness.
 *   Its place lies just before that, with the key of its bearer's feet, or 0.
 */
export class LampTable extends CasterTable {
  /** For each lamp, the last word of its entries. */
  private readonly records = new IntList();
  private readonly shapes = new IntList();

  update({ lamps, lampBins, lampRevision }: LightField): void {
    if (!this.restart(lampRevision)) return;
    const { count, starts, items } = lampBins;
    const first = this.take(count + starts[count]) + count;
    for (let bin = 0; bin < count; bin++) {
      this.table.words[4 * bin] = first + starts[bin];
      this.table.words[4 * bin + 1] = first + starts[bin + 1];
    }
    const records = this.records.reset(lamps.length, 0);
    for (let i = 0; i < lamps.length; i++) records[i] = this.addRecord(lamps[i]);
    const { words } = this.table;
    for (let entry = 0; entry < starts[count]; entry++) {
      const record = records[items[entry]];
      const place = 4 * Math.abs(record) - 4;
      const at = 4 * (first + entry);
      for (let axis = 0; axis < 3; axis++) words[at + axis] = words[place + axis];
      words[at + 3] = record;
    }
  }

  /** Returns the last word of its entries. */
  private addRecord(lamp: Lamp): number {
    const isShadowed = lamp.shadows && lamp.casters.length > 0;
    const address = this.take(2) + 1;
    const { x, y } = this.device.origin;
    // On the lattice, so that 32 bits give the same light from any origin.
    this.setFloats(address - 1, snap(lamp.x) - x, snap(lamp.y) - y, lamp.z);
    const { bearer } = lamp;
    this.table.words[4 * address - 1] = bearer.exists ? keyOfFeet(bearer.x - x, bearer.y - y) : 0;
    this.setFloats(address, lamp.red, lamp.green, lamp.blue, 1 / lamp.radius);
    if (isShadowed) this.addSectors(lamp);
    this.features |= FEATURE.LAMPS | (isShadowed ? FEATURE.LAMP_SHADOWS : 0);
    return isShadowed ? -address : address;
  }

  private addSectors(lamp: Lamp): void {
    const { casters, sectors, softness } = lamp;
    const { count, starts, items } = sectors;
    const chains = this.take(count);
    const first = this.take(2 * starts[count]);
    const shapes = this.shapes.reset(casters.length, 0);
    for (let i = 0; i < casters.length; i++) shapes[i] = this.addShape(casters[i]);
    for (let sector = 0, entry = 0; sector < count; sector++) {
      this.startChain(chains + sector, first + 2 * entry);
      this.table.floats[4 * (chains + sector) + 2] = softness;
      for (; entry < starts[sector + 1]; entry++) {
        const caster = casters[items[entry]];
        this.writeSolid(first + 2 * entry, caster, lamp.distanceTo(caster), shapes[items[entry]]);
      }
    }
    if (softness > 0) this.features |= FEATURE.SOFT_LAMPS;
  }
}
