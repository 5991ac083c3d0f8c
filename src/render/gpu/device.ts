import type { WebGLRenderer } from 'three';
import type { Projection } from '../../math/projection.js';
import { ArtTexture } from './art-texture.js';
import { Origin } from './origin.js';

interface Resource {
  dispose(): void;
}

/** What all the parts that draw one scene with one renderer share. It frees what they hold on the GPU. */
export class Device {
  readonly renderer: WebGLRenderer;
  readonly origin: Origin;
  readonly art: ArtTexture;
  /** A renderer replaces its `properties` when its context is restored. */
  private readonly context: unknown;
  private readonly resources: Resource[] = [];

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

  own<T extends Resource>(resource: T): T {
    this.resources.push(resource);
    return resource;
  }

  dispose(): void {
    for (const resource of this.resources.splice(0)) resource.dispose();
  }
}
