// An independent account of what a scene looks like: see "The ray model" in docs/testing.md.
// It imports nothing from src/, and favours being plainly right over being fast.
import { Eye } from './eye.js';
import { NOISE, surfacesOf, type Surface } from './surfaces.js';
import { rgbaOf, thingsOf, type Plan, type Thing } from './things.js';

const BANDS = ['ground', 'actor', 'cover', 'top'];

const isSolid = ({ color }: Surface) => color[3] === 1;

export class Model {
  readonly eye: Eye;
  readonly things: Thing[];
  private readonly bounds: number[][];

  constructor(
    readonly plan: Plan,
    turn = 0,
  ) {
    this.eye = new Eye(plan.file.projection, turn);
    this.things = thingsOf(plan, this.eye);
    this.bounds = this.things.map((thing) => this.boundsOf(thing));
  }

  /** Every surface at a screen point, from the front. Those within `tie` of each other coincide. */
  surfacesAt(sx: number, sy: number, tie = NOISE): Surface[] {
    const found: Surface[] = [];
    this.bounds.forEach((edges, i) => {
      const isNear = sx >= edges[0] && sy >= edges[1] && sx <= edges[2] && sy <= edges[3];
      if (isNear) found.push(...surfacesOf(this.things[i], this.eye, sx, sy));
    });
    const isOpaqueGround = found.some((one) => one.thing.band === 'ground' && isSolid(one));
    const layerOf = ({ thing, point }: Surface) =>
      thing.band === 'actor' && isOpaqueGround && point[2] < -NOISE
        ? -1
        : BANDS.indexOf(thing.band);
    const byDepth = (a: Surface, b: Surface) =>
      a.thing.band === 'actor' && Math.abs(a.nearness - b.nearness) > tie
        ? a.nearness - b.nearness
        : 0;
    // The sort is stable, and things come in tie order.
    return found.toSorted((a, b) => layerOf(a) - layerOf(b) || byDepth(a, b)).toReversed();
  }

  /** The colour at a screen point from 0 to 255, not rounded, and the translucent surfaces in it. */
  pixelAt(sx: number, sy: number, tie?: number) {
    const surfaces = this.surfacesAt(sx, sy, tie);
    const solid = surfaces.findIndex(isSolid);
    const seen = solid < 0 ? surfaces : surfaces.slice(0, solid + 1);
    let rgb = rgbaOf(this.plan.file.background).slice(0, 3);
    for (const { color } of seen.toReversed()) {
      rgb = rgb.map((under, i) => under + (color[i] - under) * color[3]);
    }
    return { rgb: rgb.map((value) => 255 * value), sheer: seen.filter((one) => !isSolid(one)) };
  }

  pickAt(sx: number, sy: number, tie?: number): Surface | undefined {
    return this.surfacesAt(sx, sy, tie).find(({ color }) => color[3] >= 0.5);
  }

  private boundsOf({ art, solids }: Thing): number[] {
    const corners =
      art?.corners() ??
      solids.flatMap(({ low, high }) =>
        Array.from({ length: 8 }, (_, corner) =>
          this.eye.screenOf([0, 1, 2].map((axis) => ((corner >> axis) & 1 ? high : low)[axis])),
        ),
      );
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  }
}
