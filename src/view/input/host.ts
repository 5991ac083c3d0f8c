import type { Point2 } from '../../math/shapes.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { PickOptions } from '../../geometry/picking/options.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import type { CameraRig } from '../camera/camera-rig.js';
import type { Borrowed } from '../canvas/borrowed.js';
import type { CanvasBox } from '../canvas/canvas-box.js';
import type { Emitter, IsoPointerEvent, IsoViewEvents } from '../events.js';

/** @internal What input needs of a view. */
export interface InputHost {
  view: {
    readonly canvas: HTMLCanvasElement;
    readonly scene: Scene;
    readonly camera: IsoCamera;
    readonly rig: CameraRig;
    readonly pickOptions: PickOptions;
    pick(point: Point2, options?: PickOptions): Hit | null;
  };
  events: Emitter;
  box: CanvasBox;
  borrowed: Borrowed;
  /** Aborted when the view is disposed of. */
  signal: AbortSignal;
}

/** @internal */
export function pointerEvent(
  { view }: InputHost,
  original: PointerEvent | KeyboardEvent,
  viewport: Point2,
  hit: Hit | null = view.pick(viewport, view.pickOptions),
): IsoPointerEvent {
  const { shiftKey, ctrlKey, altKey, metaKey } = original;
  const { projection } = view.scene;
  const { turn } = view.camera;
  const screen = view.camera.viewportToScreen(viewport, { x: 0, y: 0 });
  const isPointer = 'pointerType' in original;
  return {
    hit,
    viewport,
    screen,
    button: isPointer ? Math.max(0, original.button) : 0,
    pointerType: isPointer ? original.pointerType : 'keyboard',
    shiftKey,
    ctrlKey,
    altKey,
    metaKey,
    originalEvent: original,
    atHeight: (z) => projection.toGrid(screen, z, undefined, turn),
    claim: () => {},
  };
}

/** @internal */
export function emitClick({ events }: InputHost, event: IsoPointerEvent): void {
  events.emit('click', event);
  if (event.hit?.entity) events.emit('entityclick', event as IsoViewEvents['entityclick']);
  else if (event.hit?.line) events.emit('lineclick', event as IsoViewEvents['lineclick']);
  else if (event.hit?.text) events.emit('textclick', event as IsoViewEvents['textclick']);
  else if (event.hit) events.emit('tileclick', event as IsoViewEvents['tileclick']);
}
