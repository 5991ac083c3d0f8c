import type { IUniform, Texture, WebGLRenderer } from 'three';
import type { CellRange } from '../../math/shapes.js';
import { GROUND } from '../../geometry/surface/bands.js';
import { BandPainter } from '../bands/band-painter.js';
import type { BandPicture } from '../bands/band-picture.js';
import { CachedBand } from '../bands/cached-band.js';
import type { Origin } from '../gpu/origin.js';
import { FEATURE } from './features.js';
import { PictureLighter } from './picture-lighter.js';
import type { DrawingParts } from './parts.js';
import type { PieceExtension } from './piece-extension.js';

const [ART, NOTES, UNLIT] = [0, 1, 2];

const blocks: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** Makes the ground's picture a lit one, from up to three unlit ones. Most scenes need only one. */
export class LitGround {
  /** How many pieces the last update visited, and the scene time at which one of them moves on. */
  visited = 0;
  expires = Infinity;
  /** Those of its art, of its notes, and of its part that takes no light. */
  readonly pictures: readonly BandPicture[];
  /** Those of light, and the pictures' textures. */
  readonly uniforms: Record<string, IUniform>;
  private readonly shown: CachedBand;
  private readonly plainPainter: BandPainter;
  private readonly extension: PieceExtension;
  private readonly lighter: PictureLighter;
  private readonly painters: BandPainter[];
  private readonly bands: CachedBand[];

  constructor(
    { source, raster, art, ground, painter }: DrawingParts,
    extension: PieceExtension,
    origin: Origin,
    shared: Record<string, IUniform>,
  ) {
    this.shown = ground;
    this.plainPainter = painter;
    this.extension = extension;
    this.painters = [ART, NOTES, UNLIT].map(() => new BandPainter(source, art));
    this.bands = this.painters.map((own) => new CachedBand(source, GROUND, raster, own));
    this.pictures = this.bands.map(({ picture }) => picture);
    this.feed(ground.picture);
    const [groundArt, groundNotes, groundUnlit] = this.bands.map(textureUnlessBlank);
    const uniforms = (this.uniforms = { ...shared, groundArt, groundNotes, groundUnlit });
    this.lighter = new PictureLighter({
      pictures: this.pictures,
      uniforms,
      origins: [origin, origin],
    });
  }

  get isBlank(): boolean {
    return this.bands[ART].pass.quads === 0;
  }

  /** What lighting its pictures needs. */
  get features(): number {
    return this.lighter.features;
  }

  /** Spoils another picture wherever the art is painted, while that is made from it. */
  feed(other: BandPicture, isFed = (): boolean => true): void {
    this.pictures[ART].onPaint.push(({ minX, minY, maxX, maxY }) => {
      if (!isFed()) return;
      const scale = other.pixelCost;
      blocks.minX = minX * scale;
      blocks.minY = minY * scale;
      blocks.maxX = (maxX + 1) * scale - 1;
      blocks.maxY = (maxY + 1) * scale - 1;
      other.spoilBlocks(blocks);
    });
  }

  update(renderer: WebGLRenderer, filter: number): void {
    const { extension, lighter, shown } = this;
    const isLit = (extension.features & (FEATURE.LIT | FEATURE.FOG)) !== 0;
    const painter = isLit ? lighter : this.plainPainter;
    if (shown.picture.painter !== painter) shown.invalidate();
    shown.picture.painter = painter;
    this.visited = 0;
    this.expires = Infinity;
    if (!isLit) return;

    this.paint(ART, renderer, filter | FEATURE.GROUND_ART);
    this.expires = this.bands[ART].expires;
    // Painting the art has shown what else is needed.
    const features = extension.features | extension.notes.features;
    lighter.features = features | (features & FEATURE.FOG ? FEATURE.NOTED : 0);
    if (lighter.features & FEATURE.NOTED) {
      this.paint(NOTES, renderer, FEATURE.GROUND_NOTES | (features & FEATURE.NORMAL_MAPS));
    }
    if (features & FEATURE.PARTLY_UNLIT) this.paint(UNLIT, renderer, filter | FEATURE.GROUND_UNLIT);
  }

  invalidate(): void {
    for (const band of this.bands) band.invalidate();
  }

  release(): void {
    for (const band of this.bands) band.release();
    for (const painter of this.painters) painter.release();
    this.lighter.release();
  }

  private paint(which: number, renderer: WebGLRenderer, variant: number): void {
    const painter = this.painters[which];
    painter.visited = 0;
    this.extension.paintUnlit(this.bands[which], renderer, variant);
    this.visited += painter.visited;
  }
}

/** A band that shows nothing may still hold what it once did. */
function textureUnlessBlank({ pass, picture }: CachedBand): IUniform<Texture | null> {
  return {
    get value() {
      return pass.quads === 0 ? null : picture.target.texture;
    },
  };
}
