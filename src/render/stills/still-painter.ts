import { Group } from 'three';
import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Rect } from '../../math/shapes.js';
import type { ActorBand } from '../actors/actor-band.js';
import type { Painter } from '../bands/band-picture.js';
import { pieceMaterial } from '../gpu/materials.js';
import { drawOffscreen } from '../gpu/offscreen.js';
import { QuadPass } from '../gpu/quad-pass.js';
import { Raster } from '../gpu/raster.js';
import { overlap, PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';
import { MOST_RECTS } from './rect-pass.js';
import type { StillSet } from './still-set.js';
import { Underlay } from './underlay.js';

/** What a picture is painted with. A change to any of it makes all of the picture stale. */
export interface Recipe {
  /** The actors' passes whose still records it holds. */
  passes: readonly QuadPass[];
  /** Whether it lies on the ground and the background. Else it is transparent there. */
  isOpaque: boolean;
  background: string | null;
  /** The nearness that its depths span, with the records' origin in the middle. */
  depthRange: number;
}

/** Paints the still records of the actors' passes, as a frame would, into rectangles of a target. */
export class StillPainter implements Painter {
  readonly raster = new Raster();
  readonly visited = 0;
  readonly recipe: Recipe = { passes: [], isOpaque: false, background: null, depthRange: 0 };
  variant = 0;
  private readonly actors: ActorBand;
  private readonly set: StillSet;
  private readonly space: PixelSpace;
  private readonly view: Raster;
  private readonly underlay: Underlay;
  private readonly twins = new Map<QuadPass, QuadPass>();
  private readonly group = new Group();
  private readonly pixels = new PixelBox();
  /** The view's pixel at which the raster starts. */
  private x = 0;
  private y = 0;
  private renderer: WebGLRenderer | null = null;
  private target: WebGLRenderTarget | null = null;

  constructor(actors: ActorBand, set: StillSet, space: PixelSpace, view: Raster, ground: QuadPass) {
    this.actors = actors;
    this.set = set;
    this.space = space;
    this.view = view;
    this.underlay = new Underlay(this.raster, ground);
    this.group.add(...this.underlay.passes);
  }

  /** A painter's picture has no depths, and starts from the background. */
  get replaces(): boolean {
    return !this.actors.byDepth;
  }

  begin(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
    const { raster, view } = this;
    this.renderer = renderer;
    this.target = target;
    this.x = Math.round((raster.left - view.left) * view.scaleX);
    this.y = Math.round((raster.top - view.top) * view.scaleY);
  }

  paint(_band: number, { x, y, width, height }: Rect): number {
    const { pixels, space, recipe, underlay } = this;
    const { isStill } = this.set;
    if (underlay.rects === MOST_RECTS) this.flush();
    const left = x - this.raster.viewport.x;
    const top = y - this.raster.viewport.y;
    if (recipe.isOpaque) underlay.push(pixels.set(left, top, left + width, top + height));
    pixels.set(left + this.x, top + this.y, left + this.x + width, top + this.y + height);
    for (let place = 0; place < recipe.passes.length; place++) {
      const pass = recipe.passes[place];
      const { data, length } = pass.list;
      const twin = this.twinOf(pass);
      twin.cuts = pass.cuts;
      for (let i = 0; i < length; i++) {
        const record = pass.recordOf(data[i]);
        if (isStill[record] && overlap(space.boxes[record], pixels))
          space.cut(pass, data[i], pixels, twin.list);
      }
    }
    return Infinity;
  }

  flush(): void {
    const { raster, recipe, renderer, target, underlay } = this;
    const { records } = this.actors;
    if (renderer === null || target === null) return;
    records.upload();
    raster.aim(records.origin);
    // Nearness alone, by a power of two: a pan leaves it true, and no bit of it is lost.
    raster.uniforms.cameraDepth.value.set(-1 / recipe.depthRange, 0, 0.5);
    underlay.finish(recipe.background, this.x, this.y);
    for (const pass of underlay.passes) pass.visible = !pass.isEmpty;
    for (const twin of this.twins.values()) {
      twin.finish();
      twin.choose(this.variant | records.variant);
      twin.visible = twin.quads > 0;
      twin.restart();
    }
    target.viewport.copy(raster.viewport);
    drawOffscreen(renderer, target, this.group);
  }

  release(): void {
    this.underlay.release();
    for (const twin of this.twins.values()) twin.removeFromParent().release();
    this.twins.clear();
    this.renderer = this.target = null;
  }

  private twinOf(pass: QuadPass): QuadPass {
    let twin = this.twins.get(pass);
    if (twin) return twin;
    const material = pieceMaterial(this.raster, this.actors.records, pass.material.options);
    this.twins.set(pass, (twin = new QuadPass(pass.name, material, pass.renderOrder)));
    this.group.add(twin);
    return twin;
  }
}
