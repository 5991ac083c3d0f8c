import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, Sphere } from 'three';
import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import rectsVertex from '../../../shaders/light/rects.vert.glsl?raw';
import relightFragment from '../../../shaders/light/relight.frag.glsl?raw';
import type { Rect } from '../../math/shapes.js';
import type { Painter } from '../bands/band-picture.js';
import { drawOffscreen } from '../gpu/offscreen.js';
import { Raster } from '../gpu/raster.js';
import { FEATURE } from './features.js';
import { PictureMaterial } from './picture-material.js';
import type { PictureSetup } from './picture-material.js';

/** The most rectangles in one draw call. */
const BATCH = 256;
/** A rectangle's two triangles: 1 stands for its right edge, and 2 for its bottom. */
const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * Paints a lit picture from unlit ones. A change of light then costs one pass over the pixels that it
 * reaches, and no piece is drawn again.
 */
export class PictureLighter implements Painter {
  readonly raster: Raster;
  visited = 0;
  features = 0;
  private readonly setup: PictureSetup;
  private readonly corners = new BufferAttribute(new Float32Array(12 * BATCH), 2);
  private readonly mesh: Mesh<BufferGeometry, PictureMaterial>;
  private rectangles = 0;
  private renderer: WebGLRenderer | null = null;
  private target: WebGLRenderTarget | null = null;

  constructor(setup: PictureSetup, fragment = relightFragment, raster = new Raster()) {
    const uniforms = { ...raster.uniforms, ...setup.uniforms };
    const geometry = new BufferGeometry();
    geometry.setAttribute('corner', this.corners.setUsage(DynamicDrawUsage));
    geometry.boundingSphere = new Sphere();
    this.raster = raster;
    this.setup = setup;
    this.mesh = new Mesh(
      geometry,
      new PictureMaterial(rectsVertex, fragment, { ...setup, uniforms }),
    );
    this.mesh.frustumCulled = false;
  }

  /** Without ground, a picture of the ground alone stays blank. */
  get replaces(): boolean {
    return (this.features & FEATURE.SURFACES) !== 0 || !this.setup.pictures[0].isBlank;
  }

  begin(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
    this.renderer = renderer;
    this.target = target;
    this.rectangles = 0;
  }

  paint(_band: number, { x, y, width, height }: Rect): number {
    const { corners, raster } = this;
    if (!this.replaces) return Infinity;
    for (let i = 0; i < CORNERS.length; i++) {
      const left = x - raster.viewport.x + (CORNERS[i] & 1) * width;
      const top = y - raster.viewport.y + (CORNERS[i] >> 1) * height;
      corners.setXY(6 * this.rectangles + i, left, top);
    }
    this.visited++;
    if (++this.rectangles === BATCH) this.flush();
    return Infinity;
  }

  flush(): void {
    const { mesh, raster, renderer, target } = this;
    if (this.rectangles === 0 || renderer === null || target === null) return;
    // A raster starts within a pixel of a block, and every block's side is a multiple of this.
    const x = 4 * Math.round((raster.left * raster.scaleX) / 4);
    const y = 4 * Math.round((raster.top * raster.scaleY) / 4);
    mesh.material.scrollTo(x, y);
    mesh.material.fit(this.features);
    raster.aim(this.setup.origins[0]);
    this.corners.needsUpdate = true;
    mesh.geometry.drawRange.count = 6 * this.rectangles;
    target.viewport.copy(raster.viewport);
    drawOffscreen(renderer, target, mesh);
    this.rectangles = 0;
  }

  release(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.renderer = this.target = null;
  }
}
