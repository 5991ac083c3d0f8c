import { texelOffset } from '../../art/stamp.js';
import type { Stamp } from '../../art/stamp.js';
import { emptyEdges, touches } from '../../math/shapes.js';
import type { Edges, Rect } from '../../math/shapes.js';
import { FloatList } from '../../order/lists.js';
import type { PieceSource } from '../../pieces/piece-source.js';
import { GROUND } from '../../surface/bands.js';
import { PieceList } from '../../surface/piece.js';
import type { Piece } from '../../surface/piece.js';
import type { Raster } from '../gpu/raster.js';
import type { BandPainter } from './band-painter.js';
import type { BandPicture } from './band-picture.js';
import { BLOCK } from './blocks.js';

/** Fewer edits than this in a frame cost little as blocks. */
const FEWEST_EDITS = 24;
/** A cell's stale edges are this much wider than the cell. */
const SLACK = 2;
/** How a piece lies in its cell's diamond. */
const [SPILLS, WITHIN, FILLS] = [0, 1, 2];

interface Fit {
  /** The texel point of the diamond's middle, for which `kind` was found. */
  x: number;
  y: number;
  kind: number;
}

/**
 * Edits all over the ground would leave no block of its picture good. But where every tile keeps
 * within its own diamond, an edited cell that is filled opaquely is simply drawn over the old one.
 */
export class Overprinter {
  private readonly source: PieceSource;
  private readonly picture: BandPicture;
  private readonly painter: BandPainter;
  private readonly view: Raster;
  private readonly stale = new FloatList();
  private readonly pieces = new PieceList();
  private readonly fits = new WeakMap<Stamp, Fit>();
  private readonly edges = emptyEdges();
  private readonly middle = emptyEdges();
  private readonly shown = emptyEdges();
  /** Whether a piece that was painted spills. Until that is watched for, it is `null`. */
  private hasSpilled: boolean | null = null;
  private lowestKind = FILLS;
  private firstKind = SPILLS;
  private first = 0;

  constructor(source: PieceSource, picture: BandPicture, painter: BandPainter, view: Raster) {
    this.source = source;
    this.picture = picture;
    this.painter = painter;
    this.view = view;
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
    if (isMany && this.hasSpilled === null) {
      this.hasSpilled = false;
      painter.inspect = this.inspect;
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
    this.firstKind = SPILLS;
    this.lowestKind = FILLS;
    // An animation must make its blocks expire, which only painting them does.
    const isAnimated = this.source.visitBand(GROUND, edges, this.collect) < Infinity;
    if (!isAnimated && this.firstKind === FILLS && this.lowestKind !== SPILLS) return true;
    pieces.count = this.first;
    return false;
  }

  private readonly collect = (piece: Piece): void => {
    const kind = this.kindOf(piece);
    const { projection } = this.source.scene;
    this.lowestKind = Math.min(this.lowestKind, kind);
    if (projection.screenX(piece.x0, piece.y0) !== this.middle.left) return;
    if (projection.screenY(piece.x0 + 0.5, piece.y0 + 0.5, 0) !== this.middle.top) return;
    if (this.pieces.count === this.first) this.firstKind = kind;
    this.pieces.push(piece);
  };

  private readonly draw = (pixels: Rect): void => {
    const { items, count } = this.pieces;
    const area = this.painter.confine(pixels);
    for (let i = 0; i < count; i++) if (touches(items[i], area)) this.painter.add(items[i]);
  };

  private readonly inspect = (piece: Piece): void => {
    this.hasSpilled ||= piece.band === GROUND && this.kindOf(piece) === SPILLS;
  };

  private kindOf(piece: Piece): number {
    const { stamp, x0, y0 } = piece;
    const { projection } = this.source.scene;
    const isUnscaled = Math.abs(piece.texelXX) === 1 && Math.abs(piece.texelYY) === 1;
    if (stamp === null || !isUnscaled || piece.texelXY !== 0 || piece.texelYX !== 0) return SPILLS;
    const x = (projection.screenX(x0, y0) - piece.originX) * piece.texelXX;
    const y = (projection.screenY(x0 + 0.5, y0 + 0.5, 0) - piece.originY) * piece.texelYY;
    if (x0 % 1 || y0 % 1 || x % 1 || y % 1 || projection.halfWidth % 1 || projection.halfHeight % 1)
      return SPILLS;
    let fit = this.fits.get(stamp);
    if (fit?.x !== x || fit.y !== y)
      this.fits.set(stamp, (fit = { x, y, kind: this.measure(stamp, x, y) }));
    return piece.opacity < 1 ? Math.min(fit.kind, WITHIN) : fit.kind;
  }

  private measure(stamp: Stamp, middleX: number, middleY: number): number {
    const { halfWidth, halfHeight } = this.source.scene.projection;
    let opaque = 0;
    for (let y = 0; y < stamp.height; y++) {
      for (let x = 0; x < stamp.width; x++) {
        const alpha = stamp.pixels.data[texelOffset(stamp, x, y) + 3];
        const away =
          Math.abs(x + 0.5 - middleX) * halfHeight + Math.abs(y + 0.5 - middleY) * halfWidth;
        if (alpha > 0 && away >= halfWidth * halfHeight) return SPILLS;
        if (alpha === 255) opaque++;
      }
    }
    return opaque === 2 * halfWidth * halfHeight ? FILLS : WITHIN;
  }
}
