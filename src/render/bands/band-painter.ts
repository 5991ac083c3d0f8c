import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges, Rect } from '../../math/shapes.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import { pieceMaterial } from '../gpu/materials.js';
import { drawOffscreen } from '../gpu/offscreen.js';
import { QuadPass } from '../gpu/quad-pass.js';
import { EDGE_MARGIN, Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import type { Painter } from './band-picture.js';

/** The most pieces in one draw call, which bounds the memory that a far zoom takes. */
const BATCH = 16_384;

/** Blends the pieces of a flat band, in order, into rectangles of a render target. */
export class BandPainter implements Painter {
  readonly raster = new Raster();
  readonly records: Records;
  variant = 0;
  visited = 0;
  /** Shown each piece that is painted. It may give the edges of a diamond that holds all of it. */
  inspect: ((piece: Piece, clip: Edges) => Edges | null) | null = null;
  private readonly source: PieceSource;
  private readonly pass: QuadPass;
  private readonly clip = emptyEdges();
  private readonly area = emptyEdges();
  private renderer: WebGLRenderer | null = null;
  private target: WebGLRenderTarget | null = null;

  constructor(source: PieceSource, art: ArtTexture) {
    this.source = source;
    this.records = new Records(source.scene.projection, art);
    this.pass = new QuadPass('band', pieceMaterial(this.raster, this.records, {}));
  }

  begin(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
    this.renderer = renderer;
    this.target = target;
    this.records.origin.follow(this.raster.area);
    this.pass.restart();
  }

  paint(band: number, pixels: Rect): number {
    return this.source.visitBand(band, this.confine(pixels), this.add);
  }

  /** Keeps what is added to a rectangle of the target's pixels. Returns the area that may show there. */
  confine({ x, y, width, height }: Rect): Edges {
    const { clip, area } = this;
    const { left, top, scaleX, scaleY, viewport } = this.raster;
    clip.left = left + (x - viewport.x) / scaleX;
    clip.top = top + (y - viewport.y) / scaleY;
    clip.right = clip.left + width / scaleX;
    clip.bottom = clip.top + height / scaleY;
    area.left = clip.left - EDGE_MARGIN;
    area.top = clip.top - EDGE_MARGIN;
    area.right = clip.right + EDGE_MARGIN;
    area.bottom = clip.bottom + EDGE_MARGIN;
    return area;
  }

  flush(): void {
    const { pass, records, raster, renderer, target } = this;
    if (pass.quads === 0 || renderer === null || target === null) return;
    records.upload();
    raster.aim(records.origin);
    pass.finish();
    pass.material.choose(this.variant | records.variant);
    target.viewport.copy(raster.viewport);
    drawOffscreen(renderer, target, pass);
    pass.restart();
  }

  release(): void {
    this.records.dispose();
    this.pass.release();
    this.renderer = this.target = null;
  }

  readonly add = (piece: Piece): void => {
    const { pass, records } = this;
    this.visited++;
    const diamond = this.inspect?.(piece, this.clip);
    if (!this.raster.holdsPixel(piece)) return;
    records.write(pass.quads, piece);
    if (diamond) records.setEdges(pass.quads, diamond);
    else records.clip(pass.quads, this.clip);
    pass.push(pass.quads, !!diamond);
    if (pass.quads === BATCH) this.flush();
  };
}
