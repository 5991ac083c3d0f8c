import { parseColor } from '../math/color.js';
import { sortRange } from '../math/sort-range.js';
import { GROUND_SINK } from '../geometry/surface/sample.js';
import { compareCards } from '../geometry/surface/ties.js';
import type { Scan } from './scan.js';
import { paintShaded } from './shaded-pixel.js';
import { NO_SURFACE } from './surfaces.js';

/** How a draw mode orders the actors of a block, where it does not simply go by depth. */
export interface Painter {
  /** Whether solid surfaces still hide by depth, so that only translucent ones are painted in order. */
  readonly testsDepth: boolean;
  /** Of two pieces, the one with the higher turn is painted later. */
  turn(piece: number, screenX: number): number;
}

/** The surfaces that show at one pixel, from the front to the first solid one. */
export class Stack {
  readonly surfaces: number[] = [];
  count = 0;
  /** How many of them are translucent. */
  translucent = 0;

  private readonly scan: Scan;
  private readonly painter: Painter | null;
  private readonly actors: number[] = [];
  private readonly spare: number[] = [];
  private screenX = 0.5;
  private tiedDepth = Number.NaN;

  /** Without a painter, it is the exact order: by depth, and then by the tie rule. */
  constructor(scan: Scan, painter: Painter | null) {
    this.scan = scan;
    this.painter = painter;
  }

  /** Finds what shows at pixel `x` of the row last cast. */
  resolve(x: number): void {
    const { surfaces, firstActor, firstCover, left } = this.scan;
    this.count = this.translucent = 0;
    let surface = surfaces.first(x - left);
    for (
      ;
      surface !== NO_SURFACE && surfaces.piece(surface) >= firstCover;
      surface = surfaces.next(surface)
    ) {
      if (this.push(surface)) return;
    }
    let actorCount = 0;
    for (
      ;
      surface !== NO_SURFACE && surfaces.piece(surface) >= firstActor;
      surface = surfaces.next(surface)
    ) {
      this.actors[actorCount++] = surface;
    }
    this.screenX = this.scan.screenX(x);
    if (actorCount > 0 && this.pushActors(actorCount, surface)) return;
    for (; surface !== NO_SURFACE; surface = surfaces.next(surface)) if (this.push(surface)) return;
  }

  /** The surface at a place in the stack, or `NO_SURFACE` for the background. */
  at(place: number): number {
    return place < this.count ? this.surfaces[place] : NO_SURFACE;
  }

  /** Paints the row last cast over a background of 0xRRGGBBAA, into the picture's row at `start`. */
  paintRow(background: number, data: Uint8Array, start: number): void {
    for (let x = this.scan.left; x < this.scan.right; x++) {
      this.resolve(x);
      if (this.scan.shader === null) this.paint(background, data, start + 4 * x);
      else paintShaded(this.scan, this, x, background).write(data, start + 4 * x);
    }
  }

  private paint(background: number, data: Uint8Array, at: number): void {
    const { surfaces } = this.scan;
    let red = 0;
    let green = 0;
    let blue = 0;
    let clear = 1;
    for (let i = 0; i < this.count; i++) {
      const surface = this.surfaces[i];
      red += clear * surfaces.channel(surface, 0);
      green += clear * surfaces.channel(surface, 1);
      blue += clear * surfaces.channel(surface, 2);
      clear *= 1 - surfaces.channel(surface, 3) / 255;
    }
    const share = (clear * (background & 255)) / 255;
    const alpha = 1 - clear + share;
    data[at + 3] = Math.round(255 * alpha);
    if (data[at + 3] === 0) return;
    data[at] = Math.min(255, Math.round((red + share * (background >>> 24)) / alpha));
    data[at + 1] = Math.min(255, Math.round((green + share * ((background >>> 16) & 255)) / alpha));
    data[at + 2] = Math.min(255, Math.round((blue + share * ((background >>> 8) & 255)) / alpha));
  }

  /** Returns true if one of them is solid. */
  private pushActors(count: number, ground: number): boolean {
    const { actors, painter } = this;
    const { surfaces } = this.scan;
    const byDepth = painter === null || painter.testsDepth;
    const hiding = byDepth ? this.nearerFirst : this.laterFirst;
    const { hasSilhouettes, ray } = this.scan;
    const isOnGround = (byDepth || hasSilhouettes) && this.hidesBelow(ground);
    const groundDepth = isOnGround ? ray.v - GROUND_SINK : -Infinity;
    if (hasSilhouettes && !byDepth) sortRange(actors, this.spare, count, this.laterFirst);
    if (hasSilhouettes && this.pushSilhouettes(count, groundDepth)) return true;
    const floor = byDepth ? groundDepth : -Infinity;
    let solid = NO_SURFACE;
    for (let i = 0; i < count; i++) {
      if (!surfaces.isSolid(actors[i]) || surfaces.depth(actors[i]) < floor) continue;
      if (solid === NO_SURFACE || hiding(actors[i], solid) < 0) solid = actors[i];
    }
    let shown = 0;
    for (let i = 0; i < count; i++) {
      if (surfaces.isSolid(actors[i]) || surfaces.depth(actors[i]) < floor) continue;
      if (solid === NO_SURFACE || hiding(actors[i], solid) < 0) actors[shown++] = actors[i];
    }
    this.tiedDepth = byDepth && solid !== NO_SURFACE ? surfaces.depth(solid) : Number.NaN;
    sortRange(actors, this.spare, shown, painter === null ? this.nearerFirst : this.tiedLast);
    for (let i = 0; i < shown; i++) this.push(actors[i]);
    return solid !== NO_SURFACE && this.push(solid);
  }

  /** Whether the ground is opaque here, from this surface down. */
  private hidesBelow(ground: number): boolean {
    const { surfaces } = this.scan;
    let clear = 255;
    for (
      let surface = ground;
      surface !== NO_SURFACE && clear >= 0.5;
      surface = surfaces.next(surface)
    ) {
      clear *= 1 - surfaces.channel(surface, 3) / 255;
    }
    return clear < 0.5;
  }

  /** Shows the actors that ask for it through what truly hides them. Returns true if one is solid. */
  private pushSilhouettes(count: number, groundDepth: number): boolean {
    const { surfaces, pieces } = this.scan;
    let depth = groundDepth;
    for (let i = 0; i < count; i++) {
      if (surfaces.isSolid(this.actors[i])) depth = Math.max(depth, surfaces.depth(this.actors[i]));
    }
    for (let i = 0; i < count; i++) {
      const surface = this.actors[i];
      const { entity, decoration, opacity } = pieces.items[surfaces.piece(surface)];
      const color = entity?.settings.silhouette;
      if (!color || decoration || surfaces.depth(surface) >= depth) continue;
      if (surfaces.channel(surface, 3) < 127.5 * opacity) continue;
      if (this.push(surfaces.recolored(surface, parseColor(color)))) return true;
    }
    return false;
  }

  private push(surface: number): boolean {
    this.surfaces[this.count++] = surface;
    if (this.scan.surfaces.isSolid(surface)) return true;
    this.translucent++;
    return false;
  }

  /** Surfaces are numbered in the order that their pieces were visited. */
  private winnerFirst(a: number, b: number): number {
    const { surfaces, pieces } = this.scan;
    return compareCards(pieces.items[surfaces.piece(b)], pieces.items[surfaces.piece(a)]) || b - a;
  }

  private readonly nearerFirst = (a: number, b: number): number =>
    this.scan.surfaces.depth(b) - this.scan.surfaces.depth(a) || this.winnerFirst(a, b);

  /** The z-buffer paints what lies right on the solid surface first, in tie order. */
  private readonly tiedLast = (a: number, b: number): number => {
    const aIsTied = this.scan.surfaces.depth(a) === this.tiedDepth;
    const bIsTied = this.scan.surfaces.depth(b) === this.tiedDepth;
    if (aIsTied && bIsTied) return this.winnerFirst(a, b);
    return Number(aIsTied) - Number(bIsTied) || this.laterFirst(a, b);
  };

  private readonly laterFirst = (a: number, b: number): number => {
    const { surfaces } = this.scan;
    const painter = this.painter as Painter;
    return (
      painter.turn(surfaces.piece(b), this.screenX) - painter.turn(surfaces.piece(a), this.screenX)
    );
  };
}
