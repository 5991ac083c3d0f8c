import { touches } from '../../math/shapes.js';
import { Troupe } from './actor.js';
import { BlendOrder } from './blend-order.js';
import { Cuts } from './cuts.js';
import { PixelBlock } from './pixel-block.js';
import type { PixelGrid } from './pixel-block.js';
import { settleTies } from './solid-ties.js';

/** Each pair of actors is looked at, so a block with more pairs than this is halved each way. */
const MOST_PAIRS = 10_000;
const LEAST_SIDE = 8;

/** A square of pixels, and how its translucent texels are to be drawn. */
export class Patch {
  /** Its place among the patches of the grid. */
  column = Number.NaN;
  row = Number.NaN;
  isStale = true;
  /** Whether the z-buffer's own passes draw it rightly. */
  isUsual = true;
  readonly actors = new Troupe();
  readonly tied = new Cuts();
  readonly soft = new Cuts();
}

/** Works out a patch's cuts from its actors. */
export class PatchSolver {
  private readonly grid: PixelGrid;
  private readonly order: BlendOrder;
  private readonly soft = new Troupe();
  /** One for each time that a patch is halved. */
  private readonly levels: { block: PixelBlock; actors: Troupe }[] = [];

  constructor(grid: PixelGrid, compareUsual: (a: number, b: number) => number) {
    this.grid = grid;
    this.order = new BlendOrder(grid, compareUsual);
  }

  solve(patch: Patch, side: number): void {
    patch.isStale = false;
    patch.isUsual = true;
    patch.tied.count = patch.soft.count = 0;
    this.solveSquare(patch, patch.actors, patch.column * side, patch.row * side, side, 0);
  }

  private solveSquare(
    patch: Patch,
    near: Troupe,
    x: number,
    y: number,
    side: number,
    level: number,
  ): void {
    const { soft, grid } = this;
    const { block, actors } = (this.levels[level] ??= {
      block: new PixelBlock(grid),
      actors: new Troupe(),
    });
    block.set(x, y, x + side, y + side);
    actors.count = soft.count = 0;
    for (let i = 0; i < near.count; i++) {
      const actor = near.items[i];
      if (touches(actor.soft, block)) soft.items[soft.count++] = actor;
      else if (!touches(actor.solid, block)) continue;
      actors.items[actors.count++] = actor;
    }
    if (soft.count * actors.count > MOST_PAIRS && side > LEAST_SIDE) {
      const half = side / 2;
      for (let i = 0; i < 4; i++) {
        this.solveSquare(patch, actors, x + (i & 1) * half, y + (i >> 1) * half, half, level + 1);
      }
      return;
    }
    if (!settleTies(soft, actors, block, patch.tied)) patch.isUsual = false;
    if (!this.order.list(soft, block, patch.soft)) patch.isUsual = false;
  }
}
