import { Journal, type Patch, type Scene } from 'dimetric';

/** Undo and redo, with a name for each state, so that undoing back to a save counts as saved. */
export class History {
  /** Hears of each patch that leads to another state. */
  onPatch: (patch: Patch) => void = () => {};
  private readonly journal: Journal;
  private readonly states = [{}];
  private at = 0;

  constructor(scene: Scene) {
    // Which storey is shown and how long a figure has walked are ways of looking, and no edits.
    this.journal = new Journal(scene, { ignore: { scene: ['cutaway', 'time'] } });
  }

  get state(): object {
    return this.states[this.at];
  }

  get canUndo(): boolean {
    return this.journal.canUndo;
  }

  get canRedo(): boolean {
    return this.at < this.states.length - 1;
  }

  /** Makes one step of all that has changed. Returns whether anything had. */
  commit(): boolean {
    const patch = this.journal.commit();
    if (patch === null) return false;
    this.states.splice(++this.at, Infinity, {});
    this.onPatch(patch);
    return true;
  }

  /** Takes back what is not committed, and leaves no step of it. */
  revert(): void {
    if (this.journal.commit() === null) return;
    this.journal.undo();
    this.states.length = this.at + 1;
  }

  undo(): void {
    this.commit();
    if (this.canUndo) this.arrive(this.journal.undo(), -1);
  }

  redo(): void {
    this.commit();
    if (this.canRedo) this.arrive(this.journal.redo(), 1);
  }

  dispose(): void {
    this.journal.dispose();
  }

  private arrive(patch: Patch | null, step: number): void {
    if (patch === null) return;
    this.at += step;
    this.onPatch(patch);
  }
}
