import { emptyEdges, touches } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { PieceSource } from '../../pieces/piece-source.js';
import type { Piece } from '../../surface/piece.js';
import { NONE } from './cast.js';
import type { Cast } from './cast.js';

/** The window reaches this share of the view's size beyond it on each side. */
const MARGIN = 1 / 8;
/** Tiles tie before every entity of the same layer, whose orders start at 0. */
const FIRST_ORDER = -(2 ** 30);

/** Keeps records for the raised terrain and the actor layers in a window around the view. */
export class StaticActors {
  /** The scene time at which one of their animations moves on. */
  expires = -Infinity;
  /** How many pieces the last update visited. */
  visited = 0;
  private readonly source: PieceSource;
  private readonly cast: Cast;
  private readonly window = emptyEdges();
  private first = NONE;
  private last = NONE;

  constructor(source: PieceSource, cast: Cast) {
    this.source = source;
    this.cast = cast;
  }

  /** To be called when the cast was cleared. */
  forget(): void {
    this.first = NONE;
    this.expires = -Infinity;
  }

  update(area: Edges): void {
    const { source, window } = this;
    const width = area.right - area.left;
    const height = area.bottom - area.top;
    this.visited = 0;
    const holdsView =
      window.left <= area.left &&
      window.top <= area.top &&
      window.right >= area.right &&
      window.bottom >= area.bottom;
    if (holdsView && window.right - window.left < 2 * width && source.viewpoint.time < this.expires)
      return;

    window.left = area.left - MARGIN * width;
    window.right = area.right + MARGIN * width;
    window.top = area.top - MARGIN * height;
    window.bottom = area.bottom + MARGIN * height;
    this.cast.drop(this.first);
    this.first = this.last = NONE;
    this.expires = source.visitActorCells(window, this.add);
  }

  spoil(edges: Edges): void {
    if (touches(edges, this.window)) this.expires = -Infinity;
  }

  private readonly add = (piece: Piece): void => {
    const { cast } = this;
    const record = cast.take();
    if (this.last === NONE) this.first = record;
    else cast.next[this.last] = record;
    this.last = record;
    cast.rank(record, piece.layer === null ? -Infinity : 0, 0, FIRST_ORDER + this.visited++);
    cast.write(record, piece, 0);
  };
}
