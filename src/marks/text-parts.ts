import { shear } from '../geometry/pieces/slopes/sheet.js';
import type { Visit } from '../geometry/pieces/visit.js';
import { CARD, CLIPPED, FEATHERED, LIFTED } from '../geometry/surface/piece.js';
import type { Projection } from '../math/projection.js';
import type { Box, Point2, Point3 } from '../math/shapes.js';
import { turnedX, turnedY, turnFootprint } from '../math/turn.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Patch } from './bed.js';
import type { Part } from './carriers.js';
import { boxOfPatch } from './flat-part.js';
import { emitPainted } from './paint.js';
import type { Paint } from './paint.js';
import { describePatch, facetsOf, FIRST, liftOf, paintAfter } from './patch-pieces.js';
import { footprintOf } from './quad.js';
import type { Sheet, TextBlock } from './text-block.js';

/** A text, where it lies. */
export interface Setting {
  block: TextBlock;
  middle: Point3;
  /** One em along its lines, in grid space. */
  em: Point2;
  paint: Paint;
}

/** The pixels that a cell's length covers when it stands upright. */
export function uprightCell({ halfWidth, halfHeight }: Projection): number {
  return Math.sqrt(2 * Math.max(halfWidth ** 2 - halfHeight ** 2, halfHeight ** 2));
}

/** The part of a text on the floor that lies on one patch. */
export class FloorText implements Part {
  constructor(
    private readonly setting: Setting,
    private readonly patch: Patch,
  ) {}

  get box(): Box {
    return boxOfPatch(this.patch);
  }

  visit(visit: Visit, carrier: Entity): void {
    const { setting, patch } = this;
    const { piece, placement } = visit;
    const { projection } = visit.scene;
    for (let facet = 0; facet < facetsOf(visit, patch); facet++) {
      if (!describePatch(visit, patch, facet)) continue;
      const { x, y } = readingStep(visit, setting.em);
      place(visit, setting, 0, projection.screenX(-y, x), projection.screenY(-y, x, 0));
      shear(placement, 0, piece, projection);
      piece.flags |= CLIPPED;
      emitLetters(visit, carrier, setting);
    }
  }
}

/** A text on the side of a thin box, which lies against a wall. */
export class WallText implements Part {
  readonly box: Box;
  /** The boxes that it lies against. */
  walls: readonly Box[] = [];

  constructor(
    private readonly setting: Setting,
    private readonly normal: Point2,
    projection: Projection,
  ) {
    const { block, middle, em } = setting;
    const [half, lift] = [block.outerWidth / 2, liftOf(projection)];
    const tall = (block.outerHeight * Math.hypot(em.x, em.y) * uprightCell(projection)) / 2;
    const ends = [
      { x: middle.x - em.x * half, y: middle.y - em.y * half },
      { x: middle.x + em.x * half + normal.x * lift, y: middle.y + em.y * half + normal.y * lift },
    ];
    const reach = tall / projection.unitZ;
    this.box = { ...footprintOf(ends), z0: middle.z - reach, z1: middle.z + reach };
  }

  visit(visit: Visit, carrier: Entity): void {
    const { setting, normal, walls } = this;
    const { piece, box } = visit;
    const { projection } = visit.scene;
    const { turn } = visit.viewpoint;
    const { em, middle } = setting;
    piece.reset(turnFootprint(turn, Object.assign(box, this.box))).fitBox(projection);
    piece.flags = CLIPPED | LIFTED;
    const facesViewer = turnedX(turn, normal.x, normal.y) + turnedY(turn, normal.x, normal.y) > 0;
    if (walls.length > 0 && facesViewer) paintAfter(walls, piece, turn);
    else if (walls.length > 0) piece.feetSum = piece.frontSum = FIRST;
    readingStep(visit, em);
    place(visit, setting, middle.z, 0, Math.hypot(em.x, em.y) * uprightCell(projection));
    emitLetters(visit, carrier, setting);
  }
}

/** A text that stands on a point, as a card. `flush` is the share of it that lies left of there. */
export class ScreenText implements Part {
  readonly box: Box;
  /** In pixels. */
  private readonly size: number;

  constructor(
    private readonly setting: Setting,
    private readonly flush: number,
    projection: Projection,
  ) {
    const { block, middle, em } = setting;
    const size = (this.size = Math.hypot(em.x, em.y) * Math.SQRT2 * projection.halfWidth);
    const reach = (block.outerWidth * size) / projection.halfWidth / 2;
    const z1 = middle.z + (block.outerHeight * size) / projection.unitZ;
    this.box = { ...footprintOf([middle], reach), z0: middle.z, z1 };
  }

  visit(visit: Visit, carrier: Entity): void {
    const { setting, size } = this;
    const { block, middle } = setting;
    const { piece, box, placement } = visit;
    const { turn } = visit.viewpoint;
    box.x0 = box.x1 = turnedX(turn, middle.x, middle.y);
    box.y0 = box.y1 = turnedY(turn, middle.x, middle.y);
    box.z0 = middle.z;
    box.z1 = this.box.z1;
    piece.reset(box).flags = CARD;
    piece.left = piece.top = -Infinity;
    piece.right = piece.bottom = Infinity;
    placement.acrossX = size;
    placement.acrossY = 0;
    place(visit, setting, middle.z, 0, size);
    placement.originX += (0.5 - this.flush) * block.width * size;
    placement.originY -= (block.height * size) / 2;
    emitLetters(visit, carrier, setting);
  }
}

const step: Point2 = { x: 0, y: 0 };

/** A step along a text in the turned grid, the way that goes right. It starts the placement with that. */
function readingStep({ viewpoint: { turn }, placement, scene }: Visit, { x, y }: Point2): Point2 {
  const sign = turnedX(turn, x, y) > turnedY(turn, x, y) ? 1 : -1;
  step.x = sign * turnedX(turn, x, y);
  step.y = sign * turnedY(turn, x, y);
  placement.acrossX = scene.projection.screenX(step.x, step.y);
  placement.acrossY = scene.projection.screenY(step.x, step.y, 0);
  return step;
}

/** Finishes a placement of which `across` is one em, given the same down the text. Its middle is at a level. */
function place(visit: Visit, setting: Setting, z: number, downX: number, downY: number): void {
  const { placement } = visit;
  const { projection } = visit.scene;
  const { turn } = visit.viewpoint;
  const { left, top, across, down } = sheetOf(visit, setting);
  const x = turnedX(turn, setting.middle.x, setting.middle.y);
  const y = turnedY(turn, setting.middle.x, setting.middle.y);
  placement.originX = projection.screenX(x, y) + left * placement.acrossX + top * downX;
  placement.originY = projection.screenY(x, y, z) + left * placement.acrossY + top * downY;
  placement.acrossX *= across;
  placement.acrossY *= across;
  placement.downX = downX * down;
  placement.downY = downY * down;
}

function sheetOf({ isForPicks }: Visit, { block }: Setting): Sheet {
  return isForPicks ? block.picked : block.drawn;
}

/** Shows the letters on the visit's piece, within the edges that it has. */
function emitLetters(visit: Visit, carrier: Entity, setting: Setting): void {
  const { piece } = visit;
  const { left, top, right, bottom } = piece;
  piece.show(sheetOf(visit, setting).stamp, visit.placement);
  piece.flags |= FEATHERED;
  piece.left = Math.max(piece.left, left);
  piece.top = Math.max(piece.top, top);
  piece.right = Math.min(piece.right, right);
  piece.bottom = Math.min(piece.bottom, bottom);
  emitPainted(visit, carrier, setting.paint);
}
