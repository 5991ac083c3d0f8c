import { IntList } from '../../math/lists.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { clearEdges } from '../../math/shapes.js';
import type { ActorLists } from '../actors/actor-lists.js';
import { ON_TOP } from '../actors/actor-order.js';
import type { ActorSet, RecordWatcher } from '../actors/actor-set.js';
import { CUT_WORDS } from '../gpu/draw-list.js';
import type { DrawList } from '../gpu/draw-list.js';
import type { Raster } from '../gpu/raster.js';
import { Table } from '../gpu/table.js';
import { Actor } from './actor.js';
import type { Cuts } from './cuts.js';
import { PatchSolver } from './patch-solver.js';
import type { Patch } from './patch-solver.js';
import { Patches, SIDE } from './patches.js';

/**
 * The `exact` mode. It watches the records, and finds whether the z-buffer's passes would blend anything
 * in the wrong order. If so, it lists the tied and the translucent pass itself, as cuts.
 */
export class ExactLister implements RecordWatcher {
  private readonly set: ActorSet;
  /** By record. */
  private readonly actors: Actor[] = [];
  /** The records that were written or freed since the last solving, each once. */
  private readonly changed = new IntList();
  private readonly patches = new Patches();
  private readonly solver: PatchSolver;
  private readonly table: Table;
  private cutCount = 0;

  constructor(set: ActorSet) {
    this.set = set;
    this.patches.grid.sampling = set.records.device.sampling;
    this.solver = new PatchSolver(this.patches.grid, set.order.compareTuples);
    this.table = new Table(
      set.records.device,
      (words) => `exact needs more than ${words / CUT_WORDS} parts for this view`,
    );
  }

  /** To be called when the set was cleared. */
  restart(): void {
    this.actors.length = this.changed.length = 0;
    this.patches.invalidateAll();
    this.set.watchers.push(this);
  }

  note(record: number, piece: Piece | null): void {
    const actor = (this.actors[record] ??= new Actor(record, this.set.records.device.origin));
    if (piece !== null) actor.piece.copy(piece);
    if (!actor.isChanged) this.changed.push(record);
    actor.isChanged = true;
  }

  /** Moves to a raster. Returns whether that has pixels which it has not solved. */
  follow(raster: Raster): boolean {
    return this.patches.follow(raster);
  }

  /** Returns false, and lists nothing, if the z-buffer's own lists give the exact picture. */
  listCuts({ tied, translucent }: ActorLists): boolean {
    const { items } = this.patches;
    this.readChanges();
    this.solveStalePatches();
    if (items.every(isUsual)) return false;
    this.cutCount = 0;
    for (let i = 0; i < items.length; i++) {
      this.addCuts(items[i].tied, tied);
      this.addCuts(items[i].soft, translucent);
    }
    return true;
  }

  private addCuts({ words, count }: Cuts, list: DrawList): void {
    const { table } = this;
    const start = this.cutCount * CUT_WORDS;
    table.touch(start, start + count * CUT_WORDS);
    for (let i = 0; i < count * CUT_WORDS; i++) table.words[start + i] = words[i];
    for (let i = 0; i < count; i++) list.add(this.cutCount++);
    list.cuts = table;
  }

  private readChanges(): void {
    const { changed, patches } = this;
    const { order, records } = this.set;
    while (changed.length > 0) {
      const record = changed.pop();
      const actor = this.actors[record];
      const { edges } = actor;
      actor.isChanged = false;
      patches.invalidate(edges);
      clearEdges(edges);
      if (order.kinds[record] === 0 || order.kinds[record] === ON_TOP) continue;
      records.edgesOf(record, edges);
      actor.soft.measure();
      actor.solid.measure();
      patches.invalidate(edges);
    }
  }

  private solveStalePatches(): void {
    const { patches } = this;
    if (!patches.items.some(isStale)) return;
    const { items, count } = this.set.order.byTie.update();
    for (let rank = 0; rank < count; rank++) {
      const actor = this.actors[items[rank]];
      actor.rank = rank;
      patches.deal(actor);
    }
    for (let i = 0; i < patches.items.length; i++) {
      if (patches.items[i].isStale) this.solver.solve(patches.items[i], SIDE);
    }
  }
}

const isStale = (patch: Patch): boolean => patch.isStale;
const isUsual = (patch: Patch): boolean => patch.isUsual;
