import { AlwaysDepth, Group, LessEqualDepth, Vector2, WebGLRenderTarget } from 'three';
import type { WebGLRenderer } from 'three';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Point2 } from '../../math/shapes.js';
import { describeHit, ownerOf } from '../../geometry/picking/hit.js';
import type { Hit } from '../../geometry/picking/hit.js';
import { checkPick, leastAlpha, mayHit } from '../../geometry/picking/options.js';
import type { PickOptions } from '../../geometry/picking/options.js';
import { areaAround } from '../../geometry/picking/surfaces.js';
import { goesByDepth } from '../../geometry/order/draw-mode.js';
import { paintOrder } from '../../geometry/order/paint-order.js';
import { PieceSource } from '../../geometry/pieces/piece-source.js';
import { Piece } from '../../geometry/surface/piece.js';
import { Ray } from '../../geometry/surface/ray.js';
import { Sample, samplePiece } from '../../geometry/surface/sample.js';
import type { Scene } from '../../scene/scene.js';
import { ACTOR, GROUND } from '../../geometry/surface/bands.js';
import { compareCards } from '../../geometry/surface/ties.js';
import { ArtTexture } from '../gpu/art-texture.js';
import { pieceMaterial, SOLID_ALPHA, VARIANT } from '../gpu/materials.js';
import type { PassOptions } from '../gpu/materials.js';
import { drawOffscreen, eraseOffscreen, readOffscreen } from '../gpu/offscreen.js';
import { QuadPass } from '../gpu/quad-pass.js';
import { Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import type { IsoWorld } from '../iso-world.js';

/** A texel whose alpha is exactly the threshold must not be lost to 32-bit rounding. */
const ALPHA_NOISE = 1e-6;
const PIXEL = { x: 0, y: 0, width: 1, height: 1 };

/** The hit at a screen point, read from an ID buffer. It waits for the GPU, as `pick` does not. */
export function pickById(
  world: IsoWorld,
  renderer: WebGLRenderer,
  screen: PointLike,
  options: PickOptions = {},
): Hit | null {
  world.idBuffer ??= new IdBuffer(world.scene);
  return world.idBuffer.pick(renderer, checkPoint('point', screen), world.pickOptions(options));
}

/** @internal Picks by drawing the number of each piece into one pixel, with the shader that draws the art. */
export class IdBuffer {
  private readonly scene: Scene;
  private readonly raster = new Raster();
  private readonly records: Records;
  private readonly target = new WebGLRenderTarget(1, 1);
  private readonly alpha = new Vector2(0, 1);
  private readonly group = new Group();
  private readonly passes: QuadPass[];
  private pieces: Piece[] = [];
  private context: unknown = null;

  constructor(scene: Scene) {
    this.scene = scene;
    this.records = new Records(scene.projection, new ArtTexture());
    const { alpha } = this;
    const kinds: PassOptions[] = [
      { alpha: SOLID_ALPHA, depthFunc: AlwaysDepth, depthWrite: true, asGround: true },
      { alpha },
      { alpha, depthFunc: LessEqualDepth, depthWrite: true },
      { alpha },
    ];
    this.passes = kinds.map((kind, order) => {
      const material = pieceMaterial(this.raster, this.records, { ...kind, blends: false });
      material.choose(VARIANT.SHAPES | VARIANT.MAPS | VARIANT.IDENTIFY);
      return new QuadPass('id', material, order);
    });
    this.group.add(...this.passes);
  }

  pick(renderer: WebGLRenderer, point: Point2, options: PickOptions): Hit | null {
    checkPick(point, options);
    if (this.context !== renderer.properties) this.dispose();
    this.context = renderer.properties;
    const { scene } = this;
    const refused = new Set<unknown>();
    for (;;) {
      this.list(point, options, refused);
      const piece = this.draw(renderer);
      if (piece === undefined) return null;
      const sample = new Sample();
      samplePiece(piece, new Ray(scene.projection).aim(point.x, point.y), sample);
      const hit = describeHit(scene, piece, sample, point, options.turn);
      if (options.filter?.(hit) ?? true) return hit;
      refused.add(ownerOf(piece));
    }
  }

  dispose(): void {
    this.target.dispose();
    this.records.dispose();
    this.records.art.dispose();
    for (const pass of this.passes) pass.release();
  }

  private list(point: Point2, options: PickOptions, refused: Set<unknown>): void {
    const { scene, raster, records } = this;
    const { mode = 'zbuffer' } = options;
    const area = areaAround(scene, point, emptyEdges());
    const source = new PieceSource(scene);
    const found: Piece[] = [];
    source.viewpoint.aim(scene, options.turn, options.parallaxCenter);
    source.visitAll(area, (piece) => {
      if (mayHit(piece, options) && !refused.has(ownerOf(piece)))
        found.push(new Piece().copy(piece));
    });
    const [ground, actors] = [GROUND, ACTOR].map((band) =>
      found.filter((one) => one.band === band),
    );
    const { screenX } = new Ray(scene.projection).aim(point.x, point.y);
    const painted = goesByDepth(mode) ? [] : paintOrder(actors, mode, scene.projection, screenX);
    const over = [...painted, ...found.filter(({ band }) => band > ACTOR)];
    const lists = [ground, ground, goesByDepth(mode) ? actors.toSorted(compareCards) : [], over];

    raster.left = point.x - 0.5;
    raster.top = point.y - 0.5;
    records.origin.follow(raster.area);
    records.art.collect(scene.art.removedTexels);
    this.alpha.x = leastAlpha(options) / 255 - ALPHA_NOISE;
    this.pieces = [];
    for (const [i, pass] of this.passes.entries()) {
      pass.restart();
      for (const piece of lists[i]) {
        const record = this.pieces.push(piece) - 1;
        records.write(record, piece);
        records.fill(record, record + 1);
        pass.push(record);
      }
      pass.finish();
    }
  }

  private draw(renderer: WebGLRenderer): Piece | undefined {
    const { raster, records, target } = this;
    const range = 2 * (Math.max(records.highest, -records.lowest) + 16);
    // At one pixel only the order of depths matters, so they are measured from the ground there.
    raster.uniforms.cameraDepth.value.set(-1 / range, 1 / range, 0.5);
    raster.aim(records.origin);
    records.upload();
    eraseOffscreen(renderer, target, PIXEL);
    drawOffscreen(renderer, target, this.group);
    return this.pieces[new DataView(readOffscreen(renderer, target).buffer).getUint32(0) - 1];
  }
}
