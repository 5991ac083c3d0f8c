import type { Scene } from 'dimetric';
import { h, render } from 'preact';
import { Editor } from './editor.js';
import { droppedFiles } from './files/dropped.js';
import { firstLevel } from './files/open.js';
import type { LevelStore } from './files/store.js';
import { listenForKeys } from './keys.js';
import { Messages } from './messages.js';
import { App } from './ui/app.js';
import style from './ui/style.css?raw';

const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/**
 * The editor, with its panels. It opens its `store`'s level, or else the file in its attribute `src`, or
 * else a new one. It fires `load` once it has, and then `change`.
 */
export class IsoEditorElement extends Base {
  /** Where its level is read and saved. Set it before the element is in a page. Without one, a save is a download. */
  declare store: LevelStore | null;
  /** `null` until it has loaded, and once it has left the page. */
  editor: Editor | null = null;
  /** Gives the editor once it has loaded. */
  readonly ready: Promise<Editor>;
  private readonly root = this.attachShadow({ mode: 'open' });
  private readonly messages = new Messages(() => this.update());
  private onReady!: (editor: Editor) => void;
  private life: AbortController | null = null;
  private isDue = false;

  constructor() {
    super();
    // A page may have set it before the element was defined.
    this.store ??= null;
    this.ready = new Promise((settle) => (this.onReady = settle));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    this.root.adoptedStyleSheets = [sheet];
  }

  /** The scene that is being edited. A change that a script makes there is an edit like any other. */
  get scene(): Scene | null {
    return this.editor?.scene ?? null;
  }

  override focus(): void {
    this.root.querySelector('canvas')?.focus({ preventScroll: true });
  }

  /** @internal */
  connectedCallback(): void {
    const { signal } = (this.life = new AbortController());
    this.draw();
    this.start(signal).catch((error: Error) => {
      void this.messages.busy(null);
      this.messages.warn(`Not opened: ${error.message}`);
      this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
    });
  }

  /** @internal */
  disconnectedCallback(): void {
    this.life?.abort();
    this.editor?.dispose();
    this.editor = this.life = null;
    render(null, this.root);
  }

  private async start(signal: AbortSignal): Promise<void> {
    const { messages } = this;
    await messages.busy('Opening…');
    const [{ store }, src] = [this, this.getAttribute('src')];
    const home = { store, key: store?.id ?? [location.pathname, this.id, src].join(' ') };
    const level = await firstLevel(home, src, messages);
    if (signal.aborted) return level.draft.close();
    const [canvas, sketch] = this.root.querySelectorAll<HTMLCanvasElement>('.stage > canvas');
    const editor = (this.editor = new Editor({ canvas, sketch, home, level, messages }));
    editor.addEventListener('change', () => this.update());
    listenForKeys(editor, this, signal);
    this.listenForDrops(editor, signal);
    await messages.busy(null);
    if (document.activeElement === document.body) this.focus();
    this.onReady(editor);
    this.dispatchEvent(new Event('load'));
  }

  private listenForDrops(editor: Editor, signal: AbortSignal): void {
    const { classList } = this.root.firstElementChild!;
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      classList.toggle('dropping', event.type === 'dragover');
      if (event.type === 'drop') void editor.files.openFolder(droppedFiles(event.dataTransfer));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      this.addEventListener(type, onDrag, { signal });
    }
  }

  /** An action changes several things, and the panels are drawn once for all. */
  private update(): void {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      this.isDue = false;
      if (this.life) this.draw();
      if (this.editor) this.dispatchEvent(new Event('change'));
    });
  }

  private draw(): void {
    render(h(App, { editor: this.editor, messages: this.messages }), this.root);
  }
}
