import type { IsoPointerEvent, Point2 } from 'dimetric';
import { Refusal } from './refusal.js';
import type { Sketch } from './sketch.js';
import type { Handle, Mode, Pointer, Stroke } from './tools/tool.js';
import type { Workspace } from './workspace.js';

/** How near a press must be to a handle, in CSS pixels. */
const GRIP = { mouse: 11, finger: 22 };

/** The state machine between the pointer and the chosen mode: it hovers, or it is in a stroke. */
export class Gestures {
  pointer: Pointer | null = null;
  /** Why the mode refuses what is under the pointer. */
  reason: string | null = null;
  /** The handle that is under the pointer. */
  handle: Handle | null = null;
  /** Space is held, so a drag moves the camera. */
  isPanning = false;
  private stroke: Stroke | null = null;
  /** Once a pen has drawn, a finger only moves the camera, and so does a resting hand. */
  private hasPen = false;

  constructor(
    private readonly work: Workspace,
    private readonly mode: () => Mode,
    private readonly onMove: () => void,
  ) {}

  get isInStroke(): boolean {
    return this.stroke !== null;
  }

  listen(signal: AbortSignal): void {
    const { view } = this.work;
    const read = (event: IsoPointerEvent): Pointer =>
      this.pointerAt(event.viewport, event.shiftKey, event.altKey);
    view.on('pointerdown', (event) => {
      this.hasPen ||= event.pointerType === 'pen';
      const isFinger = event.pointerType === 'touch';
      if (event.button !== 0 || this.isPanning || !this.mode().press || (isFinger && this.hasPen))
        return;
      event.claim();
      this.press(read(event), isFinger ? GRIP.finger : GRIP.mouse);
    });
    view.on('pointermove', (event) => this.move(read(event)));
    // The view itself pans by the main and the middle button.
    view.on('drag', ({ button, originalEvent }) => {
      const { movementX, movementY } = originalEvent as PointerEvent;
      if (button === 2) view.rig.panBy(-movementX, -movementY);
    });
    view.on('click', (event) => this.release(read(event)));
    view.on('dragend', (event) => (event.cancelled ? this.cancel() : this.release(read(event))));
    const on = (type: string, listener: (event: PointerEvent) => unknown): void =>
      view.canvas.addEventListener(type, listener as EventListener, { signal });
    // A field that is being typed in is applied before the press can change the selection.
    const focus = (): void => view.canvas.focus({ preventScroll: true });
    view.canvas.addEventListener('pointerdown', focus, { signal, capture: true });
    // A second finger begins a pinch.
    on('pointerdown', ({ isPrimary }) => isPrimary || this.cancel());
    on('pointercancel', () => this.cancel());
    on('pointerleave', () => this.stroke || this.move(null));
    on('contextmenu', (event) => event.preventDefault());
  }

  /** What is under it is picked when first asked for. */
  pointerAt(viewport: Point2, shift = false, alt = false): Pointer {
    const { view } = this.work;
    let hit: Pointer['hit'] | undefined;
    return {
      viewport,
      shift,
      alt,
      at: (z) => view.camera.viewportToGrid(viewport, z),
      get hit() {
        return hit === undefined ? (hit = view.pick(viewport)) : hit;
      },
    };
  }

  press(pointer: Pointer, grip = GRIP.mouse): void {
    const { work } = this;
    this.cancel();
    work.commit();
    if (work.messages.notice?.kind === 'refusal') work.messages.dismiss();
    this.pointer = pointer;
    this.stroke = {};
    const target = this.handleNear(pointer, grip) ?? this.mode();
    if (!this.attempt(() => (this.stroke = target.press?.(pointer) ?? {}))) {
      work.level.history.revert();
    }
    this.onMove();
  }

  move(pointer: Pointer | null): void {
    const { stroke } = this;
    this.pointer = pointer;
    if (stroke?.move && pointer) this.attempt(() => stroke.move!(pointer));
    else if (!stroke) {
      this.handle = pointer && this.handleNear(pointer, GRIP.mouse);
      this.attempt(() => this.mode().hover?.(this.handle || this.isPanning ? null : pointer));
    }
    this.onMove();
  }

  release(pointer: Pointer): void {
    const { stroke, work } = this;
    if (!stroke) return;
    if (stroke.end) this.attempt(() => stroke.end!(pointer));
    this.stroke = null;
    const before = work.level.history.state;
    work.commit();
    if (this.reason && work.level.history.state === before) work.messages.refuse(this.reason);
    work.changed();
    // What has just been done would be its own reason for a refusal.
    this.reason = null;
    this.onMove();
  }

  /** Takes back the stroke that is under way. Returns whether there was one. */
  cancel(): boolean {
    if (!this.stroke) return false;
    this.stroke = this.reason = null;
    this.work.level.history.revert();
    this.work.changed();
    return true;
  }

  /** The scene, the camera or the tool has changed under a pointer that is at rest. */
  refresh(): void {
    const { pointer } = this;
    if (!this.stroke)
      this.move(pointer && this.pointerAt(pointer.viewport, pointer.shift, pointer.alt));
  }

  draw(sketch: Sketch): void {
    const { stroke, pointer } = this;
    const mode = this.mode();
    sketch.clear();
    mode.draw?.(sketch, stroke || this.handle || this.isPanning ? null : pointer);
    for (const handle of mode.handles?.() ?? []) {
      sketch.knob(this.placeOf(handle), handle.color, handle.glyph);
    }
    if (pointer) stroke?.draw?.(sketch, pointer);
  }

  private placeOf({ at, above = 0 }: Handle): Point2 {
    const { x, y } = this.work.view.camera.gridToViewport(at);
    return { x, y: y - above };
  }

  private handleNear({ viewport }: Pointer, grip: number): Handle | null {
    const away = (handle: Handle): number => {
      const { x, y } = this.placeOf(handle);
      return Math.hypot(x - viewport.x, y - viewport.y);
    };
    const near = (this.mode().handles?.() ?? []).filter((handle) => away(handle) <= grip);
    return near.sort((a, b) => away(a) - away(b))[0] ?? null;
  }

  /** A value that the scene does not take is a refusal too. */
  private attempt(work: () => unknown): boolean {
    try {
      work();
      this.reason = null;
    } catch (error) {
      if (!(error instanceof Refusal) && (error as Error).name !== 'FieldError') reportError(error);
      this.reason = (error as Error).message;
    }
    return this.reason === null;
  }
}
