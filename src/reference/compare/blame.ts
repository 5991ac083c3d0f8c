import type { Scan } from '../scan.js';
import { NO_SURFACE } from '../surfaces.js';
import type { CauseFinder } from './causes.js';
import type { SideRow } from './side-row.js';
import type { PairCount, Tally } from './tally.js';
import { thingOf } from './things.js';

/** Names what each of two pictures shows at a pixel where they differ, and counts it for that pair. */
export class Blame {
  private readonly scan: Scan;
  private readonly tally: Tally;
  private readonly causes: CauseFinder;
  private readonly pairs = new Map<number, PairCount>();

  constructor(scan: Scan, tally: Tally, causes: CauseFinder) {
    this.scan = scan;
    this.tally = tally;
    this.causes = causes;
  }

  add(first: SideRow, second: SideRow, x: number, y: number): PairCount {
    const [one, other] = [first.stack, second.stack];
    one.resolve(x);
    other.resolve(x);
    let place = 0;
    while (place < one.count && one.at(place) === other.at(place)) place++;
    const explained = place < one.count || place < other.count;
    const front = explained ? one.at(place) : first.shownByColor(x);
    const back = explained ? other.at(place) : second.shownByColor(x);
    const pair = this.pairOf(front, back);
    this.tally.add(pair, this.causes.causeOf(front, back), x, y);
    return pair;
  }

  private pairOf(front: number, back: number): PairCount {
    const { surfaces, pieces, ray } = this.scan;
    const i = front === NO_SURFACE ? -1 : surfaces.piece(front);
    const j = back === NO_SURFACE ? -1 : surfaces.piece(back);
    const key = i * (pieces.count + 1) + j;
    let pair = this.pairs.get(key);
    if (pair === undefined) {
      pair = this.tally.pair(
        thingOf(pieces.items[i] ?? null, ray.projection),
        thingOf(pieces.items[j] ?? null, ray.projection),
      );
      this.pairs.set(key, pair);
    }
    return pair;
  }
}
