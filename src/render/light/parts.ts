import type { IUniform, Texture, Vector4 } from 'three';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Scene } from '../../scene/scene.js';
import type { LightField } from '../../lighting/light-field.js';
import type { ActorBand } from '../actors/actor-band.js';
import type { BandPainter } from '../bands/band-painter.js';
import type { CachedBand } from '../bands/cached-band.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Origin } from '../gpu/origin.js';
import type { Raster } from '../gpu/raster.js';
import type { StillCache } from '../stills/still-cache.js';
import type { LampTable } from './lamp-table.js';
import type { LitGround } from './lit-ground.js';
import type { PieceExtension } from './piece-extension.js';

/** What light needs of the drawing that it joins. */
export interface DrawingParts {
  readonly scene: Scene;
  readonly source: PieceSource;
  readonly raster: Raster;
  readonly art: ArtTexture;
  /** It paints the ground and the cover. */
  readonly painter: BandPainter;
  readonly ground: CachedBand;
  readonly actors: ActorBand;
  readonly cover: CachedBand;
  /** The cached picture of the actors that stand still, once there is one. */
  readonly stills?: StillCache | null;
}

/** What a lit drawing lends to its relighter. */
export interface LightParts {
  /** Whether there is light, and WebGL runs on the CPU. */
  readonly isDear: boolean;
  readonly ceiling: number;
  readonly origin: Origin;
  readonly field: LightField;
  readonly lampTable: LampTable;
  readonly extension: PieceExtension;
  readonly ground: LitGround;
  /** For `BEHIND_SURFACES`: the picture, if the frame shows it, and where the view lies in it. */
  readonly surfaces: IUniform<Texture | null>;
  readonly surfacesScroll: IUniform<Vector4>;
}
