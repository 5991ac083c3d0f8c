import type { Point2, Point3, Rect } from '../math/shapes.js';
import type { Turn } from '../math/turn.js';
import type { Hit } from '../geometry/picking/hit.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Line } from '../scene/marks/line.js';
import type { SceneText } from '../scene/marks/text.js';
import type { Scene } from '../scene/scene.js';
import type { Progress } from './load-scene.js';

export interface IsoPointerEvent<H extends Hit | null = Hit | null> {
  /** What is seen under the pointer. */
  hit: H;
  /** In CSS pixels from the canvas's top left. */
  viewport: Point2;
  /** In art pixels, before pan and zoom. */
  screen: Point2;
  /** 0 is the main button, 1 the middle and 2 the other. */
  button: number;
  /** `mouse`, `touch` or `pen`; `keyboard` for the cell cursor. */
  pointerType: string;
  shiftKey: boolean;
  ctrlKey: boolean;
  altKey: boolean;
  metaKey: boolean;
  originalEvent: PointerEvent | KeyboardEvent;
  /** The grid point under the pointer on level `z`. */
  atHeight(this: void, z: number): Point3;
  /** In `pointerdown` or `dragstart`: takes this drag from the camera and from the page. */
  claim(this: void): void;
}

export interface IsoDragEvent extends IsoPointerEvent {
  /** The press that began the drag. */
  start: IsoPointerEvent;
  /** From the press to the pointer, in the viewport. Its width and height are never negative. */
  rect: Rect;
  claimed: boolean;
  /** In `dragend`: Escape, a second finger or the browser ended it. */
  cancelled: boolean;
}

/** What each event of a view hands to its listeners. */
export interface IsoViewEvents {
  load: { scene: Scene };
  progress: Progress;
  error: { error: Error };
  camerachange: { center: Point2; zoom: number; turn: Turn };
  /** Each step, before drawing. A listener keeps the loop running. The object is reused. */
  frame: { delta: number };
  /** After each draw. */
  render: undefined;
  /** Another entity, line, text or cell, or nothing, has come under the pointer. */
  hover: IsoPointerEvent;
  pointerdown: IsoPointerEvent;
  pointermove: IsoPointerEvent;
  /** Any press and release that was not a drag. One of the next four follows, if it hit anything. */
  click: IsoPointerEvent;
  tileclick: IsoPointerEvent<Hit>;
  entityclick: IsoPointerEvent<Hit & { entity: Entity }>;
  lineclick: IsoPointerEvent<Hit & { line: Line }>;
  textclick: IsoPointerEvent<Hit & { text: SceneText }>;
  /** Its position and its hit are those of the press. */
  dragstart: IsoDragEvent;
  drag: IsoDragEvent;
  dragend: IsoDragEvent;
  cursormove: { cell: Point3 | null };
}

type Listener = (event: never) => void;

/** @internal */
export class Emitter {
  /** The lists are replaced, never changed, so that a listener may add or remove others. */
  private readonly listeners = new Map<keyof IsoViewEvents, readonly Listener[]>();

  on(type: keyof IsoViewEvents, listener: Listener): () => void {
    const own: Listener = (event) => listener(event);
    const current = (): readonly Listener[] => this.listeners.get(type) ?? [];
    this.listeners.set(type, [...current(), own]);
    return () => {
      const others = current().filter((other) => other !== own);
      this.listeners.set(type, others);
    };
  }

  has(type: keyof IsoViewEvents): boolean {
    return (this.listeners.get(type)?.length ?? 0) > 0;
  }

  emit<Type extends keyof IsoViewEvents>(type: Type, event: IsoViewEvents[Type]): void {
    const listeners = this.listeners.get(type);
    for (let i = 0; listeners !== undefined && i < listeners.length; i++) {
      try {
        listeners[i](event as never);
      } catch (error) {
        // As in the DOM, one listener's failure stops neither the others nor the view.
        reportError(error);
      }
    }
  }

  clear(): void {
    this.listeners.clear();
  }
}
