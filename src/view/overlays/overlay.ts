import { SOLID } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { checkBoolean, checkCell, checkList, checkNumber } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { checkSpelling } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { Footprint, Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { MARK_FITTERS } from '../../geometry/pieces/entities/entity-pieces.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { Scene } from '../../scene/scene.js';
import { paintAfter, shareSlope, SLOPE_LIFT } from './fit-mark.js';
import { cellOfHit, floorsUnder, groundAt } from './ground.js';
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
/** A mark wins every tie with the floor that it lies on. */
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
  private marks: Entity[] = [];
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
    for (const mark of this.marks) this.scene.remove(mark);
    this.marks = [];
    this.spots = spots;
    const floorsOf = new Map(
      spots.map((spot) => [spot, floorsUnder(this.scene, spot.x, spot.y, spot.ground.z)]),
    );
    this.shape(spots, this.style.width, (spot, part) => {
      const mark = this.mark(spot, part);
      const floors = floorsOf.get(spot);
      MARK_FITTERS.set(mark, (piece, turn) => {
        shareSlope(spot, piece, turn);
        if (floors) paintAfter(floors, piece, turn);
      });
      this.marks.push(mark);
    });
  }

  private mark({ x, y, ground, color }: Spot, { x0, y0, x1, y1 }: Footprint): Entity {
    const { slopeX, slopeY } = ground;
    const [middleX, middleY] = [(x0 + x1) / 2, (y0 + y1) / 2];
    const rise = Math.abs(slopeX * (x1 - x0) + slopeY * (y1 - y0));
    const z =
      ground.top?.heightAt(x + middleX, y + middleY) ??
      ground.z + slopeX * (middleX - 0.5) + slopeY * (middleY - 0.5);
    const sign = slopeX + slopeY > 0 ? '+' : '-';
    return this.scene.addOverlay({
      position: [x + middleX, y + middleY, rise > 0 ? z - rise / 2 + SLOPE_LIFT : z],
      size: [x1 - x0, y1 - y0, rise],
      ramp: rise > 0 ? `${sign}${slopeX === 0 ? 'y' : 'x'}` : null,
      color: color ?? this.style.color,
      onTop: this.style.onTop,
      layer: LAYER,
      zBias: this.order,
    });
  }
}
