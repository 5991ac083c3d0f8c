import type { Point2 } from '../../math/shapes.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { IsoDragEvent, IsoPointerEvent } from '../events.js';
import type { Controls } from './controls.js';
import { emitClick, pointerEvent, type InputHost } from './host.js';

/** CSS pixels that a press may wander and still be a click. */
const MOUSE_SLOP = 4;
const TOUCH_SLOP = 8;
/** A fling takes its speed from this many last milliseconds of the drag. */
const FLING_WINDOW = 100;

interface Press {
  id: number;
  start: IsoPointerEvent;
  /** Where the pointer was when the camera last followed it. */
  panned: Point2;
  trail: (Point2 & { time: number })[];
  dragging: boolean;
  claimed: boolean;
}

interface Pinch {
  zoom: number;
  spread: number;
  middle: Point2;
}

/** @internal Turns a canvas's pointer events into hovers, clicks, drags and pinches. */
export class PointerInput {
  hovered: Hit | null = null;
  private readonly host: InputHost;
  private readonly controls: Controls;
  /** The pointers that are down. */
  private readonly points = new Map<number, Point2>();
  private press: Press | null = null;
  private pinch: Pinch | null = null;
  private latest: { event: PointerEvent; point: Point2 } | null = null;
  private isOver = false;
  private ownsTouch = false;

  constructor(host: InputHost, controls: Controls) {
    this.host = host;
    this.controls = controls;
    const { signal, view } = host;
    const { canvas } = view;
    canvas.addEventListener('pointerdown', (event) => this.onDown(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.onMove(event), { signal });
    canvas.addEventListener('pointerup', (event) => this.onUp(event), { signal });
    canvas.addEventListener('pointercancel', (event) => this.forget(event), { signal });
    canvas.addEventListener('pointerleave', () => this.onLeave(), { signal });
    canvas.addEventListener('touchmove', (event) => this.onTouchMove(event), {
      signal,
      passive: false,
    });
    canvas.addEventListener('keydown', ({ key }) => key === 'Escape' && this.cancel(), { signal });
  }

  /** The world or the camera may have moved under a pointer that is at rest. */
  refreshHover(): void {
    const { latest, host } = this;
    if (latest === null || !this.isOver) return;
    this.hover(pointerEvent(host, latest.event, latest.point));
  }

  /** Ends a press or a drag without a click. */
  cancel(): void {
    const { press, latest } = this;
    this.press = null;
    if (!press?.dragging || latest === null) return;
    this.emitDrag('dragend', press, pointerEvent(this.host, latest.event, latest.point), true);
  }

  private track(event: PointerEvent): Point2 {
    const point = this.host.box.locate(event);
    this.latest = { event, point };
    this.isOver = event.pointerType !== 'touch';
    return point;
  }

  private onDown(event: PointerEvent): void {
    const { host, points } = this;
    if (event.isPrimary) {
      this.cancel();
      points.clear();
      this.pinch = null;
    }
    const point = this.track(event);
    points.set(event.pointerId, point);
    host.view.rig.halt();
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) host.view.canvas.setPointerCapture(event.pointerId);
    if (points.size > 1) {
      this.cancel();
      this.pinch = this.controls.settings.pinch ? this.measurePinch() : null;
      return;
    }
    const start = pointerEvent(host, event, point);
    const id = event.pointerId;
    const press = { id, start, panned: point, trail: [], dragging: false, claimed: false };
    start.claim = () => void (press.claimed = true);
    this.press = press;
    this.ownsTouch = this.controls.settings.drag && this.controls.isGreedy;
    host.events.emit('pointerdown', start);
  }

  private onMove(event: PointerEvent): void {
    const { host, points } = this;
    // A context menu swallows the release.
    if (event.pointerType === 'mouse' && event.buttons === 0) this.forget(event);
    const point = this.track(event);
    if (points.has(event.pointerId)) points.set(event.pointerId, point);
    if (this.pinch !== null) return this.movePinch(this.pinch);

    const press = this.press?.id === event.pointerId ? this.press : null;
    if (press !== null) this.movePress(press, event, point);
    const moved = pointerEvent(host, event, point);
    if (press?.dragging && this.press === press) this.emitDrag('drag', press, moved);
    host.events.emit('pointermove', moved);
    if (this.isOver) this.hover(moved);
  }

  private movePress(press: Press, event: PointerEvent, point: Point2): void {
    const { start, panned } = press;
    if (!press.dragging) {
      const slop = event.pointerType === 'mouse' ? MOUSE_SLOP : TOUCH_SLOP;
      const [dx, dy] = [point.x - start.viewport.x, point.y - start.viewport.y];
      if (Math.hypot(dx, dy) <= slop) return;
      press.dragging = true;
      this.emitDrag('dragstart', press, start);
      // The page is about to scroll, and the map should not jump first.
      const isSwipe = event.pointerType === 'touch' && Math.abs(dy) > Math.abs(dx);
      if (isSwipe && !this.ownsTouch && !press.claimed) return this.cancel();
    }
    if (!this.pans(press)) return;
    this.host.view.rig.panBy(panned.x - point.x, panned.y - point.y);
    press.panned = point;
    press.trail = press.trail.filter(({ time }) => event.timeStamp - time <= FLING_WINDOW);
    press.trail.push({ ...point, time: event.timeStamp });
  }

  private pans({ claimed, start }: Press): boolean {
    return !claimed && start.button < 2 && this.controls.settings.drag;
  }

  private onUp(event: PointerEvent): void {
    const { host, press } = this;
    if (press?.id !== event.pointerId) return this.forget(event);
    this.press = null;
    this.forget(event);
    const released = pointerEvent(host, event, this.track(event));
    if (!press.dragging) return emitClick(host, released);
    const recent = press.trail.filter(({ time }) => event.timeStamp - time <= FLING_WINDOW);
    if (recent.length > 1 && this.controls.settings.inertia) {
      const [first, last] = [recent[0], recent[recent.length - 1]];
      const seconds = Math.max(event.timeStamp - first.time, 16) / 1000;
      host.view.rig.fling((first.x - last.x) / seconds, (first.y - last.y) / seconds);
    }
    this.emitDrag('dragend', press, released);
  }

  private forget({ pointerId }: PointerEvent): void {
    if (this.press?.id === pointerId) this.cancel();
    if (!this.points.delete(pointerId) || this.pinch === null) return;
    this.pinch = this.points.size > 1 ? this.measurePinch() : null;
  }

  private onLeave(): void {
    const { latest, isOver } = this;
    this.isOver = false;
    if (latest && isOver) this.hover(pointerEvent(this.host, latest.event, latest.point, null));
  }

  private onTouchMove(event: TouchEvent): void {
    const isOurs = this.pinch !== null || this.ownsTouch || this.press?.claimed;
    if (isOurs && event.cancelable) event.preventDefault();
  }

  private measurePinch(): Pinch {
    const [a, b] = this.points.values();
    return {
      zoom: this.host.view.camera.zoom,
      spread: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)),
      middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    };
  }

  private movePinch(pinch: Pinch): void {
    const { rig } = this.host.view;
    const { spread, middle } = this.measurePinch();
    if (this.controls.settings.drag)
      rig.panBy(pinch.middle.x - middle.x, pinch.middle.y - middle.y);
    rig.zoomTo((pinch.zoom * spread) / pinch.spread, { about: middle });
    pinch.middle = middle;
  }

  private hover(event: IsoPointerEvent): void {
    const before = this.hovered;
    this.hovered = event.hit;
    if (!isSameThing(before, event.hit)) this.host.events.emit('hover', event);
  }

  private emitDrag(
    type: 'dragstart' | 'drag' | 'dragend',
    { start, claimed }: Press,
    event: IsoPointerEvent,
    cancelled = false,
  ): void {
    const [from, to] = [start.viewport, event.viewport];
    const rect = {
      x: Math.min(from.x, to.x),
      y: Math.min(from.y, to.y),
      width: Math.abs(to.x - from.x),
      height: Math.abs(to.y - from.y),
    };
    const drag: IsoDragEvent = { ...event, button: start.button, start, rect, claimed, cancelled };
    this.host.events.emit(type, drag);
  }
}

function isSameThing(a: Hit | null, b: Hit | null): boolean {
  if (a === null || b === null) return a === b;
  const [one, other] = [a.entity ?? a.line ?? a.text, b.entity ?? b.line ?? b.text];
  if (one !== null || other !== null) return one === other;
  return a.layer === b.layer && a.face === b.face && a.cell.x === b.cell.x && a.cell.y === b.cell.y;
}
