import { DataTexture } from 'three';
import type { Texture, WebGLRenderer } from 'three';
import { Sampling } from '../../geometry/surface/sampling.js';
import type { Projection } from '../../math/projection.js';
import type { MaterialDefinition } from '../../scene/materials/definition.js';
import { ArtTexture } from './art-texture.js';
import { faultOf } from './material-code.js';
import { Origin } from './origin.js';

interface Resource {
  dispose(): void;
}

/** What all the parts that draw one scene with one renderer share. It frees what they hold on the GPU. */
export class Device {
  readonly renderer: WebGLRenderer;
  readonly origin: Origin;
  readonly art: ArtTexture;
  readonly sampling = new Sampling();
  /** What was wrong with materials, until it is told. */
  readonly faults: Error[] = [];
  private readonly compiled = new WeakMap<MaterialDefinition, boolean>();
  /** A renderer replaces its `properties` when its context is restored. */
  private readonly context: unknown;
  private readonly resources: Resource[] = [];
  private readonly plain = this.own(new DataTexture(new Uint8Array(4)));

  constructor(renderer: WebGLRenderer, projection: Projection) {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    this.renderer = renderer;
    this.context = renderer.properties;
    this.origin = new Origin(projection);
    this.art = this.own(new ArtTexture(gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number));
  }

  /** Whether it still has what it sent to that renderer. */
  serves(renderer: WebGLRenderer): boolean {
    return renderer.properties === this.context;
  }

  compiles(material: MaterialDefinition): boolean {
    if (!this.compiled.has(material)) {
      const fault = faultOf(this.renderer.getContext() as WebGL2RenderingContext, material);
      this.compiled.set(material, fault === null);
      if (fault !== null) this.faults.push(fault);
    }
    return this.compiled.get(material) === true;
  }

  /** Has three make a texture now, and gives WebGL's handle of it. */
  create(texture: Texture): WebGLTexture {
    this.renderer.initTexture(texture);
    return (this.renderer.properties.get(texture) as { __webglTexture: WebGLTexture })
      .__webglTexture;
  }

  /** Readies WebGL to take words as they lie. three's own way makes a dozen more calls for each upload. */
  bindForUpload(handle: WebGLTexture): WebGL2RenderingContext {
    const { renderer } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    if (
      gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL) ||
      gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL)
    ) {
      // A host's texture has left them on. three keeps track of them, so it must be the one to turn them off.
      this.plain.needsUpdate = true;
      renderer.initTexture(this.plain);
    }
    renderer.state.activeTexture(gl.TEXTURE0);
    renderer.state.bindTexture(gl.TEXTURE_2D, handle);
    return gl;
  }

  own<T extends Resource>(resource: T): T {
    this.resources.push(resource);
    return resource;
  }

  dispose(): void {
    for (const resource of this.resources.splice(0)) resource.dispose();
  }
}
