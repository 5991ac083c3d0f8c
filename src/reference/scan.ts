import { show } from '../math/checks.js';
import type { Edges } from '../math/shapes.js';
import { PieceSource } from '../geometry/pieces/piece-source.js';
import { PieceList, type Piece } from '../geometry/surface/piece.js';
import { Ray } from '../geometry/surface/ray.js';
import { Sample, samplePiece } from '../geometry/surface/sample.js';
import { Sampling, type SamplingOptions } from '../geometry/surface/sampling.js';
import type { Scene } from '../scene/scene.js';
import { PixelShader } from '../lighting/pixel-shader.js';
import { ACTOR } from '../geometry/surface/bands.js';
import type { Framing, ReferenceOptions } from './framing.js';
import { Surfaces } from './surfaces.js';

/** A block's greatest side, in pixels and in art pixels alike. It bounds the pieces held at once. */
const BLOCK_SIDE = 2048;
/** How many rows share one list of the pieces that cross them. */
const STRIP_ROWS = 16;
/** A ray lies a hair from its pixel's centre, so it can meet a piece whose edges just miss that. */
const MARGIN = 1 / 16;

/** Casts a picture's rays, block by block and row by row. */
export class Scan {
  /** The block's pieces in tie order: ground, actors from `firstActor`, and from `firstCover` all that is over them. */
  readonly pieces = new PieceList();
  firstActor = 0;
  firstCover = 0;
  hasSilhouettes = false;
  /** The block's pixels. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** What the last row cast meets, by pixel from `left`. */
  readonly surfaces = new Surfaces();
  readonly ray: Ray;

  readonly source: PieceSource;
  /** `null` for a scene whose pieces show as they are. */
  readonly shader: PixelShader | null;
  private readonly framing: Framing;
  private readonly sample = new Sample();
  private readonly rayU = new Float64Array(BLOCK_SIDE);
  private readonly rayX = new Float64Array(BLOCK_SIDE);
  private readonly inStrip: number[] = [];
  private stripEnd = 0;

  /** `isAntialiased` says that the framing is of a picture's samples. */
  constructor(
    scene: Scene,
    framing: Framing,
    options: SamplingOptions = {},
    isAntialiased = false,
  ) {
    checkArtIsLoaded(scene);
    this.source = new PieceSource(scene);
    this.shader = scene.isShaded ? new PixelShader(scene, this.source) : null;
    this.framing = framing;
    this.ray = new Ray(scene.projection);
    this.ray.time = scene.time;
    this.ray.sampling = this.source.sampling = new Sampling();
    this.ray.sampling.follow(framing.zoom, options, isAntialiased);
  }

  /** Calls `visit` with each block loaded in turn. */
  forEachBlock(visit: () => void, { turn, parallax, onProgress }: ReferenceOptions): void {
    const { width, height, zoom, view } = this.framing;
    const center = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    this.source.viewpoint.aim(this.source.scene, turn, parallax ? center : null);
    // It is even, so that a pixel's samples lie in one block.
    const side = 2 * Math.ceil((BLOCK_SIDE / 2) * Math.min(zoom, 1));
    const total = Math.ceil(width / side) * Math.ceil(height / side);
    let done = 0;
    for (this.top = 0; this.top < height; this.top += side) {
      for (this.left = 0; this.left < width; this.left += side) {
        this.right = Math.min(this.left + side, width);
        this.bottom = Math.min(this.top + side, height);
        this.loadBlock();
        visit();
        onProgress?.(++done, total);
      }
    }
  }

  /** The block's pieces that have depth. */
  actors(): Piece[] {
    return this.pieces.items.slice(this.firstActor, this.firstCover);
  }

  /** The screen x of a pixel's ray. */
  screenX(x: number): number {
    return this.rayX[x - this.left];
  }

  /** The ray of a pixel in the row last cast. */
  rayAt(x: number): Ray {
    this.ray.u = this.rayU[x - this.left];
    this.ray.screenX = this.screenX(x);
    return this.ray;
  }

  /** Fills `surfaces`. A block's rows may be skipped, but must be cast from the top down. */
  castRow(y: number): void {
    const { view, zoom } = this.framing;
    const { ray, sample, surfaces, rayU, rayX, left, right } = this;
    if (y >= this.stripEnd) this.loadStrip(y);
    const screenY = view.y + (y + 0.5) / zoom;
    ray.aimDown(screenY);
    surfaces.clear(right - left);
    for (const index of this.inStrip) {
      const piece = this.pieces.items[index];
      if (!crosses(piece, screenY, screenY)) continue;
      const from = Math.max(left, Math.ceil((piece.left - MARGIN - view.x) * zoom - 0.5)) - left;
      const to =
        Math.min(right - 1, Math.floor((piece.right + MARGIN - view.x) * zoom - 0.5)) - left;
      for (let pixel = from | 0; pixel <= to; pixel++) {
        ray.u = rayU[pixel];
        ray.screenX = rayX[pixel];
        if (samplePiece(piece, ray, sample)) surfaces.add(pixel, index, sample);
      }
    }
  }

  private loadBlock(): void {
    const { pieces, ray } = this;
    const { view, zoom } = this.framing;
    const area: Edges = {
      left: view.x + this.left / zoom - MARGIN,
      top: view.y + this.top / zoom - MARGIN,
      right: view.x + this.right / zoom + MARGIN,
      bottom: view.y + this.bottom / zoom + MARGIN,
    };
    this.shader?.cover(area);
    if (ray.sampling?.renditions.isOvergrown()) ray.sampling.renditions.clear();
    pieces.count = this.firstActor = this.firstCover = 0;
    this.source.visitAll(area, (piece) => {
      pieces.push(piece);
      if (piece.band < ACTOR) this.firstActor = pieces.count;
      if (piece.band <= ACTOR) this.firstCover = pieces.count;
    });
    this.hasSilhouettes = this.actors().some(({ entity }) => entity?.settings.silhouette);
    for (let x = this.left; x < this.right; x++) {
      ray.aimAcross(view.x + (x + 0.5) / zoom);
      this.rayU[x - this.left] = ray.u;
      this.rayX[x - this.left] = ray.screenX;
    }
    this.stripEnd = 0;
  }

  private loadStrip(y: number): void {
    const { view, zoom } = this.framing;
    this.stripEnd = y + STRIP_ROWS;
    const [top, bottom] = [view.y + y / zoom, view.y + this.stripEnd / zoom];
    this.inStrip.length = 0;
    for (let index = 0; index < this.pieces.count; index++) {
      if (crosses(this.pieces.items[index], top, bottom)) this.inStrip.push(index);
    }
  }
}

function crosses(piece: Piece, top: number, bottom: number): boolean {
  return piece.top - MARGIN <= bottom && piece.bottom + MARGIN >= top;
}

/** A picture that silently lacked some of its art would be no reference. */
function checkArtIsLoaded(scene: Scene): void {
  for (const { art } of [...scene.entities, ...scene.layers, ...scene.tiles.kinds]) {
    for (const step of art?.steps ?? []) {
      const awaited = scene.art.awaitedImage(step);
      if (awaited)
        throw new Error(
          `the image ${show(awaited.name)} is not loaded; load the scene's art first`,
        );
    }
  }
}
