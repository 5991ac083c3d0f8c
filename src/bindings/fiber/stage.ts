import type { Files } from '../../formats/files.js';
import type { Spot } from '../../math/points.js';
import type { Turn } from '../../math/turn.js';
import { Glides, type Host } from '../react/host.js';
import {
  IsoCamera,
  type IsoCameraOptions,
  type IsoWorld,
  type IsoWorldOptions,
} from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';
import { CameraRig } from '../../view/camera/camera-rig.js';
import { fetchFiles } from '../../view/fetch-files.js';
import { Showing } from '../../view/showing.js';

/** What a glide's first frame counts for, since a canvas that draws on demand may have slept. */
const FIRST_STEP = 1 / 60;

interface Listener {
  /** Asks for a frame. */
  wake(this: void): void;
  failed(this: void, error: Error): void;
}

/** @internal A world and its camera in a loop that is not ours. */
export class Stage implements Host {
  readonly world: IsoWorld;
  readonly camera: IsoCamera;
  readonly glides: Glides;
  private readonly showing: Showing;
  private readonly wake: () => void;
  private wasGliding = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly scene: Scene,
    {
      pitch,
      depthMargin,
      files = fetchFiles(),
      ...options
    }: IsoWorldOptions & IsoCameraOptions & { files?: Files },
    { wake, failed }: Listener,
  ) {
    this.showing = new Showing(scene, options, files, { failed, standing() {} });
    this.world = this.showing.world;
    this.camera = new IsoCamera(scene.projection, { pitch, depthMargin });
    this.glides = new Glides(wake);
    this.wake = wake;
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.camera.snap = pixelRatio;
    this.camera.setSize(Math.max(width, 1), Math.max(height, 1));
    this.wake();
  }

  frame(zoom: number | undefined, center: Spot | undefined): void {
    const { camera } = this;
    if (zoom === undefined || center === undefined) new CameraRig(camera, this.scene).fit();
    if (zoom !== undefined) camera.setZoom(zoom);
    if (center !== undefined) camera.centerOn(center);
    this.wake();
  }

  turnTo(turn: Turn, level?: number): void {
    this.camera.turnTo(turn, level);
    this.wake();
  }

  /** A frame is about to be drawn. */
  advance(seconds: number, paused: boolean): void {
    const { scene, glides, wake } = this;
    scene.changes.cancelWake(wake);
    clearTimeout(this.timer);
    if (!paused) {
      scene.time += this.showing.claimTime(seconds, Number(document.timeline.currentTime));
      glides.advance(this.wasGliding ? seconds : Math.min(seconds, FIRST_STEP));
      queueMicrotask(this.awaitNextFrame);
    }
    this.wasGliding = glides.moving && !paused;
    this.showing.art.update();
    scene.changes.wakeOnChange(wake);
    if (this.wasGliding) wake();
  }

  dispose(): void {
    this.scene.changes.cancelWake(this.wake);
    clearTimeout(this.timer);
    this.showing.dispose();
  }

  /** Only once the frame is drawn is it known when an animation in it moves on. */
  private readonly awaitNextFrame = (): void => {
    const seconds = this.world.nextFrameTime - this.scene.time;
    if (seconds < Infinity) this.timer = setTimeout(this.wake, 1000 * seconds);
  };
}
