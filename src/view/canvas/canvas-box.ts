import type { Point2 } from '../../math/shapes.js';
import { ancestorsOf, type Borrowed } from './borrowed.js';
import { offsetIn } from './offset.js';

/** Chrome's limit. A larger canvas is drawn at a lower resolution. */
export const MAX_PIXELS = 5750 ** 2;

/** Follows a canvas's size in CSS and in device pixels, and whether it is on screen. */
export class CanvasBox {
  /** The drawing buffer. */
  pixelWidth = 1;
  pixelHeight = 1;
  /** Buffer pixels to one CSS pixel. */
  ratio = 1;
  onScreen = true;
  /** The longest side that a buffer may have. */
  maxSide = 8192;
  /** The content box, in CSS pixels from the padding's edge. */
  readonly content = { x: 0, y: 0, width: 1, height: 1 };
  private stale = true;
  private devicePixels: ResizeObserverSize | undefined;
  private readonly canvas: HTMLCanvasElement;
  private readonly fixedRatio: number | undefined;
  private readonly onChange: () => void;
  private readonly signal: AbortSignal;
  private readonly restyles: MutationObserver;

  constructor(
    canvas: HTMLCanvasElement,
    options: { pixelRatio?: number; borrowed: Borrowed; signal: AbortSignal },
    onChange: () => void,
  ) {
    const { pixelRatio, borrowed, signal } = options;
    this.canvas = canvas;
    this.fixedRatio = pixelRatio;
    this.signal = signal;
    this.content.width = canvas.width || 1;
    this.content.height = canvas.height || 1;
    this.onChange = () => {
      this.stale = true;
      onChange();
    };
    freezeNaturalSize(canvas, borrowed);

    const resizes = new ResizeObserver(([entry]) => {
      this.devicePixels = entry.devicePixelContentBoxSize?.[0];
      this.watchAncestors();
      this.onChange();
    });
    try {
      resizes.observe(canvas, { box: 'device-pixel-content-box' });
    } catch {
      // Safari does not know that box.
      resizes.observe(canvas);
    }
    const crossings = new IntersectionObserver((entries) => {
      this.onScreen = entries[entries.length - 1].isIntersecting;
      this.watchAncestors();
      this.onChange();
    });
    crossings.observe(canvas);

    // Nothing reports a change of a transform, so watch for what causes one.
    this.restyles = new MutationObserver(this.onChange);
    for (const type of ['resize', 'transitionend', 'animationend']) {
      window.addEventListener(type, this.onChange, { signal, capture: true });
    }
    this.watchPixelRatio();
    signal.addEventListener('abort', () => {
      for (const observer of [resizes, crossings, this.restyles]) observer.disconnect();
    });
  }

  /** The viewport. It is a whole number of buffer pixels, so it may differ a little from the CSS. */
  get width(): number {
    return this.pixelWidth / this.ratio;
  }

  get height(): number {
    return this.pixelHeight / this.ratio;
  }

  /** Measures again if anything may have changed. Returns whether it did so. */
  update(): boolean {
    if (!this.stale) return false;
    this.stale = false;
    const scale = this.canvas.getClientRects().length > 0 ? this.measureLayout() : 1;
    const { width, height } = this.content;
    this.ratio = Math.min(
      this.fixedRatio ?? devicePixelRatio * scale,
      this.maxSide / Math.max(width, height),
      Math.sqrt(MAX_PIXELS / (width * height)),
    );
    // The browser knows which way it rounded. Under emulation or a transform its figure is not ours.
    const pixels = (css: number, reported = Infinity): number =>
      Math.abs(reported - css * this.ratio) < 1 ? reported : Math.round(css * this.ratio);
    this.pixelWidth = Math.max(1, pixels(width, this.devicePixels?.inlineSize));
    this.pixelHeight = Math.max(1, pixels(height, this.devicePixels?.blockSize));
    return true;
  }

  /** Where a mouse event lies in the viewport. */
  locate(event: MouseEvent): Point2 {
    const { canvas, content } = this;
    const { x, y } = offsetIn(canvas, event);
    return {
      x: ((x - content.x) * this.width) / content.width,
      y: ((y - content.y) * this.height) / content.height,
    };
  }

  /** Updates `content`, and gives the factor by which transforms enlarge the canvas. */
  private measureLayout(): number {
    const style = getComputedStyle(this.canvas);
    const sum = (...names: string[]): number =>
      names.reduce((total, name) => total + (parseFloat(style.getPropertyValue(name)) || 0), 0);
    const across = sum('padding-left', 'padding-right', 'border-left-width', 'border-right-width');
    const down = sum('padding-top', 'padding-bottom', 'border-top-width', 'border-bottom-width');
    const isOuter = style.boxSizing === 'border-box';
    const width = sum('width') - (isOuter ? across : 0);
    const height = sum('height') - (isOuter ? down : 0);
    if (width <= 0 || height <= 0) return 1;
    Object.assign(this.content, { x: sum('padding-left'), y: sum('padding-top'), width, height });

    const shown = this.canvas.getBoundingClientRect();
    const scale = Math.sqrt((shown.width * shown.height) / ((width + across) * (height + down)));
    return Math.abs(scale - 1) < 0.002 ? 1 : Math.min(Math.max(scale, 0.125), 4);
  }

  private watchAncestors(): void {
    this.restyles.disconnect();
    for (const element of [this.canvas, ...ancestorsOf(this.canvas)]) {
      this.restyles.observe(element, { attributeFilter: ['style', 'class'] });
    }
  }

  private watchPixelRatio(): void {
    const onChange = (): void => {
      this.watchPixelRatio();
      this.onChange();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', onChange, { signal: this.signal, once: true });
  }
}

/** A canvas that CSS gives no size would otherwise grow with its buffer, without end. */
function freezeNaturalSize(canvas: HTMLCanvasElement, borrowed: Borrowed): void {
  const { width, height } = canvas;
  borrowed.attribute('width');
  borrowed.attribute('height');
  borrowed.style('contain', 'size');
  borrowed.style('contain-intrinsic-size', `${width}px ${height}px`);
  if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) {
    borrowed.style('aspect-ratio', `auto ${width} / ${height}`);
  }
}
