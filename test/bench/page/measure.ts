import type { BenchScene } from '../scenes.js';
import { paintAtlas } from './atlas.js';
import { countGpuResources, type GpuResources } from './gpu-resources.js';
import { Workload } from './workload.js';

const FEWEST_FRAMES = 4;

export interface Setting {
  canvas: HTMLCanvasElement;
  atlas: HTMLCanvasElement;
  workload: Workload;
  /** Filling pixels costs nothing, so a peer may tune itself for the main thread alone. */
  hasGpu: boolean;
}

/** Builds the scene, and gives a function that applies the workload's state and draws a frame. */
export type Engine = (setting: Setting) => Promise<() => void>;

export interface LoadRequest {
  scene: BenchScene;
  width: number;
  height: number;
  /** The engine is told that it has a GPU, whatever draws. */
  hasGpu?: boolean;
}

export interface Spin {
  /** It ends at whichever of these it reaches first. */
  frames: number;
  seconds: number;
  draws: boolean;
}

/** One engine on one scene, driven from Node. */
export class Trial {
  private workload!: Workload;
  private gl!: WebGLRenderingContext;
  private draw!: () => void;
  private frame = 0;
  private readonly pixel = new Uint8Array(4);

  constructor(private readonly engine: Engine) {}

  /** Milliseconds from nothing to the first finished frame. */
  async load({ scene, width, height, hasGpu = false }: LoadRequest): Promise<number> {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    document.body.append(canvas);
    const atlas = paintAtlas();
    this.workload = new Workload(scene, width, height);

    const start = performance.now();
    this.draw = await this.engine({ canvas, atlas, workload: this.workload, hasGpu });
    this.gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl')!;
    this.draw();
    this.drain();
    return performance.now() - start;
  }

  /**
   * Draws without yielding, so that the compositor's work is no part of any engine's time. It stops
   * early once `seconds` have passed.
   */
  run(frames: number, seconds = Infinity): { mainMs: number[]; frameMs: number[] } {
    const times = { mainMs: [] as number[], frameMs: [] as number[] };
    const end = performance.now() + 1000 * seconds;
    for (let i = 0; i < frames && (i < FEWEST_FRAMES || performance.now() < end); i++) {
      this.workload.advance(++this.frame);
      const start = performance.now();
      this.draw();
      times.mainMs.push(performance.now() - start);
      this.drain();
      times.frameMs.push(performance.now() - start);
    }
    if (this.gl.isContextLost()) throw new Error('the WebGL context was lost');
    return times;
  }

  /**
   * Runs frames with no wait between them, for a clock outside the page, and gives their number.
   * Without `draws`, it does only the game's own work.
   */
  spin({ frames, seconds, draws }: Spin): number {
    const end = performance.now() + 1000 * seconds;
    let count = 0;
    while (count < frames && (count < FEWEST_FRAMES || performance.now() < end)) {
      this.workload.advance(this.frame + ++count);
      if (draws) this.draw();
    }
    if (draws) this.frame += count;
    this.drain();
    if (this.gl.isContextLost()) throw new Error('the WebGL context was lost');
    return count;
  }

  /** The next frame, as the data URL of a PNG. */
  screenshot(): string {
    this.run(1);
    return (this.gl.canvas as HTMLCanvasElement).toDataURL();
  }

  /** Starts counting; call it before `load`. */
  watchGpu(): GpuResources {
    return countGpuResources();
  }

  /** Reading one pixel waits for all the work that was queued. */
  private drain(): void {
    this.gl.readPixels(0, 0, 1, 1, this.gl.RGBA, this.gl.UNSIGNED_BYTE, this.pixel);
  }
}
