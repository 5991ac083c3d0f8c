import type { Entity } from '../scene/entities/entity.js';
import type { Light, LightSettings } from '../scene/light/light.js';
import { emptyEdges } from '../math/shapes.js';
import type { Edges } from '../math/shapes.js';
import { Bearer } from './bearer.js';
import { BIN_MARGIN, Bins } from './bins.js';
import { OUTLINE } from './caster.js';
import type { Caster } from './caster.js';
import type { Casters } from './casters.js';
import { Brightness } from './glow.js';
import type { LightListener } from './glow.js';
import { LIGHT_GAP } from './shadow-ray.js';
import type { TrueSpace } from './true-space.js';

/** A lamp's casters are listed by direction, in this many sectors. shaders/light/light.glsl agrees. */
export const SECTORS = 32;

const HALF_TURN = SECTORS / 2;
/** What a lamp reaches on screen is told in this many upright slices, to leave out the corners. */
const SLICES = 8;
const edges = emptyEdges();

/** A point light as a picture sees it: in true space, with the casters that stand in its light. */
export class Lamp extends Brightness {
  x = 0;
  y = 0;
  z = 0;
  radius = 0;
  softness = 0;
  shadows = false;
  readonly bearer = new Bearer();
  /** Nearest first, and by sector their numbers. */
  readonly casters: Caster[] = [];
  readonly sectors = new Bins();
  /** Whether its casters are still to be listed. */
  isStale = true;
  /** It lies within the terrain, and lights nothing. */
  isBuried = false;
  /** For whoever keeps lamps. */
  seen = 0;
  private settings: LightSettings | null = null;
  private parent: Entity | null = null;

  /** Returns whether anything differs. `x`, `y` and `z` are the light's place in true space. */
  differsFrom(
    { settings, parent }: Light,
    x: number,
    y: number,
    z: number,
    bearer: Bearer,
  ): boolean {
    if (!bearer.equals(this.bearer)) return true;
    const isStill = x === this.x && y === this.y && z === this.z;
    return !isStill || settings !== this.settings || parent !== this.parent;
  }

  follow({ settings, parent }: Light, x: number, y: number, z: number, bearer: Bearer): void {
    if (settings !== this.settings) this.take(settings);
    this.settings = settings;
    this.parent = parent;
    this.bearer.set(bearer.exists, bearer.x, bearer.y);
    this.x = x;
    this.y = y;
    this.z = z;
    this.radius = settings.radius;
    this.softness = settings.softness;
    this.shadows = settings.shadows;
    this.isStale = this.shadows;
    this.isBuried = false;
  }

  /** Whether a caster can shadow anything that it lights. */
  isShadowedBy(caster: Caster): boolean {
    if (!this.shadows || caster.kind === OUTLINE) return false;
    if (caster.entity !== null && caster.entity === this.parent) return false;
    const above = Math.max(caster.z0 - this.z, this.z - caster.z1, 0);
    return (
      this.distanceTo(caster) ** 2 + Math.max(above - this.softness, 0) ** 2 < this.radius ** 2
    );
  }

  /** How far away on the ground plane a point must be, at the least, for a caster to shadow it. */
  distanceTo({ x0, y0, x1, y1 }: Caster): number {
    const x = Math.max(x0 - this.x, this.x - x1, 0);
    const y = Math.max(y0 - this.y, this.y - y1, 0);
    return Math.max(Math.sqrt(x * x + y * y) - this.softness - 2 * BIN_MARGIN, 0);
  }

  listCasters({ still, moving, columns }: Casters): void {
    const { casters, sectors } = this;
    this.isStale = false;
    this.isBuried = this.z + LIGHT_GAP < (this.depthOfTerrain(columns) || -Infinity);
    casters.length = 0;
    this.addCasters(still);
    this.addCasters(moving);
    casters.sort(this.nearerFirst);
    sectors.restart(SECTORS);
    for (let i = 0; i < casters.length; i++) this.putInSectors(i);
    sectors.finish();
  }

  /** Tells a listener of all that it reaches. Nothing lies below the height `lowest`. */
  invalidate(space: TrueSpace, lowest: number, listener: LightListener): void {
    const reach = this.radius * space.pixelsAcross;
    const left = space.screenX(this.x, this.y) - reach;
    const highest = (listener.highestLift / space.projection.rise) * space.level;
    for (let slice = 0; slice < SLICES; slice++) {
      edges.left = left + (2 * reach * slice) / SLICES;
      edges.right = edges.left + (2 * reach) / SLICES;
      if (this.reachWithin(edges, space, lowest, highest)) listener.invalidate(edges);
    }
  }

  /**
   * Gives an upright slice of the screen the top and the bottom of what it lights there, between two
   * heights. Returns false if that is nothing.
   */
  private reachWithin(slice: Edges, space: TrueSpace, lowest: number, highest: number): boolean {
    const { pixelsAcross, pixelsUp, sin, cos } = space;
    const middle = space.screenX(this.x, this.y);
    const aside = Math.max(slice.left - middle, middle - slice.right, 0) / pixelsAcross;
    const squared = (this.radius + BIN_MARGIN) ** 2 - aside * aside;
    // The heights, from its own, of the highest and the lowest point on screen.
    const rise = Math.sqrt(squared) * cos;
    const high = Math.max(Math.min(rise, highest - this.z), lowest - this.z);
    const low = Math.min(Math.max(-rise, lowest - this.z), highest - this.z);
    const pixelsAhead = (pixelsUp * sin) / cos;
    const level = space.screenY(this.x, this.y, this.z);
    slice.top = level - high * pixelsUp - Math.sqrt(squared - high * high) * pixelsAhead;
    slice.bottom = level - low * pixelsUp + Math.sqrt(squared - low * low) * pixelsAhead;
    return slice.top <= slice.bottom;
  }

  private addCasters(all: readonly Caster[]): void {
    for (let i = 0; i < all.length; i++) if (this.isShadowedBy(all[i])) this.casters.push(all[i]);
  }

  /** The least height of the terrain right round it, so that a light on a cliff's face shines. */
  private depthOfTerrain(columns: Casters['columns']): number {
    let least = Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const x = Math.floor(this.x + (corner & 1 ? LIGHT_GAP : -LIGHT_GAP));
      const y = Math.floor(this.y + (corner & 2 ? LIGHT_GAP : -LIGHT_GAP));
      least = Math.min(least, columns.solidHeight(x, y));
    }
    return least;
  }

  private putInSectors(index: number): void {
    const caster = this.casters[index];
    const margin = this.softness + 2 * BIN_MARGIN;
    const x0 = caster.x0 - margin - this.x;
    const y0 = caster.y0 - margin - this.y;
    const x1 = caster.x1 + margin - this.x;
    const y1 = caster.y1 + margin - this.y;
    const isInside = x0 <= 0 && y0 <= 0 && x1 >= 0 && y1 >= 0;
    // From outside it spans under half a turn, so each corner lies to one side of its middle.
    const middle = sectorOf(x0 + x1, y0 + y1);
    let first = isInside ? 1 - HALF_TURN : 0;
    let last = isInside ? HALF_TURN : 0;
    for (let corner = 0; corner < 4 && !isInside; corner++) {
      const x = corner & 1 ? x1 : x0;
      const y = corner & 2 ? y1 : y0;
      const ahead = (sectorOf(x, y) - middle) & (SECTORS - 1);
      if ((x0 + x1) * y > (y0 + y1) * x) last = Math.max(last, ahead);
      else first = Math.min(first, -(-ahead & (SECTORS - 1)));
    }
    for (let step = first; step <= Math.min(last, first + SECTORS - 1); step++) {
      this.sectors.put((middle + step) & (SECTORS - 1), index);
    }
  }

  private readonly nearerFirst = (a: Caster, b: Caster): number =>
    this.distanceTo(a) - this.distanceTo(b);
}

/** The sector of a direction on the ground plane. They are counted from +x toward +y. */
export function sectorOf(x: number, y: number): number {
  const share = x / (Math.abs(x) + Math.abs(y) + 1e-9);
  return Math.floor(((y >= 0 ? 1 - share : 3 + share) * SECTORS) / 4) % SECTORS;
}

/** The screen bounds of a ball in true space. */
export function ballOnScreen(
  space: TrueSpace,
  x: number,
  y: number,
  z: number,
  radius: number,
  target: Edges,
): Edges {
  const across = radius * space.pixelsAcross;
  const down = (radius * space.pixelsUp) / space.cos;
  target.left = space.screenX(x, y) - across;
  target.right = target.left + 2 * across;
  target.top = space.screenY(x, y, z) - down;
  target.bottom = target.top + 2 * down;
  return target;
}
