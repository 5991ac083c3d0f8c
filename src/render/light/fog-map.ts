import { DataTexture } from 'three';
import type { Vector4 } from 'three';
import type { Viewpoint } from '../../geometry/pieces/viewpoint.js';
import { clearEdges, emptyEdges, EVERYWHERE, include } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { opposite, turnedCellX, turnedCellY } from '../../math/turn.js';
import type { Fog, FogSettings } from '../../scene/light/fog.js';
import type { Device } from '../gpu/device.js';
import { FEATURE } from '../gpu/features.js';
import { describeFog } from './fog-uniforms.js';
import type { LightUniforms } from './light-uniforms.js';

/** Smooth fog, and the shifted lines of a staggered map, reach this many cells further. */
const MARGIN = 2;

const [changed, vertex] = [emptyEdges(), emptyEdges()];

/** Keeps a fog's cells on the GPU. Only the rows that change are sent again. */
export class FogMap {
  features = 0;
  private readonly device: Device;
  private readonly uniforms: LightUniforms;
  private readonly viewpoint: Viewpoint;
  private readonly onChange: (topVertices: Edges) => void;
  private texture: DataTexture | null = null;
  private settings: FogSettings | null = null;
  private colors: Uint32Array | null = null;
  private revision = 0;
  private firstRow = 0;
  private lastRow = 0;

  /** `onChange` is given the screen bounds of the top vertices of some cells that have changed. */
  constructor(
    device: Device,
    uniforms: LightUniforms,
    viewpoint: Viewpoint,
    onChange: (topVertices: Edges) => void,
  ) {
    this.device = device;
    this.uniforms = uniforms;
    this.viewpoint = viewpoint;
    this.onChange = onChange;
    device.own(this);
  }

  update(fog: Fog): void {
    const { cells, settings } = fog;
    if (settings !== this.settings || cells.colors !== this.colors) this.onChange(EVERYWHERE);
    if (cells.colors !== this.colors) this.replace(fog);
    else this.sendChanges(fog);
    this.settings = settings;
    this.revision = cells.revision;
    this.features = FEATURE.FOG | (settings.smooth ? FEATURE.SMOOTH_FOG : 0);
    this.setUniforms(fog);
  }

  dispose(): void {
    this.texture?.dispose();
  }

  private replace({ cells: { width, height, colors } }: Fog): void {
    const { renderer } = this.device;
    const limit = renderer.capabilities.maxTextureSize;
    if (Math.max(width, height) > limit) {
      throw new Error(`the fog spans more than ${limit} cells, which is this GPU's limit`);
    }
    this.dispose();
    this.colors = colors;
    this.texture =
      width === 0 ? null : new DataTexture(new Uint8Array(colors.buffer), width, height);
    this.send();
  }

  private sendChanges({ cells }: Fog): void {
    this.firstRow = Infinity;
    this.lastRow = -Infinity;
    cells.visitChanged(this.revision, this.noteBlock);
    if (this.firstRow > this.lastRow) return;
    for (let row = this.firstRow - cells.y; row <= this.lastRow - cells.y; row++) {
      this.texture?.addUpdateRange(4 * row * cells.width, 4 * cells.width);
    }
    this.send();
  }

  private send(): void {
    if (this.texture === null) return;
    this.texture.needsUpdate = true;
    this.device.renderer.initTexture(this.texture);
  }

  private readonly noteBlock = ({ minX, minY, maxX, maxY }: CellRange): void => {
    const { projection } = this.device.origin;
    const { turn } = this.viewpoint;
    this.firstRow = Math.min(this.firstRow, minY);
    this.lastRow = Math.max(this.lastRow, maxY);
    clearEdges(changed);
    for (let corner = 0; corner < 4; corner++) {
      const column = corner & 1 ? maxX + MARGIN : minX - MARGIN;
      const row = corner & 2 ? maxY + MARGIN : minY - MARGIN;
      const x = turnedCellX(turn, projection.gridX(column, row), projection.gridY(column, row));
      const y = turnedCellY(turn, projection.gridX(column, row), projection.gridY(column, row));
      vertex.left = vertex.right = projection.screenX(x, y);
      vertex.top = projection.screenY(x, y, 0);
      vertex.bottom = vertex.top + projection.tileHeight;
      include(changed, vertex);
    }
    this.onChange(changed);
  };

  private setUniforms(fog: Fog): void {
    const { uniforms } = this;
    describeFog(fog, this.device.origin.projection, uniforms);
    this.restateForView(uniforms.fogAcross.value);
    this.restateForView(uniforms.fogDown.value);
    uniforms.fogColors.value = this.texture;
  }

  /** Restates a·x + b·y + c of a cell of the scene's grid for one of the view's, from the origin. */
  private restateForView(line: Vector4): void {
    const { x: a, y: b, z: c } = line;
    const back = opposite(this.viewpoint.turn);
    const { x, y } = this.device.origin;
    const at = a * turnedCellX(back, x, y) + b * turnedCellY(back, x, y);
    line.x = a * turnedCellX(back, x + 1, y) + b * turnedCellY(back, x + 1, y) - at;
    line.y = a * turnedCellX(back, x, y + 1) + b * turnedCellY(back, x, y + 1) - at;
    line.z = at + c;
  }
}
