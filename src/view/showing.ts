import type { Files } from '../formats/files.js';
import { IsoWorld } from '../render/index.js';
import type { IsoWorldOptions } from '../render/index.js';
import type { Scene } from '../scene/scene.js';
import { ArtLoader, type ArtListener } from './art-loader.js';

/** When each scene's clock was last moved by a frame, so that two views do not both move it. */
const clockMovedAt = new WeakMap<Scene, { now: number }>();

/** So many frames of a game are left to its own start. */
const SETTLING_FRAMES = 60;

/** What a view holds for one scene, and drops when it shows another. */
export class Showing {
  readonly scene: Scene;
  readonly world: IsoWorld;
  readonly art: ArtLoader;
  private readonly clock: { now: number };
  private gameFrames = 0;

  constructor(
    scene: Scene,
    options: IsoWorldOptions,
    files: Files | undefined,
    artListener: ArtListener,
  ) {
    this.scene = scene;
    this.world = new IsoWorld(scene, options);
    this.art = new ArtLoader(scene, artListener, files);
    this.clock = clockMovedAt.get(scene) ?? { now: -Infinity };
    clockMovedAt.set(scene, this.clock);
  }

  /** Of the seconds before the frame at `now`, those that no other view has put on the clock. */
  claimTime(seconds: number, now: number): number {
    const unclaimed = Math.max(0, now - this.clock.now) / 1000;
    this.clock.now = now;
    return Math.min(seconds, unclaimed);
  }

  /** A game may bring in its first light at any moment, and must not stall then. */
  countGameFrame(): void {
    const { drawer } = this.world;
    if (++this.gameFrames !== SETTLING_FRAMES || drawer === null) return;
    // Without it, compiling ahead would only hold another frame.
    if (drawer.device.renderer.extensions.has('KHR_parallel_shader_compile'))
      void drawer.prepareForLight();
  }

  dispose(): void {
    this.art.dispose();
    this.world.dispose();
  }
}
