import { DataTexture, FloatType, RGBAFormat } from 'three';
import cutFragment from '../../../shaders/cut.frag.glsl?raw';
import cutVertex from '../../../shaders/cut.vert.glsl?raw';
import type { QuadPass } from '../gpu/quad-pass.js';
import { FLOATS } from './cuts.js';
import type { Cuts } from './cuts.js';

/** shaders/cut.*.glsl have the same number. */
const PER_ROW = 512;

/** Makes one of the z-buffer's passes draw a list of cuts, in place of whole records. */
export class CutPass {
  private readonly pass: QuadPass;
  private readonly uniform = { value: createTexture(1) };

  constructor(pass: QuadPass) {
    const { material } = pass;
    this.pass = pass;
    material.vertexShader += cutVertex;
    material.fragmentShader += cutFragment;
    material.uniforms.cuts = this.uniform;
  }

  /** Starts a list, with room for so many cuts. `maxRows` is the most that the GPU takes. */
  restart(count: number, maxRows: number): void {
    const { uniform } = this;
    const rows = Math.ceil(count / PER_ROW);
    if (rows > maxRows) {
      const limit = maxRows * PER_ROW;
      throw new Error(
        `exact needs more than ${limit} parts for this view, which is this GPU's limit`,
      );
    }
    const { height } = uniform.value.image;
    // All of it is sent, so it also shrinks.
    if (rows > height || height > 4 * rows + 4) {
      uniform.value.dispose();
      uniform.value = createTexture(Math.min(maxRows, Math.ceil(1.5 * rows) + 1));
    }
    uniform.value.needsUpdate = true;
    this.pass.restart();
    this.pass.recordOfCut = this.recordOfCut;
  }

  add({ floats: from, count }: Cuts): void {
    const { pass, floats } = this;
    for (let i = 0, at = pass.quads * FLOATS; i < count * FLOATS; i++) floats[at + i] = from[i];
    for (let i = 0; i < count; i++) pass.push(pass.quads);
  }

  release(): void {
    this.uniform.value.dispose();
  }

  private readonly recordOfCut = (cut: number): number => this.floats[cut * FLOATS];

  private get floats(): Float32Array {
    return this.uniform.value.image.data as Float32Array;
  }
}

function createTexture(rows: number): DataTexture {
  const floats = new Float32Array(rows * PER_ROW * FLOATS);
  return new DataTexture(floats, (PER_ROW * FLOATS) / 4, rows, RGBAFormat, FloatType);
}
