import { pickRect } from '../../geometry/picking/pick-rect.js';
import { emptyEdges } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { Entity } from '../../scene/entities/entity.js';
import { Borrowed } from '../canvas/borrowed.js';
import { emitClick, pointerEvent } from '../input/host.js';
import type { IsoView } from '../iso-view.js';

const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

const buttons = new WeakMap<HTMLElement, LabelButton>();

/** Makes a label its entity's button: Tab reaches it and brings it into view, and Enter or Space clicks the entity. */
export class LabelButton {
  private owner: { view: IsoView; find: () => Entity | undefined } | null = null;
  private readonly borrowed: Borrowed;
  private readonly life = new AbortController();

  /** A label that is a control, or holds one, keeps its own keys. */
  private constructor(private readonly element: HTMLElement) {
    const { signal } = this.life;
    this.borrowed = new Borrowed(element);
    element.addEventListener('focusin', () => this.reveal(), { signal });
    if (element.matches(`${CONTROLS}, [aria-hidden="true"]`) || element.querySelector(CONTROLS))
      return;
    this.borrowed.attribute('tabindex', '0');
    if (!element.hasAttribute('role')) this.borrowed.attribute('role', 'button');
    const onKey = (event: KeyboardEvent): void => {
      if (event.target !== element || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      this.click(event);
    };
    // A screen reader clicks, and so can no pointer while the label lets that through.
    const onClick = (event: MouseEvent): void => {
      if (getComputedStyle(element).pointerEvents === 'none') this.click(event as PointerEvent);
    };
    element.addEventListener('keydown', onKey, { signal });
    element.addEventListener('click', onClick, { signal });
  }

  /** Gives what ends it. A label that is pinned again at once keeps the focus. */
  static make(element: HTMLElement, view: IsoView, find: () => Entity | undefined): () => void {
    const button = buttons.get(element) ?? new LabelButton(element);
    buttons.set(element, button);
    button.owner = { view, find };
    return () => button.release();
  }

  release(): void {
    this.owner = null;
    queueMicrotask(() => this.owner === null && this.dispose());
  }

  private dispose(): void {
    if (buttons.get(this.element) === this) buttons.delete(this.element);
    this.life.abort();
    this.borrowed.restore();
  }

  private reveal(): void {
    const entity = this.owner?.find();
    if (!this.owner || !entity) return;
    const { camera, rig, scene } = this.owner.view;
    const { x, y } = camera.gridToViewport([entity.x, entity.y, scene.index.topOf(entity)]);
    const isInView =
      x > 0 && x < camera.width && y > this.element.offsetHeight && y < camera.height;
    if (!isInView) rig.centerOn(entity);
  }

  private click(original: KeyboardEvent | PointerEvent): void {
    const entity = this.owner?.find();
    if (!this.owner || !entity) return;
    const { view } = this.owner;
    const { scene, camera, world } = view;
    const box = turnFootprint(camera.turn, { ...entity.getBox(), z1: scene.index.topOf(entity) });
    const { left, top, right, bottom } = scene.projection.silhouette(box, emptyEdges());
    const rect = { x: left, y: top, width: right - left, height: bottom - top };
    const options = world.pickOptions({ only: 'entities', alphaThreshold: 0 }, camera);
    const hit = pickRect(scene, rect, options).find((one) => one.entity === entity);
    if (hit)
      emitClick(
        view.input,
        pointerEvent(view.input, original, camera.gridToViewport(hit.point), hit),
      );
  }
}
