import { IntList } from '../../math/lists.js';
import { OUTLINE } from '../../lighting/caster.js';
import type { Caster } from '../../lighting/caster.js';
import type { SunBins } from '../../lighting/sunlight.js';
import type { TrueSpace } from '../../lighting/true-space.js';
import { FEATURE } from '../gpu/features.js';
import { CasterTable } from './caster-table.js';

/**
 * Some of the sun's casters as the shaders read them. It starts with a texel for each bin, which holds
 * a chain of solids and a list of outlines. The outlines' arts follow those.
 *
 * An outline's entry is its feet, and in one word its art's number, its half width and its height.
 */
export class SunTable extends CasterTable {
  private readonly lastWords = new IntList();

  update({ casters, revision, count, starts, items }: SunBins, space: TrueSpace): void {
    if (!this.restart(revision)) return;
    const { origin } = this.device;
    const lastWords = this.lastWords.reset(casters.length, 0);
    this.take(count);
    for (let i = 0, arts = 0; i < casters.length; i++) {
      if (casters[i].kind === OUTLINE) lastWords[i] = this.addCard(casters[i], arts++, space);
    }
    for (let i = 0; i < casters.length; i++) {
      if (casters[i].kind === OUTLINE) continue;
      lastWords[i] = this.addShape(casters[i]);
      this.features |= FEATURE.SUN_SOLIDS;
    }
    let at = this.take(2 * starts[count]);
    const { words } = this.table;
    for (let bin = 0, entry = 0; bin < count; bin++) {
      this.startChain(bin, at);
      for (; entry < starts[bin + 1] && casters[items[entry]].kind !== OUTLINE; entry++, at += 2) {
        this.writeSolid(at, casters[items[entry]], 0, lastWords[items[entry]]);
      }
      words[4 * bin + 2] = at;
      for (; entry < starts[bin + 1]; entry++, at++) {
        const { feetX, feetY, feetZ } = casters[items[entry]];
        this.setFloats(at, feetX - origin.x, feetY - origin.y, feetZ);
        words[4 * at + 3] = lastWords[items[entry]];
      }
      words[4 * bin + 3] = at;
    }
  }

  /** Returns the last word of its entries. Its sizes are in steps of 8 pixels, where 63 means any. */
  private addCard(caster: Caster, number: number, { pixelsAcross, pixelsUp }: TrueSpace): number {
    const half = Math.min(63, Math.ceil(((caster.x1 - caster.feetX) * pixelsAcross) / 8));
    const height = Math.min(63, Math.ceil(((caster.z1 - caster.feetZ) * pixelsUp) / 8));
    this.addArt(caster);
    this.features |= FEATURE.SUN_OUTLINES;
    return number | (half << 19) | (height << 25);
  }
}
