import type { Scan } from '../scan.js';
import { Blame } from './blame.js';
import { CauseFinder } from './causes.js';
import { SideRow } from './side-row.js';
import type { Side } from './side-row.js';
import type { PairCount, Tally } from './tally.js';

/** Compares the block that a scan has loaded: two pictures with each other, and each with the truth. */
export class BlockComparison {
  private readonly scan: Scan;
  private readonly mode: SideRow;
  private readonly against: SideRow;
  /** One row of `reference`, unless a side is that already. */
  private readonly truth: SideRow;
  private readonly different: Blame;
  private readonly bothWrong: Blame;

  /** The tallies are of the pixels that differ, and of those that are wrong alike. */
  constructor(scan: Scan, sides: readonly Side[], tallies: readonly Tally[], background: number) {
    this.scan = scan;
    const rows = sides.map((side) => new SideRow(scan, side, background));
    [this.mode, this.against] = rows;
    const data = new Uint8Array(4 * scan.right);
    const picture = { width: scan.right, height: 1, data };
    this.truth =
      rows[sides.findIndex(({ mode, blank }) => mode === 'reference' && blank !== null)] ??
      new SideRow(scan, { mode: 'reference', picture, blank: data }, background);
    const usesZBuffer = sides.some(({ mode }) => mode === 'zbuffer');
    const causes = new CauseFinder(scan, usesZBuffer);
    [this.different, this.bothWrong] = tallies.map((tally) => new Blame(scan, tally, causes));
  }

  compareRow(y: number): void {
    const { scan, mode, against, truth } = this;
    scan.castRow(y);
    mode.load(y);
    against.load(y);
    if (truth !== mode && truth !== against) truth.load(0);
    for (let x = scan.left; x < scan.right; x++) {
      const modeIsWrong = !mode.agrees(truth, x);
      const againstIsWrong = !against.agrees(truth, x);
      let pair: PairCount;
      if (!mode.agrees(against, x)) pair = this.different.add(mode, against, x, y);
      else if (modeIsWrong && againstIsWrong) pair = this.bothWrong.add(mode, truth, x, y);
      else continue;
      if (modeIsWrong) pair.wrongPixels.mode++;
      if (againstIsWrong) pair.wrongPixels.against++;
    }
  }
}
