import { noise } from '../random.js';
import type { BenchScene } from '../scenes.js';
import { FLASHED_ACTORS, SOFT_ACTORS, type AtlasFrame } from './atlas.js';

/** An opacity or a tint comes round again after this many frames. */
const STEPS = 256;

/** A colour as a sprite batch holds it: 0xAABBGGRR, as a signed number, which needs no box on the heap. */
export function packColor(red: number, green: number, blue: number, alpha: number): number {
  return (alpha << 24) | (blue << 16) | (green << 8) | red;
}

export const WHITE = packColor(255, 255, 255, 255);

/**
 * How each thing looks in this frame. What the scene `sets` differs from frame to frame for every
 * actor, and each engine finds it here in the form that it takes.
 */
export class Looks {
  /** For the peers: the index of a frame of the atlas, and a packed colour. */
  readonly kinds: Uint16Array;
  readonly colors: Int32Array;
  /** For Dimetric. A tint is 0xRRGGBB, and a flash is on or off. */
  readonly opacities: Float64Array;
  readonly tints: Int32Array;
  readonly flashes: Uint8Array;
  private readonly palette = Int32Array.from(
    { length: STEPS },
    (_, i) => 0x404040 | (0xffffff * noise(i, -10)),
  );

  constructor(
    private readonly scene: BenchScene,
    frameOf: (thing: number) => AtlasFrame,
  ) {
    const { props = 0, actors = 0, sets } = scene;
    const length = props + actors;
    this.kinds = Uint16Array.from({ length }, (_, i) => frameOf(i).index);
    this.colors = new Int32Array(length).fill(WHITE);
    this.opacities = new Float64Array(sets === 'opacity' ? length : 0);
    this.tints = new Int32Array(sets === 'tint' ? length : 0);
    this.flashes = new Uint8Array(sets === 'flash' ? length : 0);
  }

  advance(frame: number): void {
    const { sets, props = 0 } = this.scene;
    if (sets === undefined) return;
    for (let i = props; i < this.kinds.length; i++) {
      const step = (frame + 7 * i) % STEPS;
      if (sets === 'opacity') this.fade(i, step);
      else if (sets === 'tint') this.tint(i, step);
      else if (sets === 'flash') this.flash(i, step);
      else this.kinds[i] = SOFT_ACTORS[step % SOFT_ACTORS.length].index;
    }
  }

  private fade(i: number, step: number): void {
    this.opacities[i] = 0.25 + (0.75 * step) / (STEPS - 1);
    this.colors[i] = packColor(255, 255, 255, 255 * this.opacities[i]);
  }

  private tint(i: number, step: number): void {
    const rgb = this.palette[step];
    this.tints[i] = rgb;
    this.colors[i] = packColor(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255);
  }

  private flash(i: number, step: number): void {
    this.flashes[i] = step % 2;
    const frames = this.flashes[i] ? FLASHED_ACTORS : SOFT_ACTORS;
    this.kinds[i] = frames[i % frames.length].index;
  }
}
