import { LessEqualDepth, OrthographicCamera, Vector4, WebGLRenderTarget } from 'three';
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
import { useOwnDepths } from '../gpu/depth-scale.js';
import { Device } from '../gpu/device.js';
import { DrawList } from '../gpu/draw-list.js';
import { createQuads, DrawSlot } from '../gpu/draw-slot.js';
import { FEATURE } from '../gpu/features.js';
import { HostTarget } from '../gpu/host-target.js';
import { PASSES } from '../gpu/passes.js';
import { QuadRenderer } from '../gpu/quad-renderer.js';
import { Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import type { IsoWorld } from '../iso-world.js';

/** A texel whose alpha is exactly the threshold must not be lost to 32-bit rounding. */
const ALPHA_NOISE = 1e-6;
const PIXEL = { left: 0, top: 0, right: 1, bottom: 1 };
const NO_SCROLL = new Vector4(0, 0, 1, 1);
const CAMERA = new OrthographicCamera();

/** The hit at a screen point, read from an ID buffer. It waits for the GPU, as `pick` does not. */
export function pickById(
  world: IsoWorld,
  renderer: WebGLRenderer,
  screen: PointLike,
  options: PickOptions = {},
): Hit | null {
  let buffer = world.idBuffer as IdBuffer | null;
  if (!buffer?.device.serves(renderer)) {
    buffer?.dispose();
    world.idBuffer = buffer = new IdBuffer(world.scene, renderer);
  }
  return buffer.pick(checkPoint('point', screen), world.pickOptions(options));
}

/** Picks by drawing the number of each piece into one pixel, with the shader that draws the art. */
class IdBuffer {
  readonly device: Device;
  private readonly scene: Scene;
  private readonly raster = new Raster();
  private readonly target = new WebGLRenderTarget(1, 1);
  private readonly slot = new DrawSlot(createQuads());
  private readonly quads: QuadRenderer;
  private readonly records: Records;
  /** The ground, the actors that go by depth, and all that is painted over them. */
  private readonly lists: DrawList[];
  private pieces: Piece[] = [];

  constructor(scene: Scene, renderer: WebGLRenderer) {
    this.scene = scene;
    this.device = new Device(renderer, scene.projection);
    this.quads = new QuadRenderer(this.device, this.slot);
    this.records = new Records(this.device, new PieceSource(scene));
    this.lists = [0, 1, 2].map(() => new DrawList(this.records));
  }

  pick(point: Point2, options: PickOptions): Hit | null {
    checkPick(point, options);
    const { scene } = this;
    const refused = new Set<unknown>();
    for (;;) {
      this.list(point, options, refused);
      const piece = this.draw(leastAlpha(options) / 255 - ALPHA_NOISE);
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
    this.slot.release();
    this.device.dispose();
  }

  private list(point: Point2, options: PickOptions, refused: Set<unknown>): void {
    const { scene, raster, records } = this;
    records.walls.clear();
    const { mode = 'zbuffer' } = options;
    const area = areaAround(scene, point, emptyEdges());
    const source = new PieceSource(scene);
    const found: Piece[] = [];
    source.isForPicks = true;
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
    const lists = [ground, goesByDepth(mode) ? actors.toSorted(compareCards) : [], over];

    raster.left = point.x - 0.5;
    raster.top = point.y - 0.5;
    this.device.origin.follow(raster.area);
    this.device.art.follow(scene.art);
    this.pieces = [];
    for (const [i, list] of this.lists.entries()) {
      list.clear();
      for (const piece of lists[i]) {
        const record = this.pieces.push(piece) - 1;
        records.write(record, piece);
        records.fill(record, record + 1);
        list.add(record);
      }
    }
  }

  /** Gives the piece in front, among the texels that have at least some alpha. */
  private draw(leastAlpha: number): Piece | undefined {
    const { quads, records, target, slot } = this;
    const { renderer, origin } = this.device;
    const [ground, byDepth, painted] = this.lists;
    const features = FEATURE.SHAPES | FEATURE.DEPTH_MAPS | FEATURE.IDENTIFY;
    const pass = { ...PASSES.replaced, alpha: [leastAlpha, 1] as const };
    this.raster.aim(quads.uniforms, origin);
    useOwnDepths(quads.uniforms, records.lowest, records.highest);
    slot.onBeforeRender = () => {
      quads.toTarget(target, PIXEL, NO_SCROLL, null);
      quads.clear();
      quads.drawPieces(ground, { ...PASSES.ground, blends: false }, features);
      quads.drawPieces(ground, pass, features);
      quads.drawPieces(byDepth, { ...pass, depthFunc: LessEqualDepth, depthWrite: true }, features);
      quads.drawPieces(painted, pass, features);
      quads.toHost(PIXEL);
    };
    renderOffscreen(renderer, target, slot);
    const bytes = new Uint8Array(4);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, bytes);
    return this.pieces[new DataView(bytes.buffer).getUint32(0) - 1];
  }
}

/** Has three draw a slot to a target of ours, and leaves the renderer as it was. */
function renderOffscreen(renderer: WebGLRenderer, target: WebGLRenderTarget, slot: DrawSlot): void {
  const { info, xr } = renderer;
  const { autoReset } = info;
  const { enabled } = xr;
  const host = new HostTarget(renderer);
  info.autoReset = xr.enabled = false;
  host.save();
  try {
    renderer.setRenderTarget(target);
    renderer.render(slot, CAMERA);
  } finally {
    host.restore();
    info.autoReset = autoReset;
    xr.enabled = enabled;
  }
}
