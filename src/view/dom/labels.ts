import { checkBoolean, unexpected } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import { checkLivePoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { checkPair } from '../../scene/fields/kinds.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { IsoCamera } from '../../render/index.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Inset } from '../attachment.js';
import type { GridPoint } from '../camera/camera-rig.js';
import { Borrowed } from '../canvas/borrowed.js';
import type { IsoView } from '../iso-view.js';
import { LabelButton } from './label-button.js';
import { painterOf } from './paint-element.js';

export interface LabelOptions {
  /** In CSS pixels. */
  offset?: readonly [number, number];
  /** On an entity, it is that one's button: Tab reaches it, and Enter clicks the entity. Default false. */
  focusable?: boolean;
}

const TEXT_STYLE =
  'padding:1px 6px;border-radius:3px;background:#000b;color:#fff;' +
  'font:12px/1.5 system-ui,sans-serif;white-space:pre';
/** A label whose anchor is further than this outside the viewport, in CSS pixels, is hidden. */
const OUTSIDE = 256;

/** A function is asked in each frame, for an entity that may come, go or be replaced. */
type Target = GridPoint | (() => Entity | undefined);

const ORIGIN = { x: 0, y: 0, z: 0 };
const point = { x: 0, y: 0, z: 0 };
const shown = { x: 0, y: 0 };

/** An element whose bottom centre is pinned to a grid point, or to the top of an entity. */
export class Label {
  readonly element: HTMLElement;
  private target: Target;
  private readonly offset: readonly [number, number];
  private readonly owner: Labels;
  private readonly borrowed: Borrowed;
  private readonly isAdopted: boolean;
  /** Set if it is its entity's button. */
  private readonly endButton: (() => void) | null = null;
  /** Where it was last put. While it is hidden, `x` is infinite, and `y` is 1 if Tab must still reach it. */
  private readonly placed = { x: NaN, y: NaN };

  /** @internal */
  constructor(
    owner: Labels,
    element: HTMLElement,
    anchor: Target,
    { offset = [0, 0], isAdopted, focusable = !isAdopted }: LabelOptions & { isAdopted: boolean },
  ) {
    this.owner = owner;
    this.element = element;
    this.target = anchor;
    this.offset = offset;
    this.isAdopted = isAdopted;
    this.borrowed = new Borrowed(element);
    const styles = { position: 'absolute', left: '0', top: '0', margin: '0', display: null };
    for (const [name, value] of Object.entries(styles)) this.borrowed.style(name, value);
    if (!focusable || !(typeof anchor === 'function' || anchor instanceof Entity)) return;
    this.endButton = LabelButton.make(element, owner.view, () => this.find() as Entity | undefined);
  }

  get anchor(): GridPoint {
    return this.find() ?? ORIGIN;
  }
  set anchor(anchor: PointLike) {
    this.target = checkLivePoint('anchor', anchor);
    this.place(this.owner.camera);
  }

  remove(): void {
    if (!this.owner.forget(this)) return;
    this.endButton?.();
    this.borrowed.restore();
    if (this.isAdopted) this.element.remove();
  }

  /** @internal */
  place(camera: IsoCamera): void {
    const { placed, borrowed } = this;
    const exists = this.locate();
    camera.gridToViewport(point, shown);
    const isNear =
      Math.abs(shown.x - camera.width / 2) < camera.width / 2 + OUTSIDE &&
      Math.abs(shown.y - camera.height / 2) < camera.height / 2 + OUTSIDE;
    const x = exists && isNear ? Math.round(shown.x + this.offset[0]) : Infinity;
    const y =
      exists && isNear
        ? Math.round(shown.y + this.offset[1])
        : Number(exists && this.endButton !== null);
    if (x === placed.x && y === placed.y) return;
    placed.x = x;
    placed.y = y;
    const isAway = x === Infinity;
    borrowed.style('display', isAway && y === 0 ? 'none' : null);
    // Within the viewport, or the page would scroll to it.
    const transform = isAway ? 'scale(0)' : `translate(${x}px,${y}px) translate(-50%,-100%)`;
    borrowed.style('transform', transform);
  }

  /** @internal As it would lie over a picture at a zoom, even if it is now out of view. */
  insets(camera: IsoCamera, zoom: number): Inset[] {
    const { element, borrowed, offset } = this;
    if (!this.locate() || Number.isNaN(point.x + point.y + point.z)) return [];
    const { x, y } = camera.projection.toScreen(point, shown, camera.turn);
    borrowed.style('display', null);
    borrowed.style('transform', 'none');
    const { offsetWidth: width, offsetHeight: height } = element;
    const [left, top] = [x * zoom + offset[0] - width / 2, y * zoom + offset[1] - height];
    const paint = painterOf(element, { x: left, y: top });
    this.placed.x = NaN;
    this.place(camera);
    return width > 0 ? [{ left, top, right: left + width, bottom: top + height, paint }] : [];
  }

  /** Leaves its grid point in `point`. Returns false if it has none. */
  private locate(): boolean {
    const found = this.find();
    const target: GridPoint = found ?? ORIGIN;
    const isEntity = target instanceof Entity;
    const exists = isEntity ? target.shown && !target.scene.cutsAway(target) : found !== undefined;
    point.x = target.x;
    point.y = target.y;
    point.z = isEntity && exists ? target.scene.index.topOf(target) : (target.z ?? 0);
    return exists;
  }

  private find(): GridPoint | undefined {
    return typeof this.target === 'function' ? this.target() : this.target;
  }
}

/** DOM elements that move with the map. They let the pointer through unless their CSS says not. */
export class Labels {
  private readonly labels: Label[] = [];
  /** @internal */
  readonly view: IsoView;

  constructor(view: IsoView) {
    this.view = view;
  }

  /** @internal */
  get camera(): IsoCamera {
    return this.view.camera;
  }

  /** A string is shown as text, never as markup. An element is moved into a box over the canvas. */
  add(content: string | HTMLElement, anchor: PointLike, options: Loose<LabelOptions> = {}): Label {
    checkSpelling(options, ['offset', 'focusable']);
    const focusable = checkBoolean('focusable', options.focusable ?? false);
    const offset = checkPair('offset', options.offset ?? [0, 0]);
    const target = checkLivePoint('anchor', anchor);
    const element = typeof content === 'string' ? textElement(content) : content;
    if (!element?.style) throw unexpected('content', 'text or an element', content);
    this.view.layer.append(element);
    return this.pin(element, target, { offset, focusable, isAdopted: true });
  }

  clear(): void {
    for (const label of this.labels.toReversed()) label.remove();
  }

  /** @internal Pins an element where it is. Its containing block must lie over the canvas. */
  pin(
    element: HTMLElement,
    anchor: Target,
    options: LabelOptions & { isAdopted: boolean } = { isAdopted: false },
  ): Label {
    const label = new Label(this, element, anchor, options);
    this.labels.push(label);
    this.view.attach(this);
    if (label.anchor instanceof Entity) label.anchor.scene.index.followArt();
    label.place(this.camera);
    return label;
  }

  /** @internal */
  forget(label: Label): boolean {
    const index = this.labels.lastIndexOf(label);
    if (index >= 0) this.labels.splice(index, 1);
    return index >= 0;
  }

  /** @internal */
  insets(zoom: number): Inset[] {
    return this.labels.flatMap((label) => label.insets(this.camera, zoom));
  }

  /** @internal */
  update(): void {
    // Art that has arrived makes its entities taller.
    this.view.scene.index.followArt();
    for (let i = 0; i < this.labels.length; i++) this.labels[i].place(this.camera);
  }
}

function textElement(text: string): HTMLElement {
  const element = document.createElement('div');
  element.textContent = text;
  element.style.cssText = TEXT_STYLE;
  element.setAttribute('part', 'label');
  return element;
}
