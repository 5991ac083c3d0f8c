import { FieldError, show } from '../../math/checks.js';
import { SIDES } from '../../scene/cells/tile-fields.js';
import type { Tiles } from '../../scene/cells/tiles.js';
import { CORNERS, EDGES, edgesAt, type Pattern, type Terrain } from './sides.js';

export interface Member extends Pattern {
  id: number;
  weight: number;
}

/** The tiles that `joins` puts in one set, by what they show. */
export class TerrainSet {
  readonly members = new Map<number, Member>();
  readonly terrains: string[];
  readonly hasEdges: boolean;
  readonly hasCorners: boolean;
  /** What lies where nothing has been painted. */
  readonly background: Terrain;
  private readonly bySides = new Map<string, Member[]>();

  constructor(tiles: Tiles, name: string, background: Terrain | undefined) {
    tiles.kinds.forEach(({ settings: { joins } }, index) => {
      if (!joins || !Object.hasOwn(joins, name)) return;
      const { center = null, weight = 1, ...given } = joins[name];
      const sides = SIDES.map((side) => given[side] ?? null);
      this.members.set(index + 1, { id: index + 1, sides, center, weight });
    });
    const all = [...this.members.values()];
    const isUsed = (side: number): boolean => all.some(({ sides }) => sides[side] !== null);
    this.hasEdges = EDGES.some(isUsed);
    this.hasCorners = CORNERS.some(isUsed);
    if (!this.hasEdges && !this.hasCorners) {
      const names = new Set(
        tiles.kinds.flatMap(({ settings }) => Object.keys(settings.joins ?? {})),
      );
      const known = [...names].map(show).join(', ') || 'none';
      throw new FieldError(
        'set',
        `no tile joins anything in ${show(name)}; the scene has ${known}`,
      );
    }
    const named = all.flatMap(({ sides, center }) => [...sides, center]);
    this.terrains = [...new Set(named)].filter((terrain) => terrain !== null);
    this.background =
      background === undefined ? this.guessBackground(all) : this.check('background', background);
    const isCornerSet = this.hasEdges && this.hasCorners && this.isLedByCorners(all);
    if (isCornerSet) this.hasEdges = false;
    for (const member of isCornerSet ? all.filter(followsCorners) : all) {
      const key = this.keyOf(member.sides);
      if (!this.bySides.has(key)) this.bySides.set(key, []);
      this.bySides.get(key)!.push(member);
    }
  }

  /** The sides that tell its tiles apart. */
  get usedSides(): number[] {
    return [...(this.hasEdges ? EDGES : []), ...(this.hasCorners ? CORNERS : [])];
  }

  check(field: string, terrain: Terrain): Terrain {
    if (terrain === null || this.terrains.includes(terrain)) return terrain;
    const known = this.terrains.map(show).join(', ');
    throw new FieldError(field, `expected ${known} or null, got ${show(terrain)}`);
  }

  keyOf(sides: Terrain[]): string {
    return this.usedSides.map((side) => this.terrains.indexOf(sides[side]!)).join();
  }

  /** The terrains other than the background that reach a pattern's sides. */
  foregroundOf({ sides }: Pattern): Terrain[] {
    return this.usedSides.map((side) => sides[side]).filter((one) => one !== this.background);
  }

  /** The tiles that show a pattern. */
  matching(pattern: Pattern): Member[] {
    const alike = this.bySides.get(this.keyOf(pattern.sides)) ?? [];
    if (this.foregroundOf(pattern).length > 0) return alike;
    const exact = alike.filter(({ center }) => (center ?? this.background) === pattern.center);
    return exact.length > 0 || pattern.center === this.background
      ? exact
      : this.standIns(pattern.center);
  }

  /** Few sets have a tile for a lone cell, so those that reach the fewest sides stand in for it. */
  standIns(terrain: Terrain): Member[] {
    return this.best((member) => {
      const reached = this.foregroundOf(member);
      return reached.length > 0 && reached.every((one) => one === terrain)
        ? reached.length
        : Infinity;
    });
  }

  /** The tiles that differ least from a pattern. To lose a terrain is worse than to add some. */
  nearest({ sides }: Pattern): Member[] {
    const cost = (member: Member, side: number): number =>
      member.sides[side] === sides[side] ? 0 : sides[side] === this.background ? 1 : 8;
    return this.best((member) => this.usedSides.reduce((sum, side) => sum + cost(member, side), 0));
  }

  describe({ sides }: Pattern): string {
    return this.usedSides.map((side) => `${SIDES[side]}: ${sides[side] ?? 'none'}`).join(', ');
  }

  private best(costOf: (member: Member) => number): Member[] {
    const all = [...this.members.values()];
    const costs = all.map(costOf);
    const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
    return least === Infinity ? [] : all.filter((_, index) => costs[index] === least);
  }

  /**
   * Whether a set that labels its edges is a corner set all the same: a terrain reaches a corner
   * without its edges, and never an edge without its corners.
   */
  private isLedByCorners(all: Member[]): boolean {
    const hasOnlyOne = (has: number, lacks: number): boolean =>
      all.some(({ sides }) => sides[has] !== this.background && sides[lacks] === this.background);
    return (
      CORNERS.some((corner) => edgesAt(corner).some((edge) => hasOnlyOne(corner, edge))) &&
      !CORNERS.some((corner) => edgesAt(corner).some((edge) => hasOnlyOne(edge, corner)))
    );
  }

  private guessBackground(all: Member[]): Terrain {
    const shown = ({ sides }: Member): Terrain[] => this.usedSides.map((side) => sides[side]);
    const tiles = all.map((member) => new Set(shown(member)));
    if (tiles.some((tile) => tile.has(null))) return null;
    // Transitions are drawn against the ground, so it borders on the most others.
    const bordersOf = (terrain: Terrain): number =>
      new Set(tiles.filter((tile) => tile.has(terrain)).flatMap((tile) => [...tile])).size;
    const most = Math.max(...this.terrains.map(bordersOf));
    const grounds: Terrain[] = this.terrains.filter((terrain) => bordersOf(terrain) === most);
    const plain = tiles.filter((tile) => tile.size === 1).flatMap((tile) => [...tile]);
    const hints = this.hasEdges && this.hasCorners ? [...groundsOfMixed(all), ...plain] : plain;
    return hints.find((terrain) => grounds.includes(terrain)) ?? grounds[0];
  }
}

/**
 * What lies on a corner alone is the ground in an inner corner of another terrain. But in a set
 * with no other kind of corner it is an outer corner, and the ground is what lies round it.
 */
function groundsOfMixed(all: Member[]): Terrain[] {
  const cornersOf = ({ sides }: Member, terrain: Terrain): number =>
    CORNERS.filter((corner) => sides[corner] === terrain).length;
  return all.flatMap(({ sides }) =>
    CORNERS.filter((corner) => edgesAt(corner).every((edge) => sides[edge] !== sides[corner])).map(
      (corner) =>
        all.some((member) => cornersOf(member, sides[corner]) === 3)
          ? sides[corner]
          : sides[corner - 1],
    ),
  );
}

/** Whether each edge between two corners of one terrain has that terrain too. */
function followsCorners({ sides }: Pattern): boolean {
  return EDGES.every(
    (edge) => sides[(edge + 7) % 8] !== sides[edge + 1] || sides[edge] === sides[edge + 1],
  );
}
