import { emptyEdges, touches } from '../../math/shapes.js';
import type { Edges, Rect } from '../../math/shapes.js';
import { FloatList } from '../../geometry/order/lists.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { GROUND } from '../../geometry/surface/bands.js';
import { PieceList } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Raster } from '../gpu/raster.js';
import type { BandPainter } from './band-painter.js';
import type { BandPicture } from './band-picture.js';
import { BLOCK } from './blocks.js';
import { fitOf } from './cell-fit.js';

/** Fewer edits than this in a frame cost little as blocks. */
const FEWEST_EDITS = 24;
/** A cell's stale edges are this much wider than the cell. */
const SLACK = 2;
/** Art that reaches further out of its diamond is as well drawn as a rectangle. */
const MOST_REACH = 1.25;

/**
 * Edits all over the ground would leave no block of its picture good. But where every tile keeps
 * within its own diamond, an edited cell that is filled opaquely is simply drawn over the old one.
 * It also has the painter draw such tiles as diamonds, which have half the pixels.
 */
export class Overprinter {
  private readonly source: PieceSource;
  private readonly picture: BandPicture;
  private readonly painter: BandPainter;
  private readonly view: Raster;
  private readonly stale = new FloatList();
  private readonly pieces = new PieceList();
  private readonly diamond = emptyEdges();
  private readonly edges = emptyEdges();
  private readonly middle = emptyEdges();
  private readonly shown = emptyEdges();
  /** Whether any piece in the picture may leave its diamond. */
  private hasSpilled = true;
  private hasStartedAfresh = false;
  /** Of the cell that is being taken: whether it may be drawn over, and its first piece. */
  private isFit = false;
  private first = 0;

  constructor(source: PieceSource, picture: BandPicture, painter: BandPainter, view: Raster) {
    this.source = source;
    this.picture = picture;
    this.painter = painter;
    this.view = view;
    painter.inspect = this.inspect;
  }

  spoil({ left, top, right, bottom }: Edges): void {
    this.stale.push(left);
    this.stale.push(top);
    this.stale.push(right);
    this.stale.push(bottom);
  }

  /** Spoils what it cannot draw over. Returns the job that draws the rest, if there is any. */
  plan(): ((pixels: Rect) => void) | null {
    const { stale, edges, picture, painter } = this;
    const isMany = stale.length >= 4 * FEWEST_EDITS && picture.painter === painter;
    if (isMany && !this.hasStartedAfresh) {
      this.hasStartedAfresh = true;
      this.hasSpilled = false;
      picture.clear();
    }
    this.view.grownArea(BLOCK, this.shown);
    this.pieces.count = 0;
    while (stale.length > 0) {
      edges.bottom = stale.pop();
      edges.right = stale.pop();
      edges.top = stale.pop();
      edges.left = stale.pop();
      if (isMany && !this.hasSpilled && this.takeCell()) picture.notePainted(edges);
      else picture.spoil(edges);
    }
    return this.pieces.count > 0 ? this.draw : null;
  }

  private takeCell(): boolean {
    const { edges, middle, pieces } = this;
    const { tileWidth, tileHeight } = this.source.scene.projection;
    if (edges.right - edges.left !== tileWidth + SLACK) return false;
    if (edges.bottom - edges.top !== tileHeight + SLACK || !touches(edges, this.shown))
      return false;
    middle.left = middle.right = (edges.left + edges.right) / 2;
    middle.top = middle.bottom = (edges.top + edges.bottom) / 2;
    this.first = pieces.count;
    this.isFit = true;
    // An animation must make its blocks expire, which only painting them does.
    const isAnimated = this.source.visitBand(GROUND, middle, this.collect) < Infinity;
    if (!isAnimated && this.isFit && pieces.count > this.first) return true;
    pieces.count = this.first;
    return false;
  }

  private readonly collect = (piece: Piece): void => {
    const { projection } = this.source.scene;
    if (projection.screenX(piece.x0, piece.y0) !== this.middle.left) return;
    if (projection.screenY(piece.x0 + 0.5, piece.y0 + 0.5, 0) !== this.middle.top) return;
    const { reach, fills } = fitOf(piece, projection);
    this.isFit &&= this.pieces.count > this.first ? reach < 1 : fills && piece.opacity === 1;
    this.pieces.push(piece);
  };

  private readonly draw = (pixels: Rect): void => {
    const { items, count } = this.pieces;
    const area = this.painter.confine(pixels);
    for (let i = 0; i < count; i++) if (touches(items[i], area)) this.painter.add(items[i]);
    // A neighbour may have begun to spill, and its blocks must be painted after this.
    this.painter.flush();
  };

  private readonly inspect = (piece: Piece, clip: Edges): Edges | null => {
    if (piece.band !== GROUND) return null;
    const { projection } = this.source.scene;
    const { halfWidth, halfHeight } = projection;
    const { reach } = fitOf(piece, projection);
    this.hasSpilled ||= reach >= 1;
    const isAcross = piece.left >= clip.left && piece.right <= clip.right;
    if (!isAcross || piece.top < clip.top || piece.bottom > clip.bottom) return null;
    // Half a texel to a texel's corner, and a quarter of a pixel for the rasterizer's rounding.
    const { scaleX, scaleY } = this.painter.raster;
    const size = reach + (0.5 + 0.25 / scaleX) / halfWidth + (0.5 + 0.25 / scaleY) / halfHeight;
    if (size > MOST_REACH) return null;
    const { diamond } = this;
    const x = projection.screenX(piece.x0, piece.y0);
    const y = projection.screenY(piece.x0 + 0.5, piece.y0 + 0.5, 0);
    diamond.left = x - size * halfWidth;
    diamond.right = x + size * halfWidth;
    diamond.top = y - size * halfHeight;
    diamond.bottom = y + size * halfHeight;
    return diamond;
  };
}
