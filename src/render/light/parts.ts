import type { Edges } from '../../math/shapes.js';
import type { PieceSource } from '../../pieces/piece-source.js';
import type { Scene } from '../../scene/scene.js';
import type { BandPainter } from '../bands/band-painter.js';
import type { CachedBand } from '../bands/cached-band.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Raster } from '../gpu/raster.js';

/** What light needs of the drawing that it joins. */
export interface DrawingParts {
  readonly scene: Scene;
  readonly source: PieceSource;
  readonly raster: Raster;
  readonly art: ArtTexture;
  /** It paints the ground and the cover. */
  readonly painter: BandPainter;
  readonly ground: CachedBand;
  readonly actors: { readonly records: { readonly highest: number } };
  readonly cover: CachedBand;
  /** The cached picture of the actors that stand still, once there is one. */
  readonly stills?: { gain(edges: Edges): void } | null;
}
