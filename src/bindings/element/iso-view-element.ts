import { parseScene } from '../../formats/scene-file/parse-scene.js';
import type { TiledOptions } from '../../formats/tiled/public-types.js';
import type { Point2 } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { PostPass } from '../../render/index.js';
import { checkPasses } from '../../render/pass-chain.js';
import { LINES, TEXTS } from '../../scene/marks/kinds.js';
import { Scene } from '../../scene/scene.js';
import { CellCursor, IsoView, Minimap, Overlays, syncEntities } from '../../view/index.js';
import type { EntityState } from '../../view/index.js';
import { parseAntialias, parseControls, parseMode, parseTurn, parseZoom } from './attributes.js';
import { ChildLabels } from './child-labels.js';
import { PASSED_ON } from './events.js';
import type { IsoViewElementEvents } from './events.js';
import { ListedMarks } from './listed-marks.js';
import type { LineState, TextState } from './listed-marks.js';
import { attachStyledShadow, createCanvas } from './shadow.js';

/** A server has no `HTMLElement`, and must still be able to import this. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

const SETTINGS = ['mode', 'turn', 'zoom', 'controls', 'minimap', 'antialias', 'aria-label'];
const PROPERTIES = [
  'tiled',
  'glide',
  'mode',
  'turn',
  'zoom',
  'controls',
  'minimap',
  'antialias',
  'passes',
  'src',
  'scene',
  'entities',
  'lines',
  'texts',
];

export interface IsoViewElement {
  addEventListener<Type extends keyof IsoViewElementEvents>(
    type: Type,
    listener: (event: IsoViewElementEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

/** `<iso-view src="map.tmx">`. All of them on a page share one WebGL context. */
export class IsoViewElement extends Base {
  /** @internal */
  static readonly observedAttributes = ['src', ...SETTINGS];
  #root = attachStyledShadow(this);
  #view: IsoView | null = null;
  #overlays: Overlays | null = null;
  #cursor: CellCursor | null = null;
  #minimap: Minimap | null = null;
  #labels: ChildLabels | null = null;
  /** The scene to show, and what it was set as. `null` while `src` is still to be loaded. */
  #scene: Scene | null = null;
  #given: object | null = null;
  #entities: readonly EntityState[] | null = null;
  #marks = { lines: new ListedMarks<LineState>(LINES), texts: new ListedMarks<TextState>(TEXTS) };
  #passes: readonly PostPass[] = [];
  #glide = 0;
  #tiled: TiledOptions | undefined;
  /** Where the camera was when it left the page. */
  #parked: { center: Point2; zoom: number; turn: Turn } | null = null;

  /** The view behind it, while it is in a page. */
  get view(): IsoView | null {
    return this.#view;
  }

  /** Marks on its ground, while it is in a page. They go when its scene is replaced. */
  get overlays(): Overlays | null {
    return this.#view && (this.#overlays ??= new Overlays(this.#view));
  }

  /** Its keyboard cursor, while it is in a page. */
  get cursor(): CellCursor | null {
    return this.#cursor;
  }

  /** A scene file or a Tiled map. */
  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(src: string | null | undefined) {
    this.#reflect('src', src);
  }

  /** What it shows. It takes a `Scene`, or the parsed JSON of a scene file. */
  get scene(): Scene | null {
    return this.#scene;
  }
  set scene(scene: Scene | object | null | undefined) {
    if ((scene ?? null) === this.#given) return;
    this.#attempt(() => {
      this.#scene = scene instanceof Scene ? scene : scene ? parseScene(scene) : null;
      this.#given = scene ?? null;
      this.#parked = null;
      this.#open();
    });
  }

  get mode(): DrawMode {
    return this.#view?.mode ?? parseMode(this.getAttribute('mode'));
  }
  set mode(mode: DrawMode | null | undefined) {
    this.#reflect('mode', mode);
  }

  /** Clockwise quarter turns of the view. */
  get turn(): Turn {
    return this.#view?.turn ?? parseTurn(this.getAttribute('turn'));
  }
  set turn(turn: Turn | null | undefined) {
    this.#reflect('turn', turn);
  }

  /** The zoom that was asked for. With `null`, the scene is fitted. */
  get zoom(): number | null {
    return parseZoom(this.getAttribute('zoom'));
  }
  set zoom(zoom: number | null | undefined) {
    this.#reflect('zoom', zoom);
  }

  /** `none`, or some of `drag inertia wheel pinch keyboard`, and `cooperative` or `greedy`. */
  get controls(): string {
    return this.getAttribute('controls') ?? '';
  }
  set controls(controls: string | boolean | null | undefined) {
    this.#reflect('controls', controls === false ? 'none' : controls === true ? '' : controls);
  }

  get minimap(): boolean {
    return this.hasAttribute('minimap');
  }
  set minimap(shown: boolean | undefined) {
    this.toggleAttribute('minimap', Boolean(shown));
  }

  /** Whether edges are smoothed. Set `null` to leave that to the scene. */
  get antialias(): boolean {
    return this.#view?.antialias ?? parseAntialias(this.getAttribute('antialias')) ?? false;
  }
  set antialias(antialias: boolean | string | null | undefined) {
    this.#reflect('antialias', antialias);
  }

  /** three.js post-processing passes, as a view's. */
  get passes(): readonly PostPass[] {
    return this.#passes;
  }
  set passes(passes: readonly PostPass[] | null | undefined) {
    this.#attempt(() => {
      this.#passes = checkPasses(passes ?? []);
      if (this.#view) this.#view.passes = passes;
    });
  }

  /** A list that the scene's entities are kept in step with, as by `syncEntities`. */
  get entities(): readonly EntityState[] | null {
    return this.#entities;
  }
  set entities(entities: readonly EntityState[] | null | undefined) {
    this.#entities = entities ?? null;
    this.#sync();
  }

  /** The same for its lines and zones. */
  get lines(): readonly LineState[] | null {
    return this.#marks.lines.list;
  }
  set lines(lines: readonly LineState[] | null | undefined) {
    this.#marks.lines.list = lines ?? null;
    this.#syncMarks(this.#marks.lines);
  }

  /** The same for its texts. */
  get texts(): readonly TextState[] | null {
    return this.#marks.texts.list;
  }
  set texts(texts: readonly TextState[] | null | undefined) {
    this.#marks.texts.list = texts ?? null;
    this.#syncMarks(this.#marks.texts);
  }

  /** Seconds over which `entities` move to their new positions. */
  get glide(): number {
    return this.#glide;
  }
  set glide(seconds: number | undefined) {
    this.#glide = seconds ?? 0;
  }

  /** Options for the next Tiled map that it loads. */
  get tiled(): TiledOptions | undefined {
    return this.#tiled;
  }
  set tiled(options: TiledOptions | undefined) {
    this.#tiled = options;
  }

  /** @internal */
  connectedCallback(): void {
    this.#adoptEarlyProperties();
    if (this.#view !== null || !this.isConnected) return;
    const canvas = createCanvas('canvas');
    this.#root.prepend(canvas);
    const view = (this.#view = new IsoView(canvas, { shared: true, passes: this.#passes }));
    this.#cursor = new CellCursor(view);
    this.#labels = new ChildLabels(this, view);
    view.on('load', ({ scene }) => {
      this.#scene = scene;
      this.#dress();
    });
    for (const type of PASSED_ON) {
      view.on(type, (detail) => this.dispatchEvent(new CustomEvent(type, { detail })));
    }
    this.#open();
    for (const name of SETTINGS) this.#attempt(() => this.#apply(name, view));
    if (this.#parked === null) return;
    const { center, zoom, turn } = this.#parked;
    const wanted = view.turn;
    view.camera.turn = turn;
    view.camera.setZoom(zoom);
    view.camera.setCenter(center.x, center.y);
    view.turn = wanted;
  }

  /** @internal */
  disconnectedCallback(): void {
    const view = this.#view;
    if (view === null) return;
    const { center, zoom, turn } = view.camera;
    this.#parked = this.#scene && { center: { ...center }, zoom, turn };
    this.#showMinimap(null);
    this.#labels?.dispose();
    // The next view would not know which entities came from the list.
    if (this.#entities !== null) syncEntities(view, []);
    for (const marks of Object.values(this.#marks)) marks.showIn(null);
    view.dispose();
    view.canvas.remove();
    this.#view = this.#labels = this.#overlays = this.#cursor = null;
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    const view = this.#view;
    if (name !== 'src' && view !== null) this.#attempt(() => this.#apply(name, view));
    if (name !== 'src' || before === after || (!after && this.#given !== null)) return;
    this.#scene = this.#given = this.#parked = null;
    this.#open();
  }

  #open(): void {
    const view = this.#view;
    if (view === null) return;
    if (this.#scene === null && this.src !== '') {
      // A moment later, so that options set along with `src` count.
      const { src } = this;
      queueMicrotask(() => {
        const isWanted = this.#view === view && this.src === src && this.#scene === null;
        if (isWanted) void view.load(src, { tiled: this.#tiled });
      });
      return;
    }
    view.scene = this.#scene ?? new Scene();
    this.#dress();
  }

  /** What a newly shown scene needs. */
  #dress(): void {
    const view = this.#view as IsoView;
    if (this.#entities !== null) this.#sync();
    for (const marks of Object.values(this.#marks)) this.#syncMarks(marks);
    this.#attempt(() => this.#apply('zoom', view));
    this.#labels?.update();
  }

  #sync(): void {
    const view = this.#view;
    if (view === null) return;
    this.#attempt(() => syncEntities(view, this.#entities ?? [], { glide: this.#glide }));
    this.#labels?.update();
  }

  #syncMarks(marks: ListedMarks<object>): void {
    this.#attempt(() => marks.showIn(this.#view?.scene ?? null));
  }

  #apply(name: string, view: IsoView): void {
    const text = this.getAttribute(name);
    if (name === 'mode') view.mode = parseMode(text);
    else if (name === 'turn') view.turn = parseTurn(text);
    else if (name === 'antialias') view.antialias = parseAntialias(text);
    else if (name === 'controls') view.controls.set(parseControls(text));
    else if (name === 'minimap') this.#showMinimap(text === null ? null : view);
    else if (name === 'aria-label') view.canvas.ariaLabel = text ?? 'Isometric map';
    else view.frame(parseZoom(text) ?? undefined);
  }

  #showMinimap(view: IsoView | null): void {
    this.#minimap?.dispose();
    this.#minimap?.canvas.remove();
    this.#minimap = view && new Minimap(this.#root.appendChild(createCanvas('minimap')), view);
  }

  /** A bad attribute or property is shown and fired as an error, as a bad file is. */
  #attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      queueMicrotask(() => (this.#view ? this.#view.fail(error) : reportError(error)));
    }
  }

  #reflect(name: string, value: string | number | boolean | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  /** A property that was set before the element was defined hides our own. */
  #adoptEarlyProperties(): void {
    for (const name of PROPERTIES.filter((property) => Object.hasOwn(this, property))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
}
