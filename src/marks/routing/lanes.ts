import type { Point2 } from '../../math/shapes.js';
import { NOISE } from '../polyline.js';

/** A routed line, as its lanes know it. */
export interface Traveller {
  readonly order: number;
  readonly width: number;
}

/** One straight run of a route. */
interface Leg {
  traveller: Traveller;
  track: string;
  /** The axis across it, where on that it was routed, and where it now lies. */
  across: 'x' | 'y';
  routedAt: number;
  at: number;
  /** Its ends along the other axis, and the side toward which the route turns at each: -1, 0 or 1. */
  low: number;
  high: number;
  lowTurn: number;
  highTurn: number;
  /** 1 if lines that go its way keep to the greater side in their order, and else -1. */
  hand: number;
}

/** Legs that lie within the same such part of a cell share a track. */
const TRACK = 0.5;
/** The lanes of a track span at most so much, unless they would then touch. */
const SPREAD = 0.7;
const FAR = 1e7;

/**
 * Moves the legs of routes that lie on one another into lanes side by side. Where each comes to lie depends only
 * on the routes, and not on the order in which they came or changed.
 */
export class Lanes {
  private readonly legs = new Map<Traveller, Leg[]>();
  private readonly tracks = new Map<string, Set<Leg>>();
  private readonly stale = new Set<string>();

  /** Replaces a line's route. */
  set(traveller: Traveller, route: readonly Point2[], level: number | null): void {
    this.delete(traveller);
    const legs = route.slice(1).map((_, i) => legOf(traveller, route, i, level));
    this.legs.set(traveller, legs);
    for (const leg of legs) {
      if (!this.tracks.has(leg.track)) this.tracks.set(leg.track, new Set());
      this.tracks.get(leg.track)!.add(leg);
      this.stale.add(leg.track);
    }
  }

  delete(traveller: Traveller): void {
    for (const leg of this.legs.get(traveller) ?? []) {
      this.tracks.get(leg.track)!.delete(leg);
      this.stale.add(leg.track);
    }
    this.legs.delete(traveller);
  }

  /** Settles the tracks that have changed, and tells of each line that moves. */
  settle(onMove: (traveller: Traveller) => void): void {
    for (const track of this.stale) {
      const legs = [...this.tracks.get(track)!].sort((a, b) => a.low - b.low);
      if (legs.length === 0) this.tracks.delete(track);
      for (let first = 0, end = 1; first < legs.length; first = end++) {
        let { high } = legs[first];
        for (; end < legs.length && legs[end].low < high - NOISE; end++) {
          high = Math.max(high, legs[end].high);
        }
        spread(legs.slice(first, end), onMove);
      }
    }
    this.stale.clear();
  }

  /** The route that a line was given, in its lanes. */
  place(traveller: Traveller, route: readonly Point2[]): Point2[] {
    const points = route.map(({ x, y }) => ({ x, y }));
    for (const [i, { across, at }] of (this.legs.get(traveller) ?? []).entries()) {
      points[i][across] = points[i + 1][across] = at;
    }
    return points;
  }
}

function legOf(
  traveller: Traveller,
  route: readonly Point2[],
  i: number,
  level: number | null,
): Leg {
  const [from, to] = [route[i], route[i + 1]];
  const isAlongX = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  const [along, across] = isAlongX ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const at = from[across];
  const turns = [route[i - 1], route[i + 2]].map((point) =>
    point ? Math.sign(point[across] - at) : 0,
  );
  const rises = to[along] > from[along];
  const [lowTurn, highTurn] = rises ? turns : turns.reverse();
  return {
    traveller,
    track: `${across} ${Math.round(at / TRACK)} ${level}`,
    across,
    routedAt: at,
    at,
    low: Math.min(from[along], to[along]),
    high: Math.max(from[along], to[along]),
    lowTurn,
    highTurn,
    hand: rises === isAlongX ? 1 : -1,
  };
}

/** Those that turn off first lie outermost, so that few must cross. */
function spread(legs: Leg[], onMove: (traveller: Traveller) => void): void {
  const side = (leg: Leg): number =>
    leg.lowTurn * (FAR + leg.low) + leg.highTurn * (FAR - leg.high);
  const rank = ({ hand, traveller }: Leg): number => hand * traveller.order;
  legs.sort((a, b) => side(a) - side(b) || rank(a) - rank(b) || a.low - b.low);
  const lanes: number[] = [];
  let [last, widest, sum] = [0, 0, 0];
  for (const [i, { low, high, traveller, routedAt }] of legs.entries()) {
    lanes[i] = 0;
    for (let j = 0; j < i; j++) {
      const meets = legs[j].low < high - NOISE && low < legs[j].high - NOISE;
      if (meets) lanes[i] = Math.max(lanes[i], lanes[j] + 1);
    }
    last = Math.max(last, lanes[i]);
    widest = Math.max(widest, traveller.width);
    sum += routedAt;
  }
  const gap = Math.max(Math.min(0.15 + 3 * widest, SPREAD / last), 1.5 * widest);
  for (const [i, leg] of legs.entries()) {
    const at = sum / legs.length + (lanes[i] - last / 2) * gap;
    if (at !== leg.at) onMove(leg.traveller);
    leg.at = at;
  }
}
