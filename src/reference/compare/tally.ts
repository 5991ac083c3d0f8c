import { emptyEdges, type Edges, type Rect } from '../../math/shapes.js';
import type { Cause } from './causes.js';
import type { ThingId } from './things.js';

/** How many pixels of each of the two pictures `reference` does not bear out. */
export interface WrongPixels {
  mode: number;
  against: number;
}

/** Two things that the modes put in different orders. */
export interface ComparedPair {
  /** What `mode` shows. */
  front: ThingId;
  /** What `against` shows instead. */
  back: ThingId;
  pixels: number;
  /** The cause at most of those pixels, or `null` if none is known. */
  cause: Cause | null;
  /** The rectangle of the picture that holds those pixels. */
  bounds: Rect;
  /** The side that `reference` bears out at all of those pixels. */
  right: 'mode' | 'against' | 'neither' | 'both';
  wrongPixels: WrongPixels;
}

/** Some pixels of a picture, by the pair of things at fault there. */
export interface PairedPixels {
  pixels: number;
  /** Most pixels first. Their pixels add up to `pixels`. */
  pairs: ComparedPair[];
  /** For each pixel, row by row: its pair's index plus 1, or 0 if it has none. */
  pairMap: Uint32Array;
}

export interface PairCount {
  readonly number: number;
  readonly front: ThingId;
  readonly back: ThingId;
  readonly edges: Edges;
  readonly causes: Map<Cause | null, number>;
  readonly wrongPixels: WrongPixels;
  pixels: number;
}

/** Counts the different pixels of each pair. */
export class Tally {
  private readonly counts = new Map<string, PairCount>();
  private readonly pairMap: Uint32Array;
  private readonly width: number;

  constructor(width: number, height: number) {
    this.pairMap = new Uint32Array(width * height);
    this.width = width;
  }

  pair(front: ThingId, back: ThingId): PairCount {
    const key = JSON.stringify([front, back]);
    let count = this.counts.get(key);
    if (count === undefined) {
      count = {
        number: this.counts.size + 1,
        front,
        back,
        edges: emptyEdges(),
        causes: new Map(),
        wrongPixels: { mode: 0, against: 0 },
        pixels: 0,
      };
      this.counts.set(key, count);
    }
    return count;
  }

  add(pair: PairCount, cause: Cause | null, x: number, y: number): void {
    const { edges, causes } = pair;
    pair.pixels++;
    causes.set(cause, (causes.get(cause) ?? 0) + 1);
    edges.left = Math.min(edges.left, x);
    edges.top = Math.min(edges.top, y);
    edges.right = Math.max(edges.right, x + 1);
    edges.bottom = Math.max(edges.bottom, y + 1);
    this.pairMap[y * this.width + x] = pair.number;
  }

  /** Sorts the pairs, most pixels first, and renumbers the map to match. */
  finish(): PairedPixels {
    const { pairMap } = this;
    const sorted = [...this.counts.values()].sort((a, b) => b.pixels - a.pixels);
    const places = new Uint32Array(sorted.length + 1);
    sorted.forEach(({ number }, index) => (places[number] = index + 1));
    for (let pixel = 0; pixel < pairMap.length; pixel++) {
      if (pairMap[pixel] > 0) pairMap[pixel] = places[pairMap[pixel]];
    }
    const pairs = sorted.map(({ front, back, pixels, causes, edges, wrongPixels }) => ({
      front,
      back,
      pixels,
      cause: [...causes].sort((a, b) => b[1] - a[1])[0][0],
      bounds: {
        x: edges.left,
        y: edges.top,
        width: edges.right - edges.left,
        height: edges.bottom - edges.top,
      },
      right: rightOf(wrongPixels),
      wrongPixels,
    }));
    return { pixels: pairs.reduce((sum, pair) => sum + pair.pixels, 0), pairs, pairMap };
  }
}

function rightOf({ mode, against }: WrongPixels): ComparedPair['right'] {
  if (mode > 0) return against > 0 ? 'neither' : 'against';
  return against > 0 ? 'mode' : 'both';
}
