import type { Vector4 } from 'three';
import type { Viewpoint } from '../../geometry/pieces/viewpoint.js';
import { clearEdges, emptyEdges, EVERYWHERE, include } from '../../math/shapes.js';
import type { CellRange, Edges } from '../../math/shapes.js';
import { opposite, turnedCellX, turnedCellY } from '../../math/turn.js';
import { MAX_FOG_SIDE } from '../../scene/light/fog-cells.js';
import type { Fog, FogSettings } from '../../scene/light/fog.js';
import type { Device } from '../gpu/device.js';
import { FEATURE } from '../gpu/features.js';
import { describeFog } from './fog-uniforms.js';
import { FogWindow } from './fog-window.js';
import type { LightUniforms } from './light-uniforms.js';

/** Smooth fog, and the shifted lines of a staggered map, reach this many cells further. */
const MARGIN = 2;
/** What is seen may stand on a cell this far beyond those of the ground in view. */
const OUT_OF_VIEW = 512;

const [changed, vertex] = [emptyEdges(), emptyEdges()];
const middle = { x: 0, y: 0 };

/** Keeps a fog's cells on the GPU. Only the rows that change are sent again. */
export class FogMap {
  features = 0;
  private readonly device: Device;
  private readonly uniforms: LightUniforms;
  private readonly viewpoint: Viewpoint;
  private readonly onChange: (topVertices: Edges) => void;
  private readonly cells: FogWindow;
  private settings: FogSettings | null = null;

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
    const maxSide = Math.min(MAX_FOG_SIDE, device.renderer.capabilities.maxTextureSize);
    this.cells = new FogWindow(maxSide, this.noteBlock);
    device.own(this);
  }

  /** `area` is the part of the screen that is drawn. */
  update(fog: Fog, { left, top, right, bottom }: Edges): void {
    const { cells, device } = this;
    const { projection } = device.origin;
    const { settings } = fog;
    if (settings !== this.settings) this.onChange(EVERYWHERE);
    middle.x = (left + right) / 2;
    middle.y = (top + bottom) / 2;
    projection.toCell(middle, 0, middle, this.viewpoint.turn);
    const inView = (right - left) / projection.tileWidth + (bottom - top) / projection.tileHeight;
    if (cells.follow(fog.cells, middle, inView + OUT_OF_VIEW)) {
      device.renderer.initTexture(cells.texture!);
    }
    this.settings = settings;
    this.features = FEATURE.FOG | (settings.smooth ? FEATURE.SMOOTH_FOG : 0);
    this.setUniforms(fog);
  }

  dispose(): void {
    this.cells.dispose();
  }

  private readonly noteBlock = ({ minX, minY, maxX, maxY }: CellRange): void => {
    const { projection } = this.device.origin;
    const { turn } = this.viewpoint;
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
    describeFog(fog, this.cells, this.device.origin.projection, uniforms);
    this.restateForView(uniforms.fogAcross.value);
    this.restateForView(uniforms.fogDown.value);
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
