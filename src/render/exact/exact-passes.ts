import { clearEdges } from '../../math/shapes.js';
import { IntList } from '../../geometry/order/lists.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { ON_TOP } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { Actor } from './actor.js';
import { CutPass } from './cut-pass.js';
import { PatchSolver } from './patch-solver.js';
import type { Patch } from './patch-solver.js';
import { Patches, SIDE } from './patches.js';

/**
 * The `exact` mode. It follows the cast, and finds whether the z-buffer's passes would blend anything
 * in the wrong order. If so, it lists the tied and the translucent pass itself, as cuts.
 */
export class ExactPasses {
  private readonly tied: CutPass;
  private readonly soft: CutPass;
  private readonly cast: Cast;
  private readonly view: Raster;
  /** By record. */
  private readonly actors: Actor[] = [];
  /** The records that were written or dropped since the last update, each once. */
  private readonly changed = new IntList();
  private readonly patches = new Patches();
  private readonly solver: PatchSolver;

  constructor(cast: Cast, view: Raster, tied: QuadPass, soft: QuadPass) {
    this.cast = cast;
    this.view = view;
    this.tied = new CutPass(tied, cast.records);
    this.soft = new CutPass(soft, cast.records);
    this.solver = new PatchSolver(this.patches.grid, cast.compareTuples);
  }

  /** A record is being written from a piece, or else dropped. */
  note(record: number, piece: Piece | null): void {
    const actor = (this.actors[record] ??= new Actor(record, this.cast.records.origin));
    if (piece !== null) actor.piece.copy(piece);
    if (!actor.isChanged) this.changed.push(record);
    actor.isChanged = true;
  }

  /** To be called when the cast was cleared. */
  forget(): void {
    this.actors.length = this.changed.length = 0;
    this.patches.spoilAll();
  }

  /** Returns whether the passes hold cuts. `wasCut` says that they still hold the last ones. */
  update(wasCut: boolean): boolean {
    if (this.cast.softCount === 0) return false;
    const { items } = this.patches;
    this.patches.follow(this.view);
    this.readChanges();
    const isFresh = this.solveStalePatches();
    if (items.every(isUsual)) return false;
    if (wasCut && !isFresh) {
      this.tied.dropCopies();
      this.soft.dropCopies();
      return true;
    }
    this.tied.restart();
    this.soft.restart();
    for (let i = 0; i < items.length; i++) {
      this.tied.add(items[i].tied);
      this.soft.add(items[i].soft);
    }
    return true;
  }

  release(): void {
    this.tied.release();
    this.soft.release();
  }

  private readChanges(): void {
    const { changed, patches } = this;
    const { kinds, records } = this.cast;
    while (changed.length > 0) {
      const record = changed.pop();
      const actor = this.actors[record];
      const { edges } = actor;
      actor.isChanged = false;
      patches.spoil(edges);
      clearEdges(edges);
      if (kinds[record] === 0 || kinds[record] === ON_TOP) continue;
      records.edgesOf(record, edges);
      actor.soft.measure();
      actor.solid.measure();
      patches.spoil(edges);
    }
  }

  /** Returns whether there were any. */
  private solveStalePatches(): boolean {
    const { patches } = this;
    if (!patches.items.some(isStale)) return false;
    const { items, count } = this.cast.byTie;
    for (let rank = 0; rank < count; rank++) {
      const actor = this.actors[items[rank]];
      actor.rank = rank;
      patches.deal(actor);
    }
    for (let i = 0; i < patches.items.length; i++) {
      if (patches.items[i].isStale) this.solver.solve(patches.items[i], SIDE);
    }
    return true;
  }
}

const isStale = (patch: Patch): boolean => patch.isStale;
const isUsual = (patch: Patch): boolean => patch.isUsual;
