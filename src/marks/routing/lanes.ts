import type { Footprint, Point2 } from '../../math/shapes.js';
import { NOISE } from '../polyline.js';
import { holds } from '../quad.js';

/** A routed line, as its lanes know it. */
export interface Traveller {
  readonly order: number;
  readonly width: number;
}

/** A route at a level, or with `null` on the terrain, and the boxes of the entities that it ends in. */
export interface Way {
  corners: readonly Point2[];
  level: number | null;
  ends: readonly Footprint[];
}

/** One straight run of a route. */
interface Leg {
  traveller: Traveller;
  level: number | null;
  /** The axis across it, where on that it was routed, and where it now lies. */
  across: 'x' | 'y';
  routedAt: number;
  at: number;
  /** Its ends along the other axis. */
  low: number;
  high: number;
  /** Of legs that were routed alike, one with a greater `side` lies further across, and else one with a greater `rank`. */
  side: number;
  rank: number;
  /** How wide a bundle that it is part of may be. */
  room: number;
  /** The legs that run beside it. */
  neighbours: Set<Leg>;
  /** While it is spread: its place in the order, its distance from others, and where it is pushed to from each side. */
  place: number;
  gap: number;
  pushedUp: number;
  pushedDown: number;
}

/** Legs that were routed nearer to one another than this are neighbours. */
const REACH = 0.6;
/** A bundle spans at most so much, or this share of the entity that it enters, unless its lines would then touch. */
const SPREAD = 0.7;
const FAR = 1e7;

/**
 * Moves the legs of routes that lie on one another into lanes side by side. Where each comes to lie depends only
 * on the routes, and not on the order in which they came or changed.
 */
export class Lanes {
  private readonly legs = new Map<Traveller, Leg[]>();
  /** The legs in each strip that is `REACH` wide. */
  private readonly strips = new Map<string, Set<Leg>>();
  private readonly stale = new Set<Leg>();

  /** Replaces a line's route. */
  set(traveller: Traveller, way: Way): void {
    this.delete(traveller);
    const legs = way.corners.slice(1).map((_, i) => legOf(traveller, way, i));
    this.legs.set(traveller, legs);
    for (const leg of legs) this.add(leg);
  }

  delete(traveller: Traveller): void {
    for (const leg of this.legs.get(traveller) ?? []) {
      const strip = this.strips.get(stripOf(leg))!;
      if (strip.delete(leg) && strip.size === 0) this.strips.delete(stripOf(leg));
      for (const other of leg.neighbours) {
        other.neighbours.delete(leg);
        this.stale.add(other);
      }
      this.stale.delete(leg);
    }
    this.legs.delete(traveller);
  }

  /** Spreads the bundles that have changed, and tells of each line that moves. */
  settle(onMove: (traveller: Traveller) => void): void {
    for (const first of this.stale) {
      // A set is walked on as it grows.
      const bundle = new Set([first]);
      for (const leg of bundle) {
        this.stale.delete(leg);
        for (const other of leg.neighbours) bundle.add(other);
      }
      spread([...bundle], onMove);
    }
  }

  /** The route that a line was given, in its lanes. */
  place(traveller: Traveller, route: readonly Point2[]): Point2[] {
    const points = route.map(({ x, y }) => ({ x, y }));
    for (const [i, { across, at }] of (this.legs.get(traveller) ?? []).entries()) {
      points[i][across] = points[i + 1][across] = at;
    }
    return points;
  }

  private add(leg: Leg): void {
    const { strips } = this;
    for (const step of [-1, 0, 1]) {
      for (const other of strips.get(stripOf(leg, step)) ?? []) {
        const isBeside = other.low < leg.high - NOISE && leg.low < other.high - NOISE;
        if (!isBeside || Math.abs(other.routedAt - leg.routedAt) > REACH - NOISE) continue;
        leg.neighbours.add(other);
        other.neighbours.add(leg);
      }
    }
    strips.set(stripOf(leg), (strips.get(stripOf(leg)) ?? new Set()).add(leg));
    this.stale.add(leg);
  }
}

function stripOf({ across, routedAt, level }: Leg, step = 0): string {
  return `${across} ${Math.floor(routedAt / REACH) + step} ${level}`;
}

function legOf(traveller: Traveller, { corners, level, ends }: Way, i: number): Leg {
  const [from, to] = [corners[i], corners[i + 1]];
  const isAlongX = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  const [along, across] = isAlongX ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const at = from[across];
  const [low, high] = [Math.min(from[along], to[along]), Math.max(from[along], to[along])];
  const turns = [corners[i - 1], corners[i + 2]].map((point) =>
    point ? Math.sign(point[across] - at) : 0,
  );
  const rises = to[along] > from[along];
  const [lowTurn, highTurn] = rises ? turns : turns.reverse();
  const entered = ends.filter((box) => holds(box, from) || holds(box, to));
  const widths = entered.map((box) => box[`${across}1`] - box[`${across}0`]);
  return {
    traveller,
    level,
    across,
    routedAt: at,
    at,
    low,
    high,
    // Those that turn off first lie outermost, so that few must cross.
    side: lowTurn * (FAR + low) + highTurn * (FAR - high),
    // Those that go the same way keep their order round a corner.
    rank: rises === isAlongX ? traveller.order : -traveller.order,
    room: SPREAD * (widths.length > 0 ? Math.min(...widths) : 1),
    neighbours: new Set(),
    place: 0,
    gap: 0,
    pushedUp: at,
    pushedDown: at,
  };
}

/** Pushes legs apart toward one side, and then toward the other. Halfway between those, they are apart too. */
function spread(legs: Leg[], onMove: (traveller: Traveller) => void): void {
  const spot = ({ routedAt }: Leg): number => Math.round(routedAt * 1024);
  legs.sort((a, b) => spot(a) - spot(b) || a.side - b.side || a.rank - b.rank || a.low - b.low);
  for (const [place, leg] of legs.entries()) {
    leg.place = place;
    leg.gap = gapOf(leg);
  }
  for (const leg of legs) {
    leg.pushedUp = leg.routedAt;
    for (const other of leg.neighbours) {
      if (other.place > leg.place) continue;
      leg.pushedUp = Math.max(leg.pushedUp, other.pushedUp + distanceBetween(leg, other));
    }
  }
  for (const leg of legs.reverse()) {
    leg.pushedDown = leg.routedAt;
    for (const other of leg.neighbours) {
      if (other.place < leg.place) continue;
      leg.pushedDown = Math.min(leg.pushedDown, other.pushedDown - distanceBetween(leg, other));
    }
    const at = (leg.pushedUp + leg.pushedDown) / 2;
    if (at !== leg.at) onMove(leg.traveller);
    leg.at = at;
  }
}

/** Enough for an arrowhead, or less where it is crowded. */
function gapOf({ traveller, routedAt, room, neighbours }: Leg): number {
  const wanted = 0.15 + 3 * traveller.width;
  let crowd = 0;
  for (const other of neighbours) if (Math.abs(other.routedAt - routedAt) < wanted) crowd++;
  return Math.min(wanted, room / Math.max(crowd, 1));
}

function distanceBetween(a: Leg, b: Leg): number {
  return Math.max(Math.min(a.gap, b.gap), 0.75 * (a.traveller.width + b.traveller.width));
}
