import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, Sphere, Vector3 } from 'three';
import type { PassMaterial } from './materials.js';

/**
 * One draw call: a list of records, each drawn as a quad. The quads are indexed, not instanced,
 * which is several times faster where WebGL runs on the CPU.
 */
export class QuadPass extends Mesh<BufferGeometry, PassMaterial> {
  quads = 0;
  private indices = new Uint32Array(0);
  private changed = false;
  private readonly range = { start: 0, count: 0 };

  constructor(name: string, material: PassMaterial, renderOrder = 0) {
    super(new BufferGeometry(), material);
    this.name = name;
    this.renderOrder = renderOrder;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.geometry.boundingSphere = new Sphere(new Vector3(), 0);
    this.resize(64);
    this.finish();
  }

  restart(): void {
    this.quads = 0;
  }

  /** With `topOnly`, the quad ends below the top face of the record's box. */
  push(record: number, topOnly = false): void {
    const at = 6 * this.quads++;
    if (at === this.indices.length) this.resize(2 * this.quads);
    const { indices } = this;
    const first = 8 * record + (topOnly ? 4 : 0);
    if (indices[at + 1] === first + 1) return;
    this.changed = true;
    indices[at] = first;
    indices[at + 1] = indices[at + 4] = first + 1;
    indices[at + 2] = indices[at + 3] = first + 2;
    indices[at + 5] = first + 3;
  }

  finish(): void {
    // Below 0, three skips the draw call.
    this.geometry.drawRange.count = 6 * this.quads || -1;
    if (!this.changed) return;
    const index = this.geometry.index as BufferAttribute;
    const waiting = index.updateRanges.length > 0;
    this.range.count = Math.max(6 * this.quads, waiting ? this.range.count : 0);
    if (!waiting) index.updateRanges.push(this.range);
    index.needsUpdate = true;
    this.changed = false;
  }

  /** The world answers for its passes. */
  override raycast(): void {}

  /** Frees what it holds on the GPU. It can be drawn again. */
  release(): void {
    this.geometry.dispose();
    this.geometry.attributes = {};
    this.material.dispose();
  }

  /** Makes the next list be sent whole, for a renderer that has not seen the last. */
  forget(): void {
    this.indices.fill(0);
  }

  private resize(quads: number): void {
    const indices = new Uint32Array(6 * quads);
    indices.set(this.indices);
    this.indices = indices;
    // three deletes only the buffers of a geometry that is disposed, which cannot be in mid-frame.
    const { index } = this.geometry;
    if (index !== null) this.geometry.setAttribute(`outgrown${index.count}`, index);
    this.geometry.setIndex(new BufferAttribute(indices, 1).setUsage(DynamicDrawUsage));
  }
}
