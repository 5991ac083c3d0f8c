import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, Sphere, Vector4 } from 'three';
import type { IUniform, Texture, WebGLRenderer, WebGLRenderTarget } from 'three';
import groundFragment from '../../../shaders/light/ground.frag.glsl?raw';
import groundVertex from '../../../shaders/light/ground.vert.glsl?raw';
import type { Rect } from '../../math/shapes.js';
import type { Painter } from '../bands/band-picture.js';
import { wrap } from '../bands/blocks.js';
import type { CachedBand } from '../bands/cached-band.js';
import { PassMaterial } from '../gpu/materials.js';
import { drawOffscreen } from '../gpu/offscreen.js';
import type { Origin } from '../gpu/origin.js';
import { Raster } from '../gpu/raster.js';
import { definesOf } from './features.js';
import { LIGHT_FUNCTIONS, TERMS } from './sources.js';

/** The most rectangles in one draw call. */
const BATCH = 256;
/** A rectangle's two triangles: 1 stands for its right edge, and 2 for its bottom. */
const CORNERS = [0, 1, 2, 2, 1, 3];

/**
 * Paints the ground's picture from an unlit one. The ground is flat, so a change of light costs one
 * pass over the pixels that it reaches, and no tile is drawn again.
 */
export class GroundLighter implements Painter {
  readonly raster = new Raster();
  visited = 0;
  features = 0;
  /** The pictures of the ground's art, of its notes, and of its part that takes no light. */
  private readonly bands: readonly CachedBand[];
  private readonly origin: Origin;
  private readonly corners = new BufferAttribute(new Float32Array(12 * BATCH), 2);
  private readonly scrolls = [new Vector4(), new Vector4(), new Vector4()];
  private readonly mesh: Mesh<BufferGeometry, PassMaterial>;
  private rectangles = 0;
  private compiledFor = -1;
  private renderer: WebGLRenderer | null = null;
  private target: WebGLRenderTarget | null = null;

  constructor(bands: readonly CachedBand[], origin: Origin, shared: Record<string, IUniform>) {
    this.bands = bands;
    this.origin = origin;
    const [groundArt, groundNotes, groundUnlit] = bands.map(({ picture }): IUniform<Texture> => ({
      value: picture.target.texture,
    }));
    const own = { groundArt, groundNotes, groundUnlit, scrolls: { value: this.scrolls } };
    const material = new PassMaterial(
      [
        TERMS + groundVertex,
        `uniform highp sampler2DArray art;${LIGHT_FUNCTIONS}${groundFragment}`,
      ],
      { ...this.raster.uniforms, ...shared, ...own },
      { blends: false },
    );
    const geometry = new BufferGeometry();
    geometry.setAttribute('corner', this.corners.setUsage(DynamicDrawUsage));
    geometry.boundingSphere = new Sphere();
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
  }

  get replaces(): boolean {
    return !this.bands[0].picture.isBlank;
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
    const { block } = this.bands[0].picture;
    // Every picture wraps by the number of a pixel, and a raster starts within a pixel of a block.
    const x = block * Math.round((raster.left * raster.scaleX) / block);
    const y = block * Math.round((raster.top * raster.scaleY) / block);
    for (let i = 0; i < this.bands.length; i++) {
      const { width, height } = this.bands[i].picture.target;
      this.scrolls[i].set(wrap(x, width), wrap(y, height), width, height);
    }
    if (this.features !== this.compiledFor) {
      mesh.material.defines = definesOf(this.features);
      this.compiledFor = this.features;
      mesh.material.needsUpdate = true;
    }
    raster.aim(this.origin);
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
