import { applyPatch, Journal, type Patch, type Scene } from 'dimetric/core';
import { newTown } from './town.js';

/** Undo, redo and saves. A save is the patches that lead from a new town to this one. */
export class History {
  private readonly journal: Journal;
  private steps: Patch[] = [];
  private readonly undone: Patch[] = [];
  /** The steps as they were at the last save or reopening. */
  private saved: Patch[] = [];

  constructor(private readonly scene: Scene) {
    this.journal = new Journal(scene, { history: Infinity });
  }

  /** Whether the town is other than it was at the last save or reopening. */
  get hasUnsavedWork(): boolean {
    const { steps, saved } = this;
    return steps.length !== saved.length || steps.some((step, i) => step !== saved[i]);
  }

  commit(): void {
    const patch = this.journal.commit();
    if (patch) this.steps.push(patch);
  }

  undo(): void {
    if (this.journal.undo()) this.undone.push(this.steps.pop()!);
  }

  redo(): void {
    if (this.journal.redo()) this.steps.push(this.undone.pop()!);
  }

  /** Throws if the storage is full, and then the last save is still there. */
  save(): void {
    const last = localStorage.getItem('town');
    try {
      if (last !== null) read(last);
    } catch {
      // A later version of the game may be able to read it.
      localStorage.setItem('town.unreadable', last!);
    }
    localStorage.setItem('town', JSON.stringify(this.steps));
    this.saved = [...this.steps];
  }

  /** It changes the scene in place, so its art stays loaded. `mayDiscard` is asked before work is lost. */
  reopen(mayDiscard: () => boolean): 'reopened' | 'kept' | 'no save' {
    const text = localStorage.getItem('town');
    if (text === null) return 'no save';
    const steps = read(text);
    if (this.hasUnsavedWork && !mayDiscard()) return 'kept';
    while (this.journal.undo());
    this.steps = [];
    for (const step of steps) {
      applyPatch(this.scene, step);
      this.commit();
    }
    this.saved = [...this.steps];
    return 'reopened';
  }
}

/** Tries a save on a spare town, and throws if it is corrupt. */
function read(text: string): unknown[] {
  const steps: unknown = JSON.parse(text);
  if (!Array.isArray(steps)) throw new Error('it is not a list of steps');
  const spare = newTown();
  for (const step of steps) applyPatch(spare, step);
  return steps;
}
