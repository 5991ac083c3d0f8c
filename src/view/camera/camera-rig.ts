import { checkFinite, checkNumber, checkPositive, checkRect } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import { checkLivePoint, checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Point2, Rect } from '../../math/shapes.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { MapBounds } from './map-bounds.js';

/** A grid point. An entity is one. */
export type GridPoint = Point2 & { z?: number };

export interface CameraLimits {
  /** Default 1/8, or less where that is needed to fit the map. */
  minZoom?: number;
  /** Default 8. */
  maxZoom?: number;
  /** Zoom rests only on 1, 2, 3… and 1/2, 1/3…. Default false. */
  wholeZoom?: boolean;
  /** Keeps the middle of the view over the map, or in a screen rectangle of turn 0. Default true. */
  clamp?: boolean | Rect;
}

export interface MoveOptions {
  /** Seconds to ease over. Default 0. A user who prefers reduced motion gets a jump. */
  duration?: number;
}

export interface FitOptions extends MoveOptions {
  /** A screen rectangle. Default all that is drawn. */
  rect?: Rect;
  /** CSS pixels to leave on each side. Default 0. */
  padding?: number;
}

interface Pose extends Point2 {
  zoom: number;
}

interface Move {
  from: Pose;
  to: Pose;
  duration: number;
  elapsed: number;
}

const DEFAULT_MIN_ZOOM = 1 / 8;
const LEAST_ZOOM = 1e-4;
/** Seconds in which a fling slows to 1/e, and the CSS pixels a second at which it stops. */
const FLING_DECAY = 0.25;
const FLING_STOP = 8;
/** While the camera rests against the map's edge, the map is measured at most this often. */
const REMEASURE_SECONDS = 0.5;

const onGrid = { x: 0, y: 0, z: 0 };

/** Moves an `IsoCamera` over a scene, within limits. Eased moves advance in `update`. */
export class CameraRig {
  /** @internal Called when there is something for `update` to do. */
  wake: () => void = () => {};
  /** @internal */
  bounds!: MapBounds;
  private camera!: IsoCamera;
  private scene!: Scene;
  private readonly limits: CameraLimits = {};
  private move: Move | null = null;
  private followed: GridPoint | null = null;
  private lag = 0;
  private isCatchingUp = false;
  private readonly velocity = { x: 0, y: 0 };
  private readonly goal = { x: 0, y: 0 };
  private sinceMeasured = Infinity;
  private fitZoom = Infinity;
  private askedZoom = 1;
  /** The last fit, and where it left the camera. */
  private fitted: { options: FitOptions; pose: Pose } | null = null;

  constructor(camera: IsoCamera, scene: Scene, limits: CameraLimits = {}) {
    this.attach(camera, scene);
    checkSpelling(limits, ['minZoom', 'maxZoom', 'wholeZoom', 'clamp']);
    const { minZoom, maxZoom, wholeZoom, clamp } = limits;
    if (minZoom !== undefined) checkNumber('minZoom', minZoom, LEAST_ZOOM, maxZoom ?? 1e4);
    if (maxZoom !== undefined) checkNumber('maxZoom', maxZoom, LEAST_ZOOM, 1e4);
    this.limits = { minZoom, maxZoom, wholeZoom, clamp: checkClamp(clamp) };
  }

  get minZoom(): number {
    return (
      this.limits.minZoom ?? Math.min(DEFAULT_MIN_ZOOM, this.fitZoom, this.askedZoom, this.maxZoom)
    );
  }
  set minZoom(zoom: number) {
    this.limits.minZoom = checkNumber('minZoom', zoom, LEAST_ZOOM, 1e4);
    this.reapplyLimits();
  }

  get maxZoom(): number {
    return this.limits.maxZoom ?? Math.max(8, this.askedZoom, this.limits.minZoom ?? 0);
  }
  set maxZoom(zoom: number) {
    this.limits.maxZoom = checkNumber('maxZoom', zoom, LEAST_ZOOM, 1e4);
    this.reapplyLimits();
  }

  get wholeZoom(): boolean {
    return this.limits.wholeZoom ?? false;
  }
  set wholeZoom(whole: boolean) {
    this.limits.wholeZoom = whole;
    this.reapplyLimits();
  }

  get clamp(): boolean | Rect {
    return this.limits.clamp ?? true;
  }
  set clamp(clamp: boolean | Rect) {
    this.limits.clamp = checkClamp(clamp);
    this.reapplyLimits();
  }

  /** What the camera follows, until it is told or dragged to go elsewhere. */
  get following(): GridPoint | null {
    return this.followed;
  }

  /** Whether the camera still is where the last `fit` put it. */
  get isFitted(): boolean {
    const { center, zoom } = this.camera;
    const pose = this.fitted?.pose;
    if (!pose || this.followed !== null) return false;
    return pose.x === center.x && pose.y === center.y && pose.zoom === zoom;
  }

  /** Whether `update` has more to do, even if the scene stays as it is. */
  get moving(): boolean {
    const { x, y } = this.velocity;
    return this.move !== null || this.isCatchingUp || x !== 0 || y !== 0;
  }

  centerOn(point: PointLike, options: MoveOptions & { zoom?: number } = {}): void {
    checkSpelling(options, ['duration', 'zoom']);
    const { x, y } = this.scene.projection.toScreen(
      checkPoint('point', point),
      undefined,
      this.camera.turn,
    );
    const zoom = this.allowedZoom(options.zoom ?? this.destination().zoom);
    this.go({ x, y, zoom }, options);
    this.followed = null;
  }

  /** Keeps an entity, or any moving point, in the middle. `lag` is how many seconds it trails. */
  follow(target: PointLike | null | undefined, options: { lag?: number } = {}): void {
    checkSpelling(options, ['lag']);
    const followed = target ? checkLivePoint('target', target) : null;
    this.lag = checkNumber('lag', options.lag ?? 0, 0);
    this.stop();
    this.followed = followed;
    this.update(0);
    this.wake();
  }

  /** Shows all of the map, or of a rectangle. In a view it stays so on a resize, and the map on a turn, until moved. */
  fit(options: FitOptions = {}): void {
    checkSpelling(options, ['duration', 'rect', 'padding']);
    const padding = checkNumber('padding', options.padding ?? 0, 0);
    const rect = options.rect ? checkRect('rect', options.rect) : this.bounds.refresh();
    this.stop();
    if (rect !== null) {
      const across = Math.max(1, this.camera.width - 2 * padding) / rect.width;
      const down = Math.max(1, this.camera.height - 2 * padding) / rect.height;
      const zoom = Math.max(LEAST_ZOOM, Math.min(across, down, 1e4));
      if (!options.rect) this.fitZoom = wholeBelow(zoom);
      const center = { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
      const allowed = this.allowedZoom(this.wholeZoom ? wholeBelow(zoom) : zoom);
      this.go({ ...center, zoom: allowed }, options);
    }
    this.fitted = { options: { ...options, duration: 0 }, pose: this.destination() };
  }

  /** `about` is the viewport point that stays put. Default the middle. */
  zoomTo(zoom: number, options: MoveOptions & { about?: PointLike } = {}): void {
    checkSpelling(options, ['duration', 'about']);
    const about = options.about && checkPoint('about', options.about);
    const to = { ...this.destination(), zoom: this.allowedZoom(zoom) };
    if (about && this.followed === null) {
      const { center, width, height } = this.camera;
      const shrink = 1 / this.camera.zoom - 1 / to.zoom;
      to.x = center.x + (about.x - width / 2) * shrink;
      to.y = center.y + (about.y - height / 2) * shrink;
    }
    this.go(to, options);
  }

  /** Moves the view by CSS pixels. */
  panBy(dx: number, dy: number, options: MoveOptions = {}): void {
    checkSpelling(options, ['duration']);
    const { x, y, zoom } = this.destination();
    this.go({ x: x + dx / zoom, y: y + dy / zoom, zoom }, options);
    this.followed = null;
  }

  /** Ends any eased move, fling or following. */
  stop(): void {
    this.followed = null;
    this.isCatchingUp = false;
    this.halt();
  }

  /** Advances moves by `seconds`. A view calls it for its own rig. */
  update(seconds: number): void {
    this.sinceMeasured += checkFinite('seconds', seconds);
    if (this.move !== null) this.advanceMove(this.move, seconds);
    else if (this.velocity.x !== 0 || this.velocity.y !== 0) this.advanceFling(seconds);
    if (this.followed !== null) this.advanceFollow(this.followed, seconds);
    else this.isCatchingUp = false;
  }

  /** @internal */
  attach(camera: IsoCamera, scene: Scene): void {
    this.stop();
    this.camera = camera;
    this.scene = scene;
    this.bounds = new MapBounds(scene, camera);
    this.sinceMeasured = Infinity;
    this.fitted = null;
  }

  /** @internal A zoom that was asked for widens the default limits. */
  startAtZoom(zoom: number): void {
    this.askedZoom = zoom;
    this.zoomTo(zoom);
  }

  /** @internal Ends an eased move or a fling, as a touch does. */
  halt(): void {
    const { move } = this;
    this.move = null;
    this.velocity.x = this.velocity.y = 0;
    if (move !== null && this.wholeZoom) this.camera.setZoom(move.to.zoom);
  }

  /** @internal Lets the view coast, at CSS pixels a second. */
  fling(x: number, y: number): void {
    if (prefersReducedMotion()) return;
    this.velocity.x = x;
    this.velocity.y = y;
    this.wake();
  }

  /** @internal Where an eased move will leave the zoom. */
  get finalZoom(): number {
    return this.destination().zoom;
  }

  /** @internal One notch in or out, for a key or a wheel. */
  nextZoom(direction: number): number {
    const { zoom } = this.destination();
    if (!this.wholeZoom) return zoom * Math.SQRT2 ** direction;
    const rung = Math.round(zoom >= 1 ? zoom - 1 : 1 - 1 / zoom) + direction;
    return rung >= 0 ? rung + 1 : 1 / (1 - rung);
  }

  /** @internal Fits again, if nothing has moved the camera since the last fit. */
  refit(): void {
    if (this.isFitted) this.fit(this.fitted!.options);
  }

  /** @internal Calls what turns the camera. A fit of the map lasts, but a rectangle is of one turn. */
  turnBy(turnCamera: () => void): void {
    const options = this.isFitted ? this.fitted!.options : null;
    turnCamera();
    this.halt();
    if (options && !options.rect) this.fit(options);
  }

  private destination(): Pose {
    const { center, zoom } = this.camera;
    return this.move?.to ?? { x: center.x, y: center.y, zoom };
  }

  private reapplyLimits(): void {
    this.refit();
    this.zoomTo(this.camera.zoom);
  }

  private allowedZoom(wanted: number): number {
    const zoom = Math.min(Math.max(checkPositive('zoom', wanted), this.minZoom), this.maxZoom);
    if (!this.wholeZoom) return zoom;
    const [below, above] = [wholeBelow(zoom), 1 / wholeBelow(1 / zoom)];
    const nearestFirst = zoom / below <= above / zoom ? [below, above] : [above, below];
    return nearestFirst.find((whole) => whole >= this.minZoom && whole <= this.maxZoom) ?? zoom;
  }

  private go(to: Pose, { duration = 0 }: MoveOptions): void {
    checkNumber('x', to.x, -1e12, 1e12);
    checkNumber('y', to.y, -1e12, 1e12);
    checkNumber('duration', duration, 0);
    const isEased = duration > 0 && !prefersReducedMotion();
    // It goes on from where another eased move has got to.
    if (isEased) this.move = null;
    this.halt();
    this.sinceMeasured = Infinity;
    this.confine(to);
    if (isEased) {
      this.move = { from: this.destination(), to, duration, elapsed: 0 };
    } else {
      this.camera.setZoom(to.zoom);
      this.camera.setCenter(to.x, to.y);
    }
    this.wake();
  }

  private confine(point: Point2): void {
    const { clamp } = this;
    const { projection } = this.scene;
    const { turn } = this.camera;
    if (clamp === false) return;
    if (clamp !== true) {
      if (turn > 0) projection.toScreen(projection.toGrid(point, 0, onGrid, turn), point);
      moveInto(clamp, point);
      if (turn > 0) projection.toScreen(projection.toGrid(point, 0, onGrid), point, turn);
      return;
    }
    // What is loaded is not the whole map.
    if (this.scene.changes.hasStream) return;
    let { rect } = this.bounds;
    // The map may have grown since it was measured.
    if (!(rect && holds(rect, point)) && this.sinceMeasured >= REMEASURE_SECONDS) {
      rect = this.bounds.refresh();
      this.sinceMeasured = 0;
    }
    if (rect) moveInto(rect, point);
  }

  private advanceMove(move: Move, seconds: number): void {
    const { from, to } = move;
    move.elapsed += seconds;
    const left = Math.max(0, 1 - move.elapsed / move.duration) ** 3;
    // Easing 1/zoom in step with the centre keeps the point that is zoomed about in its place.
    const span = 1 / to.zoom + (1 / from.zoom - 1 / to.zoom) * left;
    const isDone = left < 1e-12;
    this.camera.setZoom(isDone ? to.zoom : 1 / span);
    if (isDone) this.move = null;
    if (this.followed !== null) return;
    if (isDone) this.camera.setCenter(to.x, to.y);
    else this.camera.setCenter(to.x + (from.x - to.x) * left, to.y + (from.y - to.y) * left);
  }

  private advanceFling(seconds: number): void {
    const { velocity, goal, camera } = this;
    const kept = Math.exp(-seconds / FLING_DECAY);
    const travel = (FLING_DECAY * (1 - kept)) / camera.zoom;
    goal.x = camera.center.x + velocity.x * travel;
    goal.y = camera.center.y + velocity.y * travel;
    this.confine(goal);
    camera.setCenter(goal.x, goal.y);
    velocity.x *= kept;
    velocity.y *= kept;
    if (Math.hypot(velocity.x, velocity.y) < FLING_STOP) this.halt();
  }

  private advanceFollow(target: GridPoint, seconds: number): void {
    const { goal, camera } = this;
    this.confine(this.scene.projection.toScreen(target, goal, camera.turn));
    // A point of the program's own may be NaN for a while.
    if (!Number.isFinite(goal.x + goal.y)) return;
    const kept = this.lag > 0 && !prefersReducedMotion() ? Math.exp(-seconds / this.lag) : 0;
    const dx = (camera.center.x - goal.x) * kept;
    const dy = (camera.center.y - goal.y) * kept;
    this.isCatchingUp = Math.hypot(dx, dy) * camera.zoom > 0.05;
    if (this.isCatchingUp) camera.setCenter(goal.x + dx, goal.y + dy);
    else if (camera.center.x !== goal.x || camera.center.y !== goal.y) {
      camera.setCenter(goal.x, goal.y);
    }
  }
}

function checkClamp(clamp: CameraLimits['clamp']): CameraLimits['clamp'] {
  if (clamp && clamp !== true) checkRect('clamp', clamp);
  return clamp;
}

/** The largest of … 1/3, 1/2, 1, 2, 3 … that is at most `zoom`. */
function wholeBelow(zoom: number): number {
  return zoom > 1 - 1e-9 ? Math.floor(zoom + 1e-9) : 1 / Math.ceil(1 / zoom - 1e-9);
}

function moveInto({ x, y, width, height }: Rect, point: Point2): void {
  point.x = Math.min(Math.max(point.x, x), x + width);
  point.y = Math.min(Math.max(point.y, y), y + height);
}

function holds({ x, y, width, height }: Rect, point: Point2): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}
