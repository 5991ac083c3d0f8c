import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { BlockList } from '../world/block-list.js';
import { belongsTo, NOISE } from '../world/block.js';
import { areWithin, BOX, X0, X1, Y0, Y1, Z0, Z1 } from '../../scene/entities/box-grid.js';
import type { Commons, Tenant } from './commons.js';
import { STRIDE } from './surroundings.js';
import type { Surroundings } from './surroundings.js';

/** It looks this much further than it must, so that the list lasts. */
const MARGIN = 0.75;

const area = emptyBox();

/** The movers that one body could meet. The list holds until somebody may have come from beyond it. */
export class Neighbours {
  /** The numbers of their boxes. Only the first `count` are meant. */
  readonly ids: number[] = [];
  count = 0;
  /** Those that `sift` found close are among the first so many. */
  closeCount = 0;
  /** It is inside others that avoid, and so passes through them, and they through it. */
  isLoose = false;
  private lookedX = 0;
  private lookedY = 0;
  /** The travel in the commons at which the list is used up, if it does not move itself. */
  private expiry = -Infinity;

  constructor(
    private readonly commons: Commons,
    private readonly body: Tenant,
    private readonly around: Surroundings,
    private readonly id: number,
  ) {}

  forget(): void {
    this.expiry = -Infinity;
  }

  /** Makes sure that it has everybody within `reach` of the body at (x, y). */
  watch(x: number, y: number, reach: number): void {
    const strayed = Math.max(Math.abs(x - this.lookedX), Math.abs(y - this.lookedY));
    if (this.commons.travel + strayed + reach > this.expiry) this.look(x, y, reach);
  }

  /** Brings those to the front that are no further from the body than `gap`. */
  sift(gap: number): void {
    const { ids, id, body } = this;
    this.watch(body.x, body.y, gap);
    const { boxes } = this.commons.grid;
    let close = 0;
    for (let i = 0; i < this.count; i++) {
      const other = ids[i];
      if (!areWithin(boxes, id, other, gap)) continue;
      ids[i] = ids[close];
      ids[close++] = other;
    }
    this.closeCount = close;
  }

  /** Adds those that are within two strides of the body at (x, y). */
  addBlocks(blocks: BlockList, x: number, y: number): void {
    this.watch(x, y, 2 * STRIDE);
    const { ids, count, commons } = this;
    const { boxes } = commons.grid;
    this.around.widen(x, y, 2 * STRIDE, area);
    for (let i = 0; i < count; i++) {
      const at = ids[i] * BOX;
      if (boxes[at + X0] > area.x1 || boxes[at + X1] < area.x0) continue;
      if (boxes[at + Y0] > area.y1 || boxes[at + Y1] < area.y0) continue;
      const { entity } = commons.tenants[ids[i]]!;
      for (let part = 0; part < entity.partCount; part++) {
        const block = blocks.add();
        entity.getPartBox(part, block);
        block.entity = entity;
      }
    }
  }

  /**
   * How much of a move along one axis is free for a box. NaN if it takes more than a box to tell:
   * somebody there is over or under it, or has parts.
   */
  freeShare(box: Box, dx: number, dy: number): number {
    const { ids, count, commons } = this;
    const { boxes } = commons.grid;
    const { x0, y0, x1, y1 } = box;
    const west = x0 + Math.min(dx, 0) + NOISE;
    const east = x1 + Math.max(dx, 0) - NOISE;
    const north = y0 + Math.min(dy, 0) + NOISE;
    const south = y1 + Math.max(dy, 0) - NOISE;
    let share = 1;
    for (let i = 0; i < count; i++) {
      const at = ids[i] * BOX;
      const acrossX = +(boxes[at + X0] < east) & +(west < boxes[at + X1]);
      if ((acrossX & +(boxes[at + Y0] < south) & +(north < boxes[at + Y1])) === 0) continue;
      if (boxes[at + Z0] >= box.z1 - NOISE || boxes[at + Z1] <= box.z0 + NOISE) return NaN;
      if (commons.tenants[ids[i]]!.entity.shape.parts !== null) return NaN;
      const gapX = dx > 0 ? boxes[at + X0] - x1 : x0 - boxes[at + X1];
      const gapY = dy > 0 ? boxes[at + Y0] - y1 : y0 - boxes[at + Y1];
      const gap = dx === 0 ? gapY : gapX;
      // What it is inside already does not hold it.
      if (gap >= -NOISE) share = Math.min(share, gap <= NOISE ? 0 : gap / Math.abs(dx + dy));
    }
    return share;
  }

  private look(x: number, y: number, reach: number): void {
    const { commons, ids, body } = this;
    const sight = reach + MARGIN;
    const found = commons.grid.search(this.around.widen(x, y, sight, area), ids);
    const { entity, settings } = body;
    const hasKin = entity.parent !== null || entity.children.length > 0;
    const meetsAll = settings.avoid && !this.isLoose && !hasKin;
    let count = 0;
    for (let i = 0; i < found; i++) {
      const id = ids[i];
      if (id !== this.id && (meetsAll || this.meets(commons.tenants[id]!))) ids[count++] = id;
    }
    this.count = count;
    if (this.closeCount > 0) this.closeCount = count;
    this.lookedX = x;
    this.lookedY = y;
    this.expiry = commons.travelBefore + sight;
  }

  private meets({ entity: other, settings }: Tenant): boolean {
    const { body } = this;
    if (body.settings.avoid && !this.isLoose) return !areKin(body.entity, other);
    return !(this.isLoose && settings.avoid) && this.around.isObstacle(other);
  }
}

/** Whether one of two entities moves with the other. */
export function areKin(a: Entity, b: Entity): boolean {
  return belongsTo(a, b) || belongsTo(b, a);
}
