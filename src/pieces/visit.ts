import type { ArtRef } from '../art/art-ref.js';
import type { Frame } from '../art/frame.js';
import { Placement } from '../art/placement.js';
import { EntityList } from '../entities/entity-list.js';
import { emptyBox, emptyEdges, touches } from '../math/shapes.js';
import type { Edges, RampDirection } from '../math/shapes.js';
import { Piece } from '../surface/piece.js';
import type { PieceVisitor } from '../surface/piece.js';
import { CellWalk } from './cell-walk.js';
import type { Drawable } from './drawable.js';
import { FadeTarget } from './fade-target.js';
import type { Viewpoint } from './viewpoint.js';

/** One call of a piece source: what was asked for, and all the scratch that answering it needs. */
export class Visit {
  readonly scene: Drawable;
  readonly viewpoint: Viewpoint;
  area: Edges = emptyEdges();
  visitor: PieceVisitor = () => {};
  /** The scene time at which the first animation that was met moves on. */
  expires = Infinity;
  readonly fade = new FadeTarget();

  readonly piece = new Piece();
  readonly placement = new Placement();
  readonly box = emptyBox();
  readonly reach = emptyEdges();
  readonly shift = { x: 0, y: 0 };
  /** The terrain's column that is being described. */
  readonly column = { x: 0, y: 0, low: 0, high: 0, ramp: null as RampDirection | null };
  readonly walk = new CellWalk();
  readonly found = new EntityList();

  constructor(scene: Drawable, viewpoint: Viewpoint) {
    this.scene = scene;
    this.viewpoint = viewpoint;
  }

  /** The frame that art shows, if it was started at scene time `since`. */
  frameOf(art: ArtRef | null, since = 0): Frame | null {
    if (art === null) return null;
    if (!art.animated) return art.frame;
    const seconds = this.viewpoint.time - since;
    this.expires = Math.min(this.expires, art.nextChange(seconds) + since);
    return art.frameAt(seconds);
  }

  /** Hands over the piece, if it can show. */
  emit(): void {
    if (this.piece.opacity > 0 && touches(this.piece, this.area)) this.visitor(this.piece);
  }
}
