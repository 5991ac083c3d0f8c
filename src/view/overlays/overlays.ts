import { checkSpelling } from '../../math/keys.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import type { Attachment } from '../attachment.js';
import { GridLines } from './grid-lines.js';
import { Overlay } from './overlay.js';
import type { OverlayCells, OverlayStyle } from './overlay.js';
import { dotRoute, fillCells, traceBorder, traceGrid } from './shapes.js';
import type { Shape } from './shapes.js';

/** What overlays are drawn in. An `IsoView` is one. */
export interface OverlayHost {
  readonly scene: Scene;
  readonly camera: IsoCamera;
  /** @internal */
  attach?(attachment: Attachment): void;
}

/** Makes marks that lie on the ground and are hidden by what is in front. Later ones lie on top. */
export class Overlays {
  private readonly host: OverlayHost;
  private overlays: Overlay[] = [];
  private grids: GridLines[] = [];

  constructor(host: OverlayHost) {
    this.host = host;
  }

  /** Colours whole cells. */
  cells(cells: OverlayCells, style: Loose<OverlayStyle> = {}): Overlay {
    return this.add(fillCells, cells, style, '#ffffff66', 0);
  }

  /** A line along the inside of a region's edge. */
  border(cells: OverlayCells, style: Loose<OverlayStyle> = {}): Overlay {
    return this.add(traceBorder, cells, style, '#ffffff', 1 / 16);
  }

  /** A dotted line through neighbouring cells, such as those of a path. */
  route(cells: OverlayCells, style: Loose<OverlayStyle> = {}): Overlay {
    return this.add(dotRoute, cells, style, '#ffffff', 1 / 8);
  }

  /** Lines between all cells that have a floor. They vanish when the view is zoomed far out. */
  grid(style: Loose<OverlayStyle> = {}): Pick<Overlay, 'remove'> {
    const overlay = this.add(traceGrid, [], style, '#00000040', 1 / 32);
    const grid = new GridLines(this.host.scene, overlay);
    this.grids.push(grid);
    grid.update(this.host.camera);
    return overlay;
  }

  clear(): void {
    for (const overlay of this.overlays) overlay.remove();
  }

  /** Follows the floors and the camera. A view calls it before each frame. */
  update(): void {
    for (let i = 0; i < this.grids.length; i++) this.grids[i].update(this.host.camera);
    for (let i = 0; i < this.overlays.length; i++) this.overlays[i].update();
  }

  private add(
    shape: Shape,
    cells: OverlayCells,
    style: Loose<OverlayStyle>,
    usualColor: string,
    usualWidth: number,
  ): Overlay {
    checkSpelling(style, ['color', 'width', 'onTop']);
    const { color = usualColor, width = usualWidth, onTop = false } = style;
    const overlay = new Overlay(this.host.scene, shape, { color, width, onTop }, () => {
      this.overlays = this.overlays.filter((other) => other !== overlay);
      this.grids = this.grids.filter((grid) => grid.overlay !== overlay);
    });
    this.overlays.push(overlay.set(cells));
    this.host.attach?.(this);
    return overlay;
  }
}
