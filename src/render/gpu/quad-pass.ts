import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, Sphere, Vector3 } from 'three';
import type { Edges } from '../../math/shapes.js';
import { IntList } from '../../geometry/order/lists.js';
import type { PassMaterial } from './materials.js';
import { VARIANT } from './variants.js';

/** Numbered parts of records, which a pass can draw in their place. */
export interface CutSource {
  recordOf(cut: number): number;
  /** Gives a cut that draws the same only within some edges, for this frame. It is -1 if it is empty. */
  clip(cut: number, edges: Edges): number;
  /** Makes a material able to draw them. */
  fit(material: PassMaterial): void;
}

/**
 * One draw call: a list of records, each drawn as a quad. The quads are indexed, not instanced,
 * which is several times faster where WebGL runs on the CPU.
 */
export class QuadPass extends Mesh<BufferGeometry, PassMaterial> {
  /** Each entry is twice a record's number, plus 1 for only its level part. */
  readonly list = new IntList();
  /** What the next `finish` takes. A cache may put a shorter list here. */
  drawn = this.list;
  /** Set while the list holds the cuts of `exact`, in place of records. */
  cuts: CutSource | null = null;
  private indices = new Uint32Array(0);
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

  get quads(): number {
    return this.list.length;
  }

  restart(): void {
    this.list.length = 0;
  }

  /** The record of a quad that the last `finish` listed. */
  recordAt(quad: number): number {
    return this.recordOf(this.indices[6 * quad] >> 2);
  }

  recordOf(entry: number): number {
    return this.cuts?.recordOf(entry >> 1) ?? entry >> 1;
  }

  /** With `levelOnly`, the quad has only the rows of a box's top, or those below a card's feet. */
  push(record: number, levelOnly = false): void {
    this.list.push(2 * record + +levelOnly);
  }

  /** Chooses the variant of its shaders. */
  choose(variant: number): void {
    this.cuts?.fit(this.material);
    this.material.choose(variant | (this.cuts ? VARIANT.CUT : 0));
  }

  finish(): void {
    const { data, length } = this.drawn;
    this.drawn = this.list;
    if (6 * length > this.indices.length) this.resize(2 * length);
    const { indices } = this;
    let changed = 0;
    for (let i = 0, at = 0; i < length; i++, at += 6) {
      const first = 4 * data[i];
      if (indices[at + 1] === first + 1) continue;
      changed = at + 6;
      indices[at] = first;
      indices[at + 1] = indices[at + 4] = first + 1;
      indices[at + 2] = indices[at + 3] = first + 2;
      indices[at + 5] = first + 3;
    }
    // Below 0, three skips the draw call.
    this.geometry.drawRange.count = 6 * length || -1;
    if (changed === 0) return;
    const index = this.geometry.index as BufferAttribute;
    const waiting = index.updateRanges.length > 0;
    this.range.count = Math.max(changed, waiting ? this.range.count : 0);
    if (!waiting) index.updateRanges.push(this.range);
    index.needsUpdate = true;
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
