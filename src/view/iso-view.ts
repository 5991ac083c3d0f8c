import type { DepthTexture } from 'three';
import type { Files } from '../formats/files.js';
import { checkBoolean, checkNumber, unexpected } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import { checkPoint } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import type { Rect } from '../math/shapes.js';
import type { Turn } from '../math/turn.js';
import type { Hit } from '../geometry/picking/hit.js';
import type { PickOptions } from '../geometry/picking/options.js';
import { pickRect } from '../geometry/picking/pick-rect.js';
import type { PickRectOptions } from '../geometry/picking/pick-rect.js';
import { pick, pickAll } from '../geometry/picking/pick.js';
import type { IsoCamera, IsoWorld, PostPass } from '../render/index.js';
import { checkPasses, PassChain } from '../render/pass-chain.js';
import type { DrawMode } from '../geometry/order/draw-mode.js';
import { Scene } from '../scene/scene.js';
import type { Attachment } from './attachment.js';
import { CameraRig } from './camera/camera-rig.js';
import { WatchedCamera } from './camera/watched-camera.js';
import { makeAccessible } from './canvas/accessibility.js';
import { Borrowed } from './canvas/borrowed.js';
import { CanvasBox } from './canvas/canvas-box.js';
import { Output } from './canvas/output.js';
import { DomLayer, type Topic } from './dom/dom-layer.js';
import { Emitter } from './events.js';
import type { IsoViewEvents } from './events.js';
import { FrameLoop } from './frame-loop.js';
import { Controls } from './input/controls.js';
import type { InputHost } from './input/host.js';
import { PointerInput } from './input/pointer-input.js';
import { Loader } from './loader.js';
import { checkViewOptions } from './options.js';
import type { IsoViewOptions, LooseViewOptions, ViewLoadOptions } from './options.js';
import { Showing } from './showing.js';
import { checkBlobOptions, pictureOf } from './to-blob.js';
import type { BlobOptions } from './to-blob.js';

/** CSS pixels left around a scene that is fitted. */
const FIT_PADDING = 8;

const isMoving = ({ moving }: Attachment): boolean => moving === true;

/** A scene on a canvas, with a camera, controls and events. It draws only when something changes. */
export class IsoView {
  readonly canvas: HTMLCanvasElement;
  /** Moves the camera within its limits: centre, follow, fit and zoom. */
  readonly rig: CameraRig;
  readonly controls: Controls;
  /** How the hits of events are picked. */
  pickOptions: PickOptions = {};
  /** Those that have something in the present scene. */
  private readonly attachments: Attachment[] = [];
  /** @internal */
  readonly layer: DomLayer;
  /** @internal */
  readonly output: Output | null = null;
  /** @internal */
  readonly input: InputHost;
  private readonly options: IsoViewOptions;
  private readonly events = new Emitter();
  private readonly life = new AbortController();
  private readonly loop = new FrameLoop((delta, slept, now) => this.tick(delta, slept, now));
  private readonly loader = new Loader();
  private readonly borrowed: Borrowed;
  private readonly box: CanvasBox;
  private readonly pointer: PointerInput;
  private passChain: PassChain | null = null;
  private showing: Showing;
  private ownCamera: WatchedCamera;
  private ownPaused = false;
  private stale = true;
  private readonly frameEvent = { delta: 0 };
  private readonly announced = { x: NaN, y: NaN, zoom: NaN, turn: 0 };
  /** The level that the last turn went round, and where it left the camera. */
  private pivot = { x: NaN, y: NaN, z: 0 };

  constructor(canvas: HTMLCanvasElement, given: LooseViewOptions = {}) {
    const options = checkViewOptions(given);
    const { scene = new Scene(), controls = true, pixelRatio } = options;
    if (canvas?.localName !== 'canvas') throw unexpected('canvas', 'a <canvas>', canvas);
    this.canvas = canvas;
    this.options = { ...options, scene: undefined };
    this.showing = this.hold(scene, options.mode, options.files);
    this.world.antialias = options.antialias ?? null;
    this.usePasses(options.passes);
    this.ownCamera = new WatchedCamera(scene.projection, { turn: options.turn });
    this.rig = new CameraRig(this.ownCamera, scene, options);

    // Nothing below can be refused, so a bad option has left the canvas untouched.
    const { signal } = this.life;
    const borrowed = (this.borrowed = new Borrowed(canvas));
    this.box = new CanvasBox(canvas, { pixelRatio, borrowed, signal }, this.wake);
    this.layer = new DomLayer(canvas, this.box);
    this.input = { view: this, events: this.events, box: this.box, borrowed, signal };
    this.controls = new Controls(this.input, controls);
    this.pointer = new PointerInput(this.input, this.controls);
    makeAccessible(canvas, borrowed, options.label);
    this.rig.wake = this.wake;
    try {
      this.output = new Output(canvas, options.shared, {
        lost: (error) => this.fail(error, 'context'),
        restored: () => {
          this.layer.showMessage('context', null);
          this.invalidate();
        },
      });
      this.box.maxSide = this.output.maxSide;
    } catch (error) {
      // Later, so that there has been time to listen.
      queueMicrotask(() => this.fail(error, 'context'));
    }
    this.box.update();
    this.fitCameraToCanvas();
    this.frame();
    if (options.src !== undefined) void this.load(options.src);
    this.wake();
  }

  /** Setting it fits the camera to it, and clears overlays, labels and the cursor. */
  get scene(): Scene {
    return this.showing.scene;
  }
  set scene(scene: Scene) {
    this.loader.cancel();
    if (scene !== this.scene) this.show(scene, {});
  }

  /** It is replaced along with the scene, as `camera` is. */
  get world(): IsoWorld {
    return this.showing.world;
  }

  get camera(): IsoCamera {
    return this.ownCamera;
  }

  get mode(): DrawMode {
    return this.world.mode;
  }
  set mode(mode: DrawMode) {
    this.world.mode = mode;
  }

  /** Whether edges are smoothed. Set `null` to leave that to the scene. */
  get antialias(): boolean {
    return this.world.antialias ?? this.scene.antialias;
  }
  set antialias(antialias: boolean | null | undefined) {
    checkBoolean('antialias', antialias ?? false);
    this.world.antialias = antialias ?? null;
    this.invalidate();
  }

  /** three.js post-processing passes, which run over each frame in linear colour. They stay yours to dispose of. */
  get passes(): readonly PostPass[] {
    return this.passChain?.passes ?? [];
  }
  set passes(passes: readonly PostPass[] | null | undefined) {
    this.usePasses(passes);
    this.invalidate();
  }

  /** For its passes: each pixel's depth, from the camera's `near` to its `far`. */
  get depthTexture(): DepthTexture {
    return (this.passChain ??= new PassChain()).depths;
  }

  /** Clockwise quarter turns. Setting it keeps the floor in the middle of the view where it is. */
  get turn(): Turn {
    return this.camera.turn;
  }
  set turn(turn: Turn) {
    const { camera, pivot } = this;
    if (turn === camera.turn) return;
    // A turn may bring a hill in front, and four turns must still come back to the start.
    const isAtPivot = camera.center.x === pivot.x && camera.center.y === pivot.y;
    const floor = (): number | undefined =>
      this.pick([camera.width / 2, camera.height / 2], { only: 'floors' })?.point.z;
    const z = this.rig.following?.z ?? (isAtPivot ? pivot.z : floor()) ?? 0;
    this.rig.turnBy(() => camera.turnTo(turn, z));
    this.pivot = { ...camera.center, z };
  }

  /** Stops the scene's clock and the glides. The camera and the `frame` event go on. */
  get paused(): boolean {
    return this.ownPaused;
  }
  set paused(paused: boolean) {
    this.ownPaused = paused;
    this.wake();
  }

  /** What is under the pointer. */
  get hovered(): Hit | null {
    return this.pointer.hovered;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Type extends keyof IsoViewEvents>(
    type: Type,
    listener: (event: IsoViewEvents[Type]) => void,
  ): () => void {
    if (typeof listener !== 'function') throw unexpected('listener', 'a function', listener);
    if (type === 'frame') this.wake();
    return this.events.on(type, listener);
  }

  /**
   * Fetches a scene file or a Tiled map, and shows it once it is whole. A failure shows a message,
   * fires `error` and rejects. A load that another overtakes rejects with an `AbortError`.
   */
  load(url: string | URL, options: ViewLoadOptions = {}): Promise<Scene> {
    checkSpelling(options, ['keepCamera']);
    const files = options.files ?? this.options.files;
    const onProgress: ViewLoadOptions['onProgress'] = (progress) => {
      options.onProgress?.(progress);
      this.events.emit('progress', progress);
    };
    const show = (scene: Scene): void => {
      if (this.life.signal.aborted) return;
      this.show(scene, { ...options, files });
      this.events.emit('load', { scene });
    };
    return this.loader.load(url, { ...options, files, onProgress }, show, this.fail);
  }

  /** What is seen at a point of the viewport. */
  pick(point: PointLike, options: PickOptions = {}): Hit | null {
    return pick(
      this.scene,
      this.camera.viewportToScreen(checkPoint('point', point)),
      this.world.pickOptions(options, this.camera),
    );
  }

  /** Everything under a point of the viewport, front first. */
  pickAll(point: PointLike, options: PickOptions = {}): Hit[] {
    const screen = this.camera.viewportToScreen(checkPoint('point', point));
    return pickAll(this.scene, screen, this.world.pickOptions(options, this.camera));
  }

  /** Everything with a pixel in a rectangle of the viewport, such as a drag's. */
  pickRect(rect: Rect, options?: PickRectOptions): Hit[] {
    const { zoom } = this.camera;
    const size = { width: rect.width / zoom, height: rect.height / zoom };
    return pickRect(
      this.scene,
      { ...this.camera.viewportToScreen(rect), ...size },
      this.world.pickOptions(options, this.camera),
    );
  }

  /** Moves the clock, the glides and the camera on by some seconds, and fires `frame`. */
  step(seconds: number): void {
    this.advance(checkNumber('seconds', seconds, 0), seconds);
  }

  /** Draws now. Unless the view is `manual`, there is no need to call it. */
  render(): void {
    const { output, box } = this;
    if (this.life.signal.aborted) return;
    const renderer = output?.renderer;
    this.followCanvas();
    this.showing.art.update();
    for (let i = 0; i < this.attachments.length; i++) this.attachments[i].update?.();
    if (output && renderer) {
      output.begin(renderer, box.pixelWidth, box.pixelHeight);
      this.world.renderAlone(renderer, this.camera);
      output.end();
    }
    this.stale = false;
    this.announceCamera();
    this.pointer.refreshHover();
    if (renderer) this.events.emit('render', undefined);
  }

  /** A picture of what it shows, or of all its scene, at any size and with its labels. It waits for art and fonts. */
  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    const checked = checkBlobOptions(options);
    await this.showing.art.settled();
    // This asks for the fonts that its texts need.
    this.render();
    if (document.fonts.status === 'loading') await document.fonts.ready;
    if (this.life.signal.aborted) throw new Error('the view has been disposed of');
    return pictureOf(this, this.attachments, checked);
  }

  /** Asks for a frame, although nothing has changed. */
  invalidate(): void {
    this.stale = true;
    this.wake();
  }

  /** Frees all that it holds, and gives the canvas back as it was. The scene stays usable. */
  dispose(): void {
    if (this.life.signal.aborted) return;
    this.life.abort();
    this.loop.stop();
    this.loader.cancel();
    this.events.clear();
    this.drop();
    this.passChain?.dispose();
    this.layer.dispose();
    this.output?.dispose();
    this.borrowed.restore();
  }

  /** @internal It is kept up to date until the scene is replaced. */
  attach(attachment: Attachment): void {
    if (!this.attachments.includes(attachment)) this.attachments.push(attachment);
    this.wake();
  }

  /** @internal */
  detach(attachment: Attachment): void {
    const index = this.attachments.indexOf(attachment);
    if (index >= 0) this.attachments.splice(index, 1);
  }

  private readonly wake = (): void => {
    if (!this.options.manual) this.loop.wake();
  };

  /** @internal */
  readonly fail = (cause: unknown, topic: Topic = 'view'): void => {
    if (this.life.signal.aborted) return;
    const error = cause instanceof Error ? cause : new Error(String(cause));
    this.layer.showMessage(topic, error);
    this.events.emit('error', { error });
  };

  private tick(delta: number, slept: number, now: number): number {
    if (!this.box.onScreen) return Infinity;
    try {
      this.followCanvas();
      const passed = this.scene.clock.hasCue ? delta : delta + slept;
      this.advance(delta, this.paused ? 0 : this.showing.claimTime(passed, now));
      if (this.stale || this.world.needsRender) this.render();
    } catch (error) {
      this.fail(error);
      this.scene.changes.wakeOnChange(this.wake);
      return Infinity;
    }
    if (this.life.signal.aborted) return Infinity;
    const { scene, world, paused } = this;
    scene.changes.wakeOnChange(this.wake);
    if (!this.output?.renderer) return Infinity;
    const isBusy = this.rig.moving || (!paused && this.attachments.some(isMoving));
    if (this.events.has('frame')) this.showing.countGameFrame();
    if (isBusy || this.stale || world.needsRender || this.events.has('frame')) return 0;
    const untilTick = scene.clock.due - scene.time;
    if (paused) return untilTick < 0 ? 0 : Infinity;
    return Math.min(untilTick, world.nextFrameTime - scene.time);
  }

  private advance(delta: number, clockSeconds: number): void {
    const { clock } = this.scene;
    clock.moveTo(this.paused ? clock.time : clock.time + clockSeconds);
    if (!this.paused) {
      for (let i = 0; i < this.attachments.length; i++) this.attachments[i].advance?.(delta);
    }
    this.frameEvent.delta = delta;
    this.events.emit('frame', this.frameEvent);
    this.rig.update(delta);
  }

  private usePasses(given: readonly PostPass[] | null | undefined): void {
    const passes = checkPasses(given ?? []);
    if (passes.length === 0) this.passChain?.dispose();
    else this.passChain ??= new PassChain();
    if (this.passChain) this.passChain.passes = passes;
    this.world.passChain = passes.length > 0 ? this.passChain : null;
  }

  private hold(scene: Scene, mode?: DrawMode, files?: Files): Showing {
    if (!(scene instanceof Scene)) throw unexpected('scene', 'a Scene; see parseScene', scene);
    const showing = new Showing(scene, { ...this.options, mode }, files, {
      failed: (error) => this.events.emit('error', { error }),
      standing: (error) => this.layer.showMessage('art', error),
    });
    showing.world.onError = (error) => {
      console.error(error);
      this.events.emit('error', { error });
    };
    showing.world.nextFrame = () => {
      const { output, box } = this;
      if (!output?.renderer || showing !== this.showing || this.life.signal.aborted) return null;
      this.followCanvas();
      output.begin(output.renderer, box.pixelWidth, box.pixelHeight);
      return { renderer: output.renderer, camera: this.camera };
    };
    return showing;
  }

  private show(scene: Scene, { files = this.options.files, keepCamera }: ViewLoadOptions): void {
    const { center, zoom, turn } = this.camera;
    const next = this.hold(scene, this.mode, files);
    next.world.show = this.world.show;
    next.world.antialias = this.world.antialias;
    next.world.passChain = this.world.passChain;
    this.pointer.cancel();
    this.drop();
    this.showing = next;
    this.ownCamera = new WatchedCamera(scene.projection, { turn });
    this.rig.attach(this.ownCamera, scene);
    this.fitCameraToCanvas();
    if (keepCamera) {
      this.camera.setZoom(zoom);
      this.camera.setCenter(center.x, center.y);
    } else this.frame();
    this.layer.showMessage('art', null);
    this.layer.showMessage('view', null);
    this.invalidate();
  }

  private drop(): void {
    for (const attachment of this.attachments.splice(0)) attachment.clear();
    this.scene.changes.cancelWake(this.wake);
    this.showing.dispose();
  }

  /** @internal Puts the camera where a scene is first seen from. */
  frame(zoom = this.options.zoom): void {
    const { center } = this.options;
    if (zoom === undefined || center === undefined) this.rig.fit({ padding: FIT_PADDING });
    if (zoom !== undefined) this.rig.startAtZoom(zoom);
    if (center !== undefined) this.rig.centerOn(center);
  }

  private followCanvas(): void {
    if (!this.box.update()) return;
    this.layer.align();
    const { box, camera, canvas } = this;
    const sameBuffer = canvas.width === box.pixelWidth && canvas.height === box.pixelHeight;
    if (sameBuffer && camera.width === box.width && camera.height === box.height) return;
    this.fitCameraToCanvas();
    this.rig.refit();
  }

  private fitCameraToCanvas(): void {
    const { ownCamera: camera, box } = this;
    camera.onMove = () => this.invalidate();
    camera.snap = (this.options.snap ?? true) ? box.ratio : 0;
    camera.setSize(box.width, box.height);
  }

  private announceCamera(): void {
    const { announced } = this;
    const { center, zoom, turn } = this.camera;
    const { x, y } = center;
    if (
      x === announced.x &&
      y === announced.y &&
      zoom === announced.zoom &&
      turn === announced.turn
    )
      return;
    announced.x = x;
    announced.y = y;
    announced.zoom = zoom;
    announced.turn = turn;
    if (this.events.has('camerachange')) {
      this.events.emit('camerachange', { center: { x, y }, zoom, turn });
    }
  }
}
