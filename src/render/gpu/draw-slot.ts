import { BufferAttribute, BufferGeometry, GLSL3, Mesh, RawShaderMaterial, Sphere } from 'three';
import { Vector3 } from 'three';

/** The most quads in one draw call. Their corners are numbered in 16 bits. */
export const BATCH = 16_000;

const CORNERS = [0, 1, 2, 2, 1, 3];
let indices: Uint16Array | undefined;

/**
 * Quads with no attributes. They are indexed, and not instanced, which is as fast on a GPU and
 * several times as fast where WebGL runs on the CPU.
 */
export function createQuads(): BufferGeometry {
  if (indices === undefined) {
    indices = new Uint16Array(6 * BATCH);
    for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + CORNERS[i % 6];
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.boundingSphere = new Sphere(new Vector3(), 0);
  // Below 0, three skips the draw call.
  geometry.drawRange.count = -1;
  return geometry;
}

/** A place in three's order of drawing. It draws nothing itself: its `onBeforeRender` does. */
export class DrawSlot extends Mesh<BufferGeometry, RawShaderMaterial> {
  /** With `isLate`, it comes after the opaque meshes. */
  constructor(quads: BufferGeometry, renderOrder = 0, isLate = false) {
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: 'void main() { gl_Position = vec4(0.0); }',
      fragmentShader: 'out highp vec4 color; void main() { color = vec4(0.0); }',
      transparent: isLate,
      allowOverride: false,
    });
    super(quads, material);
    this.renderOrder = renderOrder;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  /** The world answers for its slots. */
  override raycast(): void {}

  /** Frees what it holds on the GPU. It can be drawn again. */
  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
