import { OrthographicCamera, Quaternion, Vector3 } from 'three';
import { checkNumber, checkPositive } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import { checkPoint, xOf, yOf } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import { DEFAULT_PITCH } from '../math/projection.js';
import type { Projection } from '../math/projection.js';
import type { Point2, Point3, Rect } from '../math/shapes.js';
import { checkTurn, opposite, turnPoint } from '../math/turn.js';
import type { Turn } from '../math/turn.js';

export interface IsoCameraOptions {
  /** The viewport's size in CSS pixels. Default 800 × 600. */
  width?: number;
  height?: number;
  /** In radians. It changes how meshes look, never the art. Default `Math.atan(0.5)`. */
  pitch?: number;
  /** Room for meshes before and behind the scene, in three.js units. Default 16. */
  depthMargin?: number;
  /** Clockwise quarter turns of the view. Default 0. */
  turn?: Turn;
}

const MIN_ZOOM = 1e-6;
const MAX_ZOOM = 1e6;
const FARTHEST = 1e12;
/** The depth range and the heights that it covers grow in steps of this size. */
const DEPTH_GRAIN = 16;

const view: Rect = { x: 0, y: 0, width: 0, height: 0 };
const point: Point2 = { x: 0, y: 0 };

/** An orthographic camera under which three.js meshes line up with the art of a projection. */
export class IsoCamera extends OrthographicCamera {
  readonly projection: Projection;
  readonly pitch: number;
  /** Device pixels to a CSS pixel. Above 0, the picture moves only by whole device pixels. */
  snap = 0;
  /** @internal The distance of the near plane from the origin, toward the viewer. */
  front = 0;
  /** @internal A point lies this far toward the viewer: perNearness·(x + y) − perV·v. */
  readonly perNearness: number;
  /** @internal */
  readonly perV: number;
  private readonly ownCenter: Point2 = { x: 0, y: 0 };
  private ownWidth = 1;
  private ownHeight = 1;
  private ownMargin = 0;
  private ownTurn: Turn = 0;
  /** How far x + y may lie from a ray's v: the heights covered, in half tile heights. */
  private lowest = 0;
  private highest = DEPTH_GRAIN;
  /** World axes of the screen, each as long as one art pixel. */
  private readonly across = new Vector3();
  private readonly down = new Vector3();
  private readonly toward = new Vector3();
  private readonly placedAt = new Vector3();
  private readonly facing = new Quaternion();

  constructor(projection: Projection, options: IsoCameraOptions = {}) {
    super();
    checkSpelling(options, ['width', 'height', 'pitch', 'depthMargin', 'turn']);
    const { width = 800, height = 600, pitch = DEFAULT_PITCH, depthMargin = 16 } = options;
    this.projection = projection;
    this.pitch = checkNumber('pitch', pitch, 0.01, Math.PI / 2 - 0.01);
    const sin = Math.sin(pitch) / Math.SQRT2;
    const cos = Math.cos(pitch) / Math.SQRT2;
    this.perNearness = 0.5 / cos;
    this.perV = sin * Math.tan(pitch);
    this.face(checkTurn('turn', options.turn ?? 0));
    this.depthMargin = depthMargin;
    this.setSize(width, height);
  }

  /** The viewport's width in CSS pixels. */
  get width(): number {
    return this.ownWidth;
  }

  get height(): number {
    return this.ownHeight;
  }

  /** The screen point in the middle of the viewport. */
  get center(): Readonly<Point2> {
    this.followPosition();
    return this.ownCenter;
  }

  get depthMargin(): number {
    return this.ownMargin;
  }
  set depthMargin(margin: number) {
    this.ownMargin = checkNumber('depthMargin', margin, 0, 1e6);
    this.updateProjectionMatrix();
  }

  /** Clockwise quarter turns of the view. Setting it keeps the ground's point in the middle. */
  get turn(): Turn {
    return this.ownTurn;
  }
  set turn(turn: Turn) {
    this.turnTo(turn);
  }

  /** Turns the view about the point of level `z` that is in its middle. */
  turnTo(turn: Turn, z = 0): void {
    if (checkTurn('turn', turn) === this.ownTurn) return;
    const middle = this.projection.toGrid(
      this.center,
      checkNumber('z', z),
      undefined,
      this.ownTurn,
    );
    this.face(turn);
    this.centerOn(middle);
  }

  setSize(width: number, height: number): void {
    checkPositive('height', height);
    this.ownWidth = checkPositive('width', width);
    this.ownHeight = height;
    this.updateProjectionMatrix();
  }

  /** Puts a screen point in the middle of the viewport. */
  setCenter(x: number, y: number): void {
    checkNumber('y', y, -FARTHEST, FARTHEST);
    this.ownCenter.x = checkNumber('x', x, -FARTHEST, FARTHEST);
    this.ownCenter.y = y;
    this.placedAt.copy(this.position);
    this.updateProjectionMatrix();
  }

  /** Puts a grid point, or an entity's feet, in the middle of the viewport. */
  centerOn(grid: PointLike): void {
    this.projection.toScreen(checkPoint('point', grid), point, this.ownTurn);
    this.setCenter(point.x, point.y);
  }

  /** Sets the CSS pixels that one art pixel covers. */
  setZoom(zoom: number): void {
    this.zoom = checkNumber('zoom', zoom, MIN_ZOOM, MAX_ZOOM);
    this.updateProjectionMatrix();
  }

  /** The screen rectangle that the viewport shows. */
  getView(target: Rect = { x: 0, y: 0, width: 0, height: 0 }): Rect {
    const { center, zoom } = this;
    const grain = zoom * this.snap;
    target.width = this.ownWidth / zoom;
    target.height = this.ownHeight / zoom;
    target.x = center.x - target.width / 2;
    target.y = center.y - target.height / 2;
    if (grain > 0) {
      target.x = Math.round(target.x * grain) / grain;
      target.y = Math.round(target.y * grain) / grain;
    }
    return target;
  }

  /** Shows exactly this screen rectangle, in a viewport `zoom` times its size. */
  setView({ x, y, width, height }: Rect, zoom = 1): void {
    this.setZoom(zoom);
    this.setSize(width * zoom, height * zoom);
    this.setCenter(x + width / 2, y + height / 2);
  }

  viewportToScreen(viewport: PointLike, target: Point2 = { x: 0, y: 0 }): Point2 {
    this.getView(view);
    target.x = view.x + xOf(viewport) / this.zoom;
    target.y = view.y + yOf(viewport) / this.zoom;
    return target;
  }

  screenToViewport(screen: PointLike, target: Point2 = { x: 0, y: 0 }): Point2 {
    this.getView(view);
    target.x = (xOf(screen) - view.x) * this.zoom;
    target.y = (yOf(screen) - view.y) * this.zoom;
    return target;
  }

  gridToViewport(grid: PointLike, target?: Point2): Point2 {
    return this.screenToViewport(this.projection.toScreen(grid, point, this.ownTurn), target);
  }

  /** The grid point at height `z` under a point of the viewport. */
  viewportToGrid(viewport: PointLike, z = 0, target?: Point3): Point3 {
    return this.projection.toGrid(this.viewportToScreen(viewport, point), z, target, this.ownTurn);
  }

  /** Where to put a mesh. `target` may be its `position`. */
  gridToWorld(grid: PointLike, target: Vector3 = new Vector3()): Vector3 {
    this.projection.toWorld(grid, target, this.pitch);
    return target;
  }

  worldToGrid(world: Point3 | readonly [number, number, number], target?: Point3): Point3 {
    return this.projection.fromWorld(world, target, this.pitch);
  }

  override updateProjectionMatrix(): void {
    // three's constructor calls this before our fields exist.
    if (this.projection === undefined) return;
    const { x, y, width, height } = this.getView(view);
    const perRow = (this.perNearness - this.perV) / this.projection.halfHeight;
    const nearest = (y + height) * perRow + this.highest * this.perNearness + this.ownMargin;
    const farthest = y * perRow + this.lowest * this.perNearness - this.ownMargin;
    this.near = 0;
    this.far = DEPTH_GRAIN * Math.ceil(((nearest - farthest) * 1.01 + 0.1) / DEPTH_GRAIN);
    // A whole number of depth steps, so that panning does not change how depths are rounded.
    const stride = this.far / 256;
    this.front = stride * Math.ceil(nearest / stride + 0.5);
    this.right = (this.ownWidth / 2) * this.across.length();
    this.left = -this.right;
    this.top = (this.ownHeight / 2) * this.down.length();
    this.bottom = -this.top;
    this.position.copy(this.toward).multiplyScalar(this.front);
    this.position.addScaledVector(this.across, x + width / 2);
    this.position.addScaledVector(this.down, y + height / 2);
    this.placedAt.copy(this.position);
    super.updateProjectionMatrix();
    this.updateMatrixWorld();
  }

  override clone(): this {
    const { width, height, pitch, depthMargin, turn } = this;
    const twin = new IsoCamera(this.projection, { width, height, pitch, depthMargin, turn });
    twin.copy(this);
    twin.snap = this.snap;
    twin.setCenter(this.center.x, this.center.y);
    twin.coverLifts(this.lowest, this.highest);
    return twin as this;
  }

  /** @internal Widens the depth range to things this far from level 0, in half tile heights. */
  coverLifts(lowest: number, highest: number): void {
    if (lowest >= this.lowest && highest <= this.highest) return;
    this.lowest = Math.min(this.lowest, DEPTH_GRAIN * Math.floor(lowest / DEPTH_GRAIN));
    this.highest = Math.max(this.highest, DEPTH_GRAIN * Math.ceil(highest / DEPTH_GRAIN));
    this.updateProjectionMatrix();
  }

  /** @internal Whether it still looks the way that the art was drawn for. */
  get isRotated(): boolean {
    return Math.abs(this.quaternion.dot(this.facing)) < 1 - 1e-12;
  }

  /** The world stays as it is, and the camera goes round it. */
  private face(turn: Turn): void {
    const { pitch, projection, across, down, toward } = this;
    const sin = Math.sin(pitch) / Math.SQRT2;
    const cos = Math.cos(pitch) / Math.SQRT2;
    across.set(0.5, 0, -0.5).divideScalar(projection.halfWidth);
    down.set(sin, -Math.cos(pitch), sin).multiplyScalar(sin / projection.halfHeight);
    toward.set(cos, Math.sin(pitch), cos);
    for (const axis of [across, down, toward]) {
      const { x, y } = turnPoint(opposite(turn), { x: axis.x, y: axis.z });
      axis.set(x, axis.y, y);
    }
    this.ownTurn = turn;
    this.rotation.set(-pitch, Math.PI / 4 + (turn * Math.PI) / 2, 0, 'YXZ');
    this.facing.copy(this.quaternion);
  }

  /** three's own controls pan a camera by moving it. */
  private followPosition(): void {
    if (this.position.equals(this.placedAt)) return;
    this.ownCenter.x = this.position.dot(this.across) / this.across.lengthSq();
    this.ownCenter.y = this.position.dot(this.down) / this.down.lengthSq();
    this.placedAt.copy(this.position);
  }
}
