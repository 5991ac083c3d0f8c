import { applyPatch, loadArt, readScene } from 'dimetric';
import type { Cutaway, Patch, Scene } from 'dimetric';
import { History } from '../history.js';
import type { Base, Draft } from './drafts.js';
import { formatLevel } from './format.js';
import { LevelFiles } from './level-files.js';
import type { LevelStore } from './store.js';

/** @internal */
export interface LevelSetup {
  base: Base;
  files: LevelFiles;
  store: LevelStore | null;
  draft: Draft;
}

/** An open level: its scene, the steps of its undo, and whether its file and its draft are up to date. */
export class Level {
  readonly scene: Scene;
  readonly name: string;
  /** What is wrong with the file that it is saved to. */
  fault: 'changed' | 'unreachable' | null = null;
  /** @internal */
  readonly history: History;
  /** @internal What the reader of its Tiled map had to say. */
  notes: string[] = [];
  /** @internal */
  readonly files: LevelFiles;
  /** @internal */
  readonly store: LevelStore | null;
  /** @internal */
  readonly draft: Draft;
  /** @internal */
  base: Base;
  /** @internal Hears of each step, and with `null` of any other news. */
  onChange: (patch: Patch | null) => void = () => {};
  private savedState: object | null;
  /** While a save is under way: the steps that it does not hold. */
  private later: Patch[] | null = null;
  private readonly time: number;
  /** The cut-away that the editor looks through, and the level's own, which that stands in for. */
  private cutaways: { shown: Cutaway | null; own: Cutaway | null } | null = null;

  /** @internal */
  private constructor(scene: Scene, { base, files, store, draft }: LevelSetup) {
    this.scene = scene;
    this.name = base.name;
    this.base = base;
    this.files = files;
    this.store = store;
    this.draft = draft;
    this.time = scene.time;
    this.history = new History(scene);
    this.savedState = base.isSaved ? this.history.state : null;
  }

  /** @internal `patches` are the steps of a draft, which can then be undone as before. */
  static async open(setup: LevelSetup, patches: Patch[] = [], isSaved = false): Promise<Level> {
    const { base, files, draft } = setup;
    const bytes = new TextEncoder().encode(base.text);
    const scene = await readScene(base.name, new LevelFiles(new Map([[base.name, bytes]]), files));
    const level = new Level(scene, setup);
    for (const patch of patches) {
      applyPatch(scene, patch);
      // An image that a later step puts right may be missing, and the view reports one that stays so.
      if (patch.art) await loadArt(scene, files).catch(() => {});
      level.history.commit();
    }
    if (isSaved) level.savedState = level.history.state;
    level.history.onPatch = (patch) => {
      draft.add(patch);
      level.later?.push(patch);
      level.keepDraft();
      level.onChange(patch);
    };
    return level;
  }

  /** Whether its file holds just what the scene does. */
  get isSaved(): boolean {
    return this.history.state === this.savedState && this.fault === null;
  }

  /** Whether it has steps that no file holds. */
  get hasEdits(): boolean {
    return this.savedState === null ? this.history.canUndo : this.history.state !== this.savedState;
  }

  /** What a save writes. */
  text(): string {
    const { scene, ownCutaway: own } = this;
    const cutaway = own ? { ...own, follow: own.follow?.id } : undefined;
    const time = this.time || undefined;
    return formatLevel(scene, own === scene.cutaway ? { time } : { time, cutaway });
  }

  /** @internal Cuts the scene away for the editor's sake. `null` brings back the level's own. */
  lookThrough(cutaway: Cutaway | null): void {
    const own = this.ownCutaway;
    this.scene.cutaway = cutaway ?? own;
    this.cutaways = cutaway && { shown: this.scene.cutaway, own };
  }

  /** @internal Puts the clock back, so that its running leaves no trace in the file. */
  resetTime(): void {
    this.scene.time = this.time;
  }

  /** @internal `write` gives the new version, or `null` if it did not write. The user may go on working meanwhile. */
  async saveBy(write: (text: string) => Promise<Base['version']>): Promise<boolean> {
    const [text, state] = [this.text(), this.history.state];
    const later = (this.later = []);
    const version = await write(text).finally(() => (this.later = null));
    if (version === null) return false;
    this.base = { ...this.base, text, version, isSaved: true };
    this.savedState = state;
    this.fault = null;
    this.draft.rebase(this.base, later);
    this.keepDraft();
    this.onChange(null);
    return true;
  }

  /** @internal Without a store, the draft is also what brings the level back on the next visit. */
  keepDraft(): void {
    const { draft, store, files } = this;
    const isSaved = this.history.state === this.savedState;
    const { error } = draft;
    const isAsOpened = !this.hasEdits && files.held.size === 0;
    const keeping =
      store && (isSaved || isAsOpened) ? draft.erase() : draft.write(files.held, isSaved);
    void keeping.then(() => draft.error !== error && this.onChange(null));
  }

  private get ownCutaway(): Cutaway | null {
    const { cutaways, scene } = this;
    return cutaways && scene.cutaway === cutaways.shown ? cutaways.own : scene.cutaway;
  }
}
