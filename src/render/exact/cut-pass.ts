import { DataTexture, FloatType, RGBAFormat } from 'three';
import cutFragment from '../../../shaders/cut.frag.glsl?raw';
import cutVertex from '../../../shaders/cut.vert.glsl?raw';
import type { Edges } from '../../math/shapes.js';
import type { PassMaterial } from '../gpu/materials.js';
import type { CutSource, QuadPass } from '../gpu/quad-pass.js';
import type { Records } from '../gpu/records.js';
import { EDGES, FLOATS } from './cuts.js';
import type { Cuts } from './cuts.js';

/** shaders/cut.*.glsl have the same number. */
const PER_ROW = 512;

/** Makes one of the z-buffer's passes draw a list of cuts, in place of whole records. */
export class CutPass implements CutSource {
  private readonly pass: QuadPass;
  private readonly records: Records;
  private readonly uniform = { value: createTexture(1) };
  private floats = this.uniform.value.image.data as Float32Array;
  /** The pass's own cuts come first, and then this frame's clipped copies. */
  private count = 0;

  constructor(pass: QuadPass, records: Records) {
    this.pass = pass;
    this.records = records;
  }

  restart(): void {
    // All of the texture is sent each time, so it also shrinks.
    const rows = Math.ceil(this.count / PER_ROW);
    this.count = 0;
    if (this.uniform.value.image.height > 4 * rows + 4) this.resize(rows + 1);
    this.pass.restart();
    this.pass.cuts = this;
  }

  add({ floats: from, count }: Cuts): void {
    const first = this.take(count);
    const { pass, floats } = this;
    for (let i = 0; i < count * FLOATS; i++) floats[first * FLOATS + i] = from[i];
    for (let i = 0; i < count; i++) pass.push(first + i);
  }

  dropCopies(): void {
    this.count = this.pass.quads;
  }

  recordOf(cut: number): number {
    return this.floats[cut * FLOATS];
  }

  clip(cut: number, edges: Edges): number {
    const { screenX, screenY } = this.records.origin;
    const from = cut * FLOATS;
    const left = Math.max(this.floats[from + EDGES], edges.left - screenX);
    const top = Math.max(this.floats[from + EDGES + 1], edges.top - screenY);
    const right = Math.min(this.floats[from + EDGES + 2], edges.right - screenX);
    const bottom = Math.min(this.floats[from + EDGES + 3], edges.bottom - screenY);
    if (left >= right || top >= bottom) return -1;
    const copy = this.take(1);
    const at = copy * FLOATS + EDGES;
    const floats = this.floats.copyWithin(copy * FLOATS, from, from + FLOATS);
    floats[at] = left;
    floats[at + 1] = top;
    floats[at + 2] = right;
    floats[at + 3] = bottom;
    return copy;
  }

  fit(material: PassMaterial): void {
    if (material.uniforms.cuts) return;
    material.vertexShader += cutVertex;
    material.fragmentShader += cutFragment;
    material.uniforms.cuts = this.uniform;
  }

  release(): void {
    this.uniform.value.dispose();
  }

  /** Makes room for more cuts, and returns the first one's number. */
  private take(count: number): number {
    const { maxRows } = this.records;
    const rows = Math.ceil((this.count + count) / PER_ROW);
    if (rows > maxRows) {
      const limit = maxRows * PER_ROW;
      throw new Error(
        `exact needs more than ${limit} parts for this view, which is this GPU's limit`,
      );
    }
    if (rows > this.uniform.value.image.height) this.resize(Math.min(maxRows, 2 * rows));
    this.uniform.value.needsUpdate = true;
    this.count += count;
    return this.count - count;
  }

  private resize(rows: number): void {
    const kept = this.floats.subarray(0, this.count * FLOATS);
    this.release();
    this.uniform.value = createTexture(rows);
    this.floats = this.uniform.value.image.data as Float32Array;
    this.floats.set(kept);
  }
}

function createTexture(rows: number): DataTexture {
  const floats = new Float32Array(rows * PER_ROW * FLOATS);
  return new DataTexture(floats, (PER_ROW * FLOATS) / 4, rows, RGBAFormat, FloatType);
}
