import { SUBPIXELS } from '../../geometry/surface/piece.js';
import { emptyEdges, EVERYWHERE, include } from '../../math/shapes.js';
import type { Damage } from '../actors/actor-set.js';
import type { Records } from '../gpu/records.js';

/** When more than this change in a frame, to tell where costs more than to draw everything. */
export const MOST_TRACKED = 1024;
/** In art pixels. */
const STEP = 8;
const [edges, before] = [emptyEdges(), emptyEdges()];

/** Tells the pictures where sprites have changed, or once too many have, that anything may have. */
export class SpriteDamage {
  /** Whether places are being told in this frame. After a frame of too many changes, they are not. */
  isTracking = true;
  private readonly records: Records;
  private readonly damage: Damage;
  private changed = 0;

  constructor(records: Records, damage: Damage) {
    this.records = records;
    this.damage = damage;
  }

  begin(): void {
    if (this.damage.isTotal?.()) this.isTracking = false;
  }

  /** Counts some changes. Returns whether their places are to be told. */
  count(changes: number): boolean {
    this.changed += changes;
    return (this.isTracking &&= this.changed <= MOST_TRACKED);
  }

  tell(sprite: number): void {
    this.damage.invalidate(this.records.edgesOfSprite(sprite, edges));
  }

  /** Of one that has just moved so many subpixels. */
  tellMove(sprite: number, across: number, down: number): void {
    const x = across / SUBPIXELS;
    const y = down / SUBPIXELS;
    this.records.edgesOfSprite(sprite, edges);
    before.left = edges.left - x;
    before.top = edges.top - y;
    before.right = edges.right - x;
    before.bottom = edges.bottom - y;
    // After a step, one rectangle holds both places.
    if (Math.abs(x) + Math.abs(y) <= STEP) include(edges, before);
    else this.damage.invalidate(before);
    this.damage.invalidate(edges);
  }

  finish(): void {
    if (this.changed > 0 && !this.isTracking) this.damage.invalidate(EVERYWHERE);
    this.isTracking = this.changed <= MOST_TRACKED;
    this.changed = 0;
  }
}
