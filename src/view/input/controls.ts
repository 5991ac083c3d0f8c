import { checkBoolean, checkChoice } from '../../math/checks.js';
import { unknownKey } from '../../math/keys.js';
import type { Point2 } from '../../math/shapes.js';
import type { CameraRig } from '../camera/camera-rig.js';
import { ancestorsOf, type Borrowed } from '../canvas/borrowed.js';
import type { InputHost } from './host.js';

export interface ControlSettings {
  /** Dragging with the main or the middle button, or a finger, pans. */
  drag: boolean;
  /** The view coasts after a drag. */
  inertia: boolean;
  /** A wheel or a trackpad's pinch zooms, and a trackpad's swipe pans. */
  wheel: boolean;
  /** Two fingers zoom and pan. */
  pinch: boolean;
  /** Arrows pan, + and − zoom, and 0 fits. */
  keyboard: boolean;
  /**
   * `cooperative` leaves the plain wheel and one finger's vertical swipe to the page, and `greedy`
   * takes them. `auto`, the default, takes them only if nothing around the canvas can scroll.
   */
  gestures: 'auto' | 'cooperative' | 'greedy';
}

export type ControlOptions = boolean | Partial<ControlSettings>;

const SWITCHES = ['drag', 'inertia', 'wheel', 'pinch', 'keyboard'] as const;
const GESTURES = ['auto', 'cooperative', 'greedy'] as const;
const KEY_PAN_PIXELS = 80;
const EASE = { duration: 0.15 };
/** CSS pixels in a wheel event's pixel, line and page. */
const WHEEL_UNITS = [1, 33, 400];
/** The least travel of a wheel's notch, and that of one step of a whole-number zoom. */
const WHEEL_NOTCH = 50;
/** Wheel events closer than this, in milliseconds, are one gesture. */
const WHEEL_PAUSE = 150;

export const ARROWS: Readonly<Record<string, readonly [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @internal */
export function checkControls(options: ControlOptions): Partial<ControlSettings> {
  if (typeof options === 'boolean')
    return Object.fromEntries(SWITCHES.map((key) => [key, options]));
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (key === 'gestures') checkChoice('controls.gestures', value, GESTURES);
    else if (SWITCHES.some((name) => name === key)) checkBoolean(`controls.${key}`, value);
    else throw unknownKey(key, [...SWITCHES, 'gestures'], 'controls');
  }
  return Object.fromEntries(given);
}

/** Which input moves a view's camera. */
export class Controls {
  private current = { ...checkControls(true), gestures: 'auto' } as ControlSettings;
  private readonly host: InputHost;
  private readonly rig: CameraRig;
  private readonly borrowed: Borrowed;
  private readonly wheel = { time: -Infinity, isSwipe: false, isNotched: true, travel: 0 };

  /** @internal */
  constructor(host: InputHost, options: ControlOptions) {
    this.host = host;
    this.rig = host.view.rig;
    this.borrowed = host.borrowed;
    this.set(options);
    const { signal, view } = host;
    view.canvas.addEventListener('wheel', (event) => this.onWheel(event), {
      signal,
      passive: false,
    });
    view.canvas.addEventListener('keydown', (event) => this.onKey(event), { signal });
  }

  get settings(): Readonly<ControlSettings> {
    return this.current;
  }

  /** Changes the given settings. `true` and `false` turn all input on and off. */
  set(options: ControlOptions): void {
    this.current = { ...this.current, ...checkControls(options) };
    const { drag, pinch, gestures } = this.current;
    // What the page may do with a touch. `PointerInput` takes more as each gesture begins.
    const allowed = drag && gestures === 'greedy' ? 'none' : drag ? 'pan-y' : 'pan-x pan-y';
    this.borrowed.style('touch-action', drag || pinch ? allowed : null);
  }

  /** @internal Whether gestures that would scroll the page are ours. */
  get isGreedy(): boolean {
    const { gestures } = this.current;
    return gestures === 'auto' ? !canScroll(this.host.view.canvas) : gestures === 'greedy';
  }

  private onWheel(event: WheelEvent): void {
    const isZoomKey = event.ctrlKey || event.metaKey;
    if (!this.current.wheel || !event.cancelable || !(isZoomKey || this.isGreedy)) return;
    event.preventDefault();
    const { wheel, rig } = this;
    const unit = WHEEL_UNITS[event.deltaMode];
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (event.timeStamp - wheel.time > WHEEL_PAUSE) {
      wheel.isSwipe = false;
      wheel.isNotched = true;
      wheel.travel = 0;
    }
    wheel.time = event.timeStamp;
    // Only a trackpad moves sideways. A purely vertical swipe cannot be told from a wheel.
    wheel.isSwipe ||= dx !== 0;
    // A trackpad starts with small steps, however fast it then goes.
    wheel.isNotched &&= event.deltaMode !== 0 || Math.abs(dy) >= WHEEL_NOTCH;
    if (wheel.isSwipe && !isZoomKey) rig.panBy(dx, dy);
    else this.zoomByWheel(dy, isZoomKey, this.host.box.locate(event));
  }

  private zoomByWheel(dy: number, isZoomKey: boolean, about: Point2): void {
    const { wheel, rig } = this;
    // A trackpad's pinch comes as small steps with the Control key.
    const travel = isZoomKey && Math.abs(dy) < 25 ? 5 * dy : dy;
    const options = wheel.isNotched ? { ...EASE, about } : { about };
    if (!rig.wholeZoom) {
      const factor = 2 ** Math.max(-1, Math.min(1, -travel / 400));
      rig.zoomTo(rig.finalZoom * factor, options);
      return;
    }
    wheel.travel += travel;
    if (Math.abs(wheel.travel) < WHEEL_NOTCH) return;
    rig.zoomTo(rig.nextZoom(-Math.sign(wheel.travel)), options);
    wheel.travel = 0;
  }

  private onKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (!this.current.keyboard || ctrlKey || metaKey || altKey || defaultPrevented) return;
    const { rig } = this;
    const arrow = ARROWS[key];
    if (arrow) rig.panBy(arrow[0] * KEY_PAN_PIXELS, arrow[1] * KEY_PAN_PIXELS, EASE);
    else if (key === '+' || key === '=') rig.zoomTo(rig.nextZoom(1), EASE);
    else if (key === '-' || key === '_') rig.zoomTo(rig.nextZoom(-1), EASE);
    else if (key === '0') rig.fit(EASE);
    else return;
    event.preventDefault();
  }
}

function canScroll(canvas: HTMLElement): boolean {
  // A frame cannot see whether the page around it scrolls.
  if (window.parent !== window) return true;
  for (const element of ancestorsOf(canvas)) {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
    if (scrollHeight <= clientHeight + 1 && scrollWidth <= clientWidth + 1) continue;
    if (element === document.scrollingElement) return true;
    if (/auto|scroll/.test(getComputedStyle(element).overflow)) return true;
  }
  return false;
}
