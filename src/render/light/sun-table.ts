import { OUTLINE } from '../../lighting/caster.js';
import type { Caster } from '../../lighting/caster.js';
import type { SunBins } from '../../lighting/sunlight.js';
import type { TrueSpace } from '../../lighting/true-space.js';
import { withRoom } from '../../math/grow.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { FEATURE } from '../gpu/features.js';
import { CasterTable } from './caster-table.js';

/**
 * Some of the sun's casters as the shaders read them. It starts with a texel for each bin, which holds
 * a chain of solids and a list of outlines. The outlines' arts follow those.
 *
 * An outline's entry is its feet, and in one word its art's number, its half width and its height.
 */
export class SunTable extends CasterTable {
  /** By caster: an outline's entry, or else in its last word that of a solid. */
  private entries = new Int32Array(0);
  private floats = new Float32Array(0);
  /** For each stamp, the last outline that had it. Most that share a stamp can share its art. */
  private readonly byStamp = new WeakMap<Stamp, { caster: Caster; word: number; round: number }>();
  private round = 0;
  private arts = 0;

  update({ casters, revision, count, starts, items }: SunBins, space: TrueSpace): void {
    if (!this.restart(revision)) return;
    this.take(count);
    this.writeEntries(casters, space);
    const hasSolids = this.features & FEATURE.SUN_SOLIDS;
    let at = this.take((hasSolids ? 2 : 1) * starts[count]);
    const { words } = this.table;
    const { entries } = this;
    for (let bin = 0, entry = 0; bin < count; bin++) {
      const end = starts[bin + 1];
      this.startChain(bin, at);
      for (; hasSolids && entry < end && casters[items[entry]].kind !== OUTLINE; entry++, at += 2) {
        this.writeSolid(at, casters[items[entry]], 0, entries[4 * items[entry] + 3]);
      }
      words[4 * bin + 2] = at;
      for (; entry < end; entry++, at++) {
        const from = items[entry] << 2;
        words[at << 2] = entries[from];
        words[(at << 2) | 1] = entries[from | 1];
        words[(at << 2) | 2] = entries[from | 2];
        words[(at << 2) | 3] = entries[from | 3];
      }
      words[4 * bin + 3] = at;
    }
  }

  private writeEntries(casters: readonly Caster[], space: TrueSpace): void {
    const { origin } = this.device;
    if (4 * casters.length > this.entries.length) {
      this.entries = withRoom(this.entries, 4 * casters.length);
      this.floats = new Float32Array(this.entries.buffer);
    }
    const { entries, floats } = this;
    this.round++;
    this.arts = 0;
    for (let i = 0; i < casters.length; i++) {
      const caster = casters[i];
      if (caster.kind !== OUTLINE) continue;
      floats[4 * i] = caster.feetX - origin.x;
      floats[4 * i + 1] = caster.feetY - origin.y;
      floats[4 * i + 2] = caster.feetZ;
      entries[4 * i + 3] = this.wordOf(caster, space);
    }
    for (let i = 0; i < casters.length; i++) {
      if (casters[i].kind === OUTLINE) continue;
      entries[4 * i + 3] = this.addShape(casters[i]);
      this.features |= FEATURE.SUN_SOLIDS;
    }
  }

  /** The last word of an outline's entries. Its sizes are in steps of 8 pixels, where 63 means any. */
  private wordOf(caster: Caster, { pixelsAcross, pixelsUp }: TrueSpace): number {
    const stamp = caster.stamp as Stamp;
    let last = this.byStamp.get(stamp);
    if (last?.round === this.round && last.caster.hasArtOf(caster)) return last.word;
    if (last === undefined) this.byStamp.set(stamp, (last = { caster, word: 0, round: 0 }));
    const half = Math.min(63, Math.ceil((caster.halfWidth * pixelsAcross) / 8));
    const height = Math.min(63, Math.ceil((caster.height * pixelsUp) / 8));
    this.addArt(caster);
    this.features |= FEATURE.SUN_OUTLINES;
    last.caster = caster;
    last.round = this.round;
    return (last.word = this.arts++ | (half << 19) | (height << 25));
  }
}
