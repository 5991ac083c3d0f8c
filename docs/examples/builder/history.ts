import { applyPatch, Journal, type Patch, type Scene } from 'dimetric/core';
import { newTown } from './town.js';

/** Undo, redo and saves. A save is the patches that lead from a new town to this one. */
export class History {
  private readonly journal: Journal;
  private steps: Patch[] = [];

  constructor(private readonly scene: Scene) {
    this.journal = new Journal(scene, { history: Infinity });
  }

  commit(): void {
    const patch = this.journal.commit();
    if (patch) this.steps.push(patch);
  }

  undo(): void {
    if (this.journal.undo()) this.steps.pop();
  }

  redo(): void {
    const patch = this.journal.redo();
    if (patch) this.steps.push(patch);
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
  }

  /** Returns false if nothing was saved. It changes the scene in place, so its art stays loaded. */
  reopen(): boolean {
    const text = localStorage.getItem('town');
    if (text === null) return false;
    const steps = read(text);
    while (this.journal.undo());
    this.steps = [];
    for (const step of steps) {
      applyPatch(this.scene, step);
      this.commit();
    }
    return true;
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
