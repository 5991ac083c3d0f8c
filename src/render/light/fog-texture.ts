import { DataTexture } from 'three';
import type { WebGLRenderer } from 'three';
import type { Fog, FogSettings } from '../../scene/light/fog.js';
import type { CellRange } from '../../math/shapes.js';

/** A fog's cells on the GPU. Only the blocks that change are sent again. */
export class FogTexture {
  readonly uniform = { value: createTexture(new Uint32Array(1), 1, 1) };
  private readonly onChange: (cells: CellRange) => void;
  private settings: FogSettings | null = null;
  private colors: Uint32Array | null = null;
  private revision = 0;
  private firstRow = 0;
  private lastRow = 0;

  constructor(onChange: (cells: CellRange) => void) {
    this.onChange = onChange;
  }

  /** Tells of the cells that have changed. Returns false if any may have. */
  update(renderer: WebGLRenderer, fog: Fog | null): boolean {
    const isKnown = (fog?.settings ?? null) === this.settings;
    this.settings = fog?.settings ?? null;
    if (fog === null) return isKnown;
    const { cells } = fog;
    const since = this.revision;
    this.revision = cells.revision;
    if (cells.colors !== this.colors) {
      const { width, height, colors } = cells;
      const limit = renderer.capabilities.maxTextureSize;
      if (Math.max(width, height) > limit) {
        throw new Error(`the fog spans more than ${limit} cells, which is this GPU's limit`);
      }
      this.colors = colors;
      if (width === 0) return false;
      this.uniform.value.dispose();
      this.uniform.value = createTexture(colors, width, height);
      renderer.initTexture(this.uniform.value);
      return false;
    }
    this.firstRow = Infinity;
    this.lastRow = -Infinity;
    cells.visitChanged(since, this.noteBlock);
    if (this.firstRow > this.lastRow) return isKnown;
    const texture = this.uniform.value;
    for (let row = this.firstRow - cells.y; row <= this.lastRow - cells.y; row++) {
      texture.addUpdateRange(4 * row * cells.width, 4 * cells.width);
    }
    texture.needsUpdate = true;
    renderer.initTexture(texture);
    return isKnown;
  }

  dispose(): void {
    this.uniform.value.dispose();
    this.colors = null;
  }

  private readonly noteBlock = (block: CellRange): void => {
    this.firstRow = Math.min(this.firstRow, block.minY);
    this.lastRow = Math.max(this.lastRow, block.maxY);
    this.onChange(block);
  };
}

function createTexture(colors: Uint32Array, width: number, height: number): DataTexture {
  const texture = new DataTexture(new Uint8Array(colors.buffer), width, height);
  texture.needsUpdate = true;
  return texture;
}
