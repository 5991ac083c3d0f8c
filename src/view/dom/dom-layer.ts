import type { CanvasBox } from '../canvas/canvas-box.js';

const COPIED_STYLES = [
  'transform',
  'transform-origin',
  'translate',
  'rotate',
  'scale',
  'zoom',
  'z-index',
];
const MESSAGE_STYLE =
  'position:absolute;inset:auto 8px 8px;padding:8px 12px;border-radius:4px;background:#fff;' +
  'color:#900;font:14px/1.4 system-ui,sans-serif;overflow-wrap:anywhere;' +
  'white-space:pre-line;pointer-events:auto';
const UNSEEN_STYLE = 'position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)';

/** @internal What a message is about. Each has its own, so that one's recovery clears no other. */
export type Topic = 'context' | 'view' | 'art';

/** @internal A box over the canvas for labels and messages. It is in the page only once used. */
export class DomLayer {
  private readonly canvas: HTMLCanvasElement;
  private readonly box: CanvasBox;
  private frame: HTMLElement | null = null;
  private message: HTMLElement | null = null;
  private readonly errors: Record<Topic, Error | null> = { context: null, view: null, art: null };
  private status: HTMLElement | null = null;

  constructor(canvas: HTMLCanvasElement, box: CanvasBox) {
    this.canvas = canvas;
    this.box = box;
  }

  append(element: HTMLElement): void {
    if (this.frame === null) {
      this.frame = document.createElement('div');
      this.frame.style.cssText =
        'position:absolute;overflow:clip;pointer-events:none;box-sizing:content-box;margin:0';
      this.align();
    }
    this.frame.append(element);
  }

  /** Lays the box over the canvas's content. */
  align(): void {
    const { canvas, frame } = this;
    if (frame === null) return;
    if (frame.parentNode !== canvas.parentNode) canvas.after(frame);
    const { x, y, width, height } = this.box.content;
    const { style } = frame;
    const shown = getComputedStyle(canvas);
    style.display = canvas.getClientRects().length > 0 ? 'block' : 'none';
    style.position = shown.position === 'fixed' ? 'fixed' : 'absolute';
    style.left = `${canvas.offsetLeft + canvas.clientLeft + x}px`;
    style.top = `${canvas.offsetTop + canvas.clientTop + y}px`;
    style.width = `${width}px`;
    style.height = `${height}px`;
    for (const name of COPIED_STYLES) style.setProperty(name, shown.getPropertyValue(name));
  }

  showMessage(topic: Topic, error: Error | null): void {
    this.errors[topic] = error;
    const text = Object.values(this.errors)
      .flatMap((standing) => standing?.message ?? [])
      .join('\n');
    if (text === (this.message?.textContent ?? '')) return;
    this.message?.remove();
    this.message = text === '' ? null : this.addText('alert', MESSAGE_STYLE, text);
    this.message?.setAttribute('part', 'message');
  }

  /** Says something to a screen reader. */
  announce(text: string): void {
    this.status ??= this.addText('status', UNSEEN_STYLE, '');
    this.status.textContent = text;
  }

  dispose(): void {
    this.frame?.remove();
  }

  private addText(role: string, style: string, text: string): HTMLElement {
    const element = document.createElement('div');
    element.setAttribute('role', role);
    element.style.cssText = style;
    element.textContent = text;
    this.append(element);
    return element;
  }
}
