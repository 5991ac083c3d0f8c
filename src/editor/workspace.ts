import { IsoView, Overlays, type Hit, type Layer, type Scene, type Turn } from 'dimetric';
import { Palette } from './art/palette.js';
import type { Level } from './files/level.js';
import type { Messages } from './messages.js';
import { Refusal } from './refusal.js';
import { isInScene, type Thing } from './things.js';

/** How the tools are set. */
export interface Settings {
  /** The width of a brush, in cells. */
  landSize: number;
  paintSize: number;
  /** The land is shaped as slopes, or else as steps. */
  slopes: boolean;
  /** What positions snap to, in cells. */
  snap: number;
  /** Of what is placed next. */
  direction: Turn;
  /** How far above what is under the pointer that goes, in levels. */
  lift: number;
  /** What is painted or placed on. `null` is the land. */
  layer: Layer | null;
}

/** What the tools work on: a level in a view, with a selection, a palette and their settings. */
export abstract class Workspace extends EventTarget {
  readonly view: IsoView;
  readonly messages: Messages;
  readonly settings: Readonly<Settings> = {
    landSize: 4,
    paintSize: 1,
    slopes: true,
    snap: 1,
    direction: 0,
    lift: 0,
    layer: null,
  };
  level: Level;
  palette: Palette;
  /** @internal */
  readonly overlays: Overlays;
  /** @internal The key of the field that the inspector is to put the cursor in. */
  wantedField: string | null = null;
  /** @internal Whether the inspector shows each field. The choice outlasts a selection. */
  showsAllFields = false;
  /** @internal The land or the tile that was clicked, while no thing is selected. */
  inspected: Hit | null = null;
  private chosen: ReadonlySet<Thing> = new Set();

  /** @internal */
  constructor(canvas: HTMLCanvasElement, level: Level, messages: Messages) {
    super();
    this.level = level;
    this.messages = messages;
    this.palette = new Palette(level.scene);
    this.view = new IsoView(canvas, {
      scene: level.scene,
      label: 'The level',
      controls: { gestures: 'greedy', inertia: false },
      files: {
        read: (path) => this.level.files.read(path),
        readImage: (path) => this.level.files.readImage(path),
      },
    });
    // The clock is saved with a level, and so is the moment at which each animation began.
    this.view.paused = true;
    this.overlays = new Overlays(this.view);
  }

  /** A change that a script makes here is an edit like any other. */
  get scene(): Scene {
    return this.level.scene;
  }

  get selection(): ReadonlySet<Thing> {
    return this.chosen;
  }

  select(things: Iterable<Thing>): void {
    this.chosen = new Set(things);
    this.inspected = null;
    this.changed();
  }

  set(settings: Partial<Settings>): void {
    Object.assign(this.settings, settings);
    this.changed();
  }

  /** @internal Starts or stops the clock. Either way it is put back, so that the file keeps no trace. */
  runClock(isOn: boolean): void {
    this.view.paused = !isOn;
    this.level.resetTime();
  }

  /** Makes one step of undo of what `change` does. If that throws, nothing changes, and the user is told why. */
  edit(change: () => void): boolean {
    this.commit();
    this.level.resetTime();
    const { chosen } = this;
    try {
      change();
      return true;
    } catch (error) {
      this.level.history.revert();
      this.chosen = chosen;
      this.messages.refuse((error as Error).message);
      return false;
    } finally {
      this.commit();
      this.changed();
    }
  }

  /** @internal For a drag whose result is shown as it will be: takes back the last try, and makes another. */
  retry(change: () => void): void {
    this.level.history.revert();
    try {
      change();
    } catch (error) {
      this.level.history.revert();
      throw error;
    }
  }

  /** @internal */
  need<T>(value: T | null | undefined | false, reason: string): T {
    if (value === null || value === undefined || value === false) throw new Refusal(reason);
    return value;
  }

  /** Makes a step of undo of all that has changed. It happens by itself soon after a change. */
  abstract commit(): void;

  /** Shows the storey that stands on a level, or with `null` everything. */
  abstract showStorey(z: number | null): void;

  /** The level of the storey that is shown alone. */
  abstract readonly storey: number | null;

  /** @internal Drops what has left the scene, and tells the panels. */
  changed(): void {
    const { scene, chosen, settings } = this;
    const kept = [...chosen].filter((thing) => isInScene(scene, thing));
    if (kept.length < chosen.size) this.chosen = new Set(kept);
    if (!scene.layers.includes(settings.layer!)) Object.assign(settings, { layer: null });
    this.dispatchEvent(new Event('change'));
  }
}
