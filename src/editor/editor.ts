import type { Patch, PointLike, Turn } from 'dimetric';
import type { Role } from './art/catalog.js';
import { Palette } from './art/palette.js';
import { FileCommands } from './files/commands.js';
import type { Level } from './files/level.js';
import type { Home } from './files/open.js';
import { Gestures } from './gestures.js';
import type { Messages } from './messages.js';
import { Sketch } from './sketch.js';
import { mayChangeStoreys, storeysOf, type Storey } from './tools/build/building.js';
import { createTools } from './tools/index.js';
import type { Mode, Tool } from './tools/tool.js';
import { Workspace } from './workspace.js';

/** How often a script's changes are looked for, and the store is asked about its file. */
const [COMMIT_MS, WATCH_MS] = [200, 1500];
/** A level opens whole if its cells are then at least this wide, in CSS pixels. */
const LEAST_CELL = 10;
/** A slider that rests for this long has made a step of undo. */
const PREVIEW_MS = 2000;
/** How much of a storey's walls is left standing while it is shown alone. Its lamps hang just lower. */
const STUB = 9 / 16;

/** @internal */
export interface EditorSetup {
  canvas: HTMLCanvasElement;
  /** Lies over the canvas. */
  sketch: HTMLCanvasElement;
  home: Home;
  level: Level;
  messages: Messages;
}

/** All that the editor can do. Its panels only call this, and so can a script. It fires `change`. */
export class Editor extends Workspace {
  readonly files: FileCommands;
  /** @internal */
  readonly tools: readonly Tool[] = createTools(this);
  /** @internal */
  readonly gestures: Gestures;
  storey: number | null = null;
  /** @internal */
  tool: Tool = this.tools[0];
  /** @internal */
  mode: Mode = this.tool.modes[0];
  private readonly lastModes = new Map<Tool, Mode>();
  private readonly sketch: Sketch;
  private readonly life = new AbortController();
  private knownStoreys: Storey[] | null = null;
  private grid: { remove(): void } | null = null;
  private frame = 0;
  private previewEnd = 0;

  /** @internal */
  constructor({ canvas, sketch, home, level, messages }: EditorSetup) {
    super(canvas, level, messages);
    const { signal } = this.life;
    this.sketch = new Sketch(sketch, this.view);
    this.gestures = new Gestures(this, () => this.mode, this.redraw);
    this.gestures.listen(signal);
    this.files = new FileCommands(this, home);
    this.view.on('render', () => this.gestures.draw(this.sketch));
    this.view.on('camerachange', () => this.gestures.refresh());
    const timers = [
      setInterval(() => performance.now() > this.previewEnd && this.commit(), COMMIT_MS),
      setInterval(() => void this.files.watch(), WATCH_MS),
    ];
    signal.addEventListener('abort', () => timers.forEach(clearInterval));
    addEventListener('beforeunload', this.beforeUnload, { signal });
    this.adopt(level);
    void this.files.watch();
  }

  /** The ids of the chosen tool and its mode. */
  get using(): readonly [tool: string, mode: string] {
    return [this.tool.id, this.mode.id];
  }

  /** The levels that walls stand on, lowest first. */
  get storeys(): number[] {
    return (this.knownStoreys ??= storeysOf(this.scene)).map(({ z }) => z);
  }

  get canUndo(): boolean {
    return this.level.history.canUndo;
  }

  get canRedo(): boolean {
    return this.level.history.canRedo;
  }

  get showsGrid(): boolean {
    return this.grid !== null;
  }
  set showsGrid(isShown: boolean) {
    this.grid?.remove();
    this.grid = isShown ? this.overlays.grid() : null;
    this.changed();
  }

  /** Takes up a tool, in one of its modes or else the one last used. */
  use(toolId: string, modeId?: string): void {
    const tool = this.tools.find(({ id }) => id === toolId);
    const last = tool && (this.lastModes.get(tool) ?? tool.modes[0]);
    const mode = modeId === undefined ? last : tool?.modes.find(({ id }) => id === modeId);
    if (!tool || !mode) {
      const choices = (tool?.modes ?? this.tools).map(({ id }) => id).join(', ');
      throw new Error(`expected one of ${choices}, got "${tool ? modeId : toolId}"`);
    }
    if (mode === this.mode) return;
    this.gestures.cancel();
    this.mode.leave?.();
    if (tool !== this.tool && tool.id !== 'select')
      this.select(tool.id === 'light' ? this.selection : []);
    [this.tool, this.mode] = [tool, mode];
    this.lastModes.set(tool, mode);
    mode.enter?.();
    this.refresh();
  }

  /** Puts some art from the palette in the hand of the tools that take that role. */
  choose(role: Role, id: string): void {
    this.palette.choose(role, id);
    this.refresh();
  }

  /** Presses at the first grid point, drags through the others and lets go, as a user would. */
  stroke(...points: PointLike[]): void {
    const { gestures, view } = this;
    const pointers = points.map((point) => gestures.pointerAt(view.camera.gridToViewport(point)));
    gestures.press(pointers[0]);
    for (const pointer of pointers.slice(1)) gestures.move(pointer);
    gestures.release(pointers.at(-1)!);
  }

  commit(): void {
    if (this.gestures.isInStroke) return;
    this.previewEnd = 0;
    this.mode.beforeCommit?.();
    this.level.history.commit();
  }

  undo(): void {
    if (this.gestures.cancel()) return;
    this.commit();
    this.level.history.undo();
    this.refresh();
  }

  redo(): void {
    this.settle();
    this.level.history.redo();
    this.refresh();
  }

  showStorey(z: number | null): void {
    const storey = (this.knownStoreys ??= storeysOf(this.scene)).find((one) => one.z === z);
    if (!storey && this.storey === null) return;
    // The handles of what goes out of sight would be in the way.
    if (storey && z !== this.storey) this.select([]);
    this.storey = storey ? z : null;
    this.level.lookThrough(
      storey ? { z: storey.z + STUB * storey.height, within: storey.area, art: 'cut' } : null,
    );
    this.changed();
  }

  turnView(quarters: number): void {
    this.view.turn = ((this.view.turn + quarters) & 3) as Turn;
    this.changed();
  }

  /** Shows all of the level, clear of the bars that lie over it. */
  fit(duration = 0): void {
    this.view.rig.fit({ padding: 24, duration });
  }

  /** @internal */
  override changed(): void {
    super.changed();
    this.redraw();
  }

  /** @internal As `changed`, when a preview may be out of date too. */
  refresh(): void {
    this.gestures.refresh();
    this.changed();
  }

  /** @internal Shows a value while a slider or a colour is dragged. All of that becomes one step. */
  preview(change: () => void): void {
    if (performance.now() > this.previewEnd) this.commit();
    this.previewEnd = performance.now() + PREVIEW_MS;
    try {
      change();
    } catch {
      // The reason is given if the value is still bad on release.
    }
  }

  /** @internal */
  settle(): void {
    this.gestures.cancel();
    this.commit();
  }

  /** @internal */
  show(level: Level): void {
    this.gestures.cancel();
    this.mode.leave?.();
    this.level.onChange = () => {};
    this.level.history.dispose();
    this.level = level;
    this.palette = new Palette(level.scene);
    this.view.scene = level.scene;
    this.adopt(level);
  }

  /** @internal */
  didImport(atlas: string, names: string[]): void {
    this.palette.noteImport(atlas, names);
    this.commit();
    if (!this.mode.art) this.use('place');
    this.refresh();
  }

  /** @internal A picture of the whole level, without what the tools add to it. */
  async picture(): Promise<Blob> {
    const { showsGrid, gestures, view } = this;
    this.showsGrid = false;
    gestures.move(null);
    const { width = 1, height = 1 } = this.scene.bounds(view.turn) ?? {};
    const scale = Math.min(1, 8192 / Math.max(width, height));
    return view.toBlob({ fit: true, scale }).finally(() => (this.showsGrid = showsGrid));
  }

  /** @internal */
  dispose(): void {
    this.settle();
    this.mode.leave?.();
    this.life.abort();
    cancelAnimationFrame(this.frame);
    this.level.onChange = () => {};
    this.level.history.dispose();
    void this.level.draft.close();
    this.view.dispose();
  }

  private adopt(level: Level): void {
    const { scene } = level;
    level.onChange = (patch) => this.follow(patch);
    this.storey = this.knownStoreys = this.grid = null;
    const layer = scene.terrain.bounds() ? null : scene.layers.find(({ type }) => type === 'tiles');
    this.set({ layer });
    this.select([]);
    this.fit();
    // All of a large level is too small to work on, and slow to draw.
    if (this.view.camera.zoom * scene.projection.tileWidth < LEAST_CELL) {
      this.view.rig.zoomTo((4 * LEAST_CELL) / scene.projection.tileWidth);
    }
    const notes = new Set([...level.notes, ...scene.warnings]);
    if (notes.size > 0) this.messages.warn([...notes].join('\n'));
  }

  private follow(patch: Patch | null): void {
    if (patch?.art || patch?.tiles) this.palette.refresh();
    if (patch && mayChangeStoreys(this.scene, patch)) {
      this.knownStoreys = null;
      if (this.storey !== null) this.showStorey(this.storey);
    }
    this.changed();
  }

  private readonly redraw = (): void => {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.gestures.draw(this.sketch);
      this.dispatchEvent(new Event('hover'));
    });
  };

  private readonly beforeUnload = (event: BeforeUnloadEvent): void => {
    this.commit();
    if (this.level.hasEdits && this.level.draft.isBehind) event.preventDefault();
  };
}
