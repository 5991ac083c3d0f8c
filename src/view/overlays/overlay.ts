import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { checkBoolean, checkCell, checkList, checkNumber } from '../../math/checks.js';
import { checkColor, parseColor } from '../../math/color.js';
import { checkSpelling } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { Footprint, Point2 } from '../../math/shapes.js';
import { Bed } from '../../marks/bed.js';
import { Carriers } from '../../marks/carriers.js';
import type { Part } from '../../marks/carriers.js';
import { FlatPart } from '../../marks/flat-part.js';
import { rectangle } from '../../marks/quad.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { Scene } from '../../scene/scene.js';
import { cellOfHit, groundAt } from './ground.js';
import type { Shape, Spot } from './shapes.js';

/** With `z` it lies on the floor near that level, and without it on the lowest. */
export interface OverlayCell extends Point2 {
  z?: number;
  /** In place of the overlay's own. */
  color?: string;
}

/** Cells as `[x, y, z]` or `{ x, y, z, color }`, or hits. @inline */
export type OverlayCells = readonly (Loose<OverlayCell> | PointLike | Hit)[];

export interface OverlayStyle {
  /** It may be translucent, as `#4080ff80` is. */
  color?: string;
  /** Of a line or a dot, in cells. */
  width?: number;
  /** It shows through whatever is in front. Default false. */
  onTop?: boolean;
}

const MAX_CELLS = 250_000;
/** An overlay lies on every line and text. */
const LAYER = 1e9;
const FLAT: Spot['ground'] = { z: 0, slopeX: 0, slopeY: 0 };

let made = 0;

function isHit(item: unknown): item is Hit {
  return typeof item === 'object' && item !== null && 'cell' in item && 'face' in item;
}

/** Marks on some cells. They follow the floors there, and are never picked or saved. */
export class Overlay {
  private readonly scene: Scene;
  private readonly shape: Shape;
  private readonly style: Required<OverlayStyle>;
  private readonly onRemove: () => void;
  private readonly order = made++;
  private cells: OverlayCell[] = [];
  private spots: Spot[] = [];
  private readonly carriers: Carriers;
  private readonly extent: Footprint = { x0: 0, y0: 0, x1: 0, y1: 0 };
  private readonly changes: ChangeReader;
  private removed = false;

  /** @internal */
  constructor(
    scene: Scene,
    shape: Shape,
    style: Loose<Required<OverlayStyle>>,
    onRemove: () => void,
  ) {
    this.scene = scene;
    this.changes = new ChangeReader(scene.changes, SOLID);
    this.carriers = new Carriers(scene);
    this.shape = shape;
    this.style = {
      color: checkColor('color', style.color),
      width: checkNumber('width', style.width, 0, 0.5),
      onTop: checkBoolean('onTop', style.onTop),
    };
    this.onRemove = onRemove;
  }

  /** Replaces its cells. */
  set(cells: OverlayCells): this {
    checkList('cells', cells, 0, MAX_CELLS);
    const checked = cells.map((item, i) => {
      const cell = isHit(item) ? cellOfHit(item) : item;
      const { x, y, z } = checkPoint(`cells[${i}]`, cell);
      const given = (cell as Loose<OverlayCell>).color;
      checkCell(x, y);
      if (!Array.isArray(cell)) checkSpelling(cell, ['color'], `cells[${i}]`);
      const color = given === undefined ? given : checkColor(`cells[${i}].color`, given);
      return { ...this.scene.projection.cellToGrid({ x, y }), z, color };
    });
    if (this.removed) return this;
    this.cells = checked;
    this.draw(this.survey());
    return this;
  }

  remove(): void {
    this.set([]);
    this.removed = true;
    this.onRemove();
  }

  /** @internal Draws again if a floor under it has changed. */
  update(): void {
    if (!this.isDisturbed()) return;
    const spots = this.survey();
    const isSame = ({ ground }: Spot, i: number): boolean => {
      const { z, slopeX, slopeY, top } = this.spots[i].ground;
      const isLevelAlike = !top && !ground.top && ground.z === z;
      if (isLevelAlike) return ground.slopeX === slopeX && ground.slopeY === slopeY;
      return JSON.stringify(ground) === JSON.stringify(this.spots[i].ground);
    };
    if (!spots.every(isSame)) this.draw(spots);
  }

  private isDisturbed(): boolean {
    const { x0, y0, x1, y1 } = this.extent;
    return this.changes.touches(x0, y0, x1, y1);
  }

  private survey(): Spot[] {
    const { scene, extent } = this;
    this.changes.skip();
    Object.assign(extent, { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity });
    return this.cells.map(({ x, y, z, color }) => {
      extent.x0 = Math.min(extent.x0, x);
      extent.y0 = Math.min(extent.y0, y);
      extent.x1 = Math.max(extent.x1, x);
      extent.y1 = Math.max(extent.y1, y);
      return { x, y, color, ground: groundAt(scene, x, y, z) ?? FLAT };
    });
  }

  private draw(spots: Spot[]): void {
    const { scene, style } = this;
    const parts: Part[] = [];
    const beds = new Map<Spot, Bed>();
    this.spots = spots;
    this.shape(spots, style.width, (spot, { x0, y0, x1, y1 }) => {
      const { x, y, ground, color = style.color } = spot;
      const cell = { x0: x, y0: y, x1: x + 1, y1: y + 1 };
      if (!beds.has(spot)) beds.set(spot, new Bed(scene, cell, ground.z, Boolean(ground.top)));
      const quad = rectangle({ x0: x + x0, y0: y + y0, x1: x + x1, y1: y + y1 }, ground.z);
      const paint = { rgba: parseColor(color), opacity: 1, dash: null, flow: 0, isOverlay: true };
      for (const patch of beds.get(spot)!.lay(quad)) parts.push(new FlatPart(patch, paint));
    });
    const settings = { layer: LAYER, zBias: this.order, onTop: style.onTop };
    this.carriers.carry([{ line: null, text: null, parts, picked: [], settings }]);
  }
}
