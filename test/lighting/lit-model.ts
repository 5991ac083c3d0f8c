// Light as docs/light.md states it, on top of the ray model. It imports nothing from src/, and
// tests every ray against every solid.
import { Model } from '../rays/model/model.js';
import { clip, dot, type Plane, type Solid, type Vector } from '../rays/model/solids.js';
import { NOISE, type Surface } from '../rays/model/surfaces.js';
import { rgbaOf, type Plan, type Thing } from '../rays/model/things.js';

const scaled = (v: number[], by: number) => v.map((value) => value * by) as Vector;
const plus = (a: number[], b: number[]) => a.map((value, i) => value + b[i]) as Vector;
const unit = (v: number[]) => scaled(v, 1 / Math.hypot(...v));

/** For scenes of plain boxes, ramps and terrain. */
export class LitModel extends Model {
  /** A level's height in true space. */
  private readonly level: number;
  private readonly casters: [Thing, Solid][];

  constructor(plan: Plan) {
    super(plan);
    const { tileWidth, tileHeight, unitZ } = plan.file.projection;
    // A length of 1 is tileWidth / √2 pixels wide, and upright it is foreshortened by the pitch.
    this.level = unitZ / ((tileWidth / Math.SQRT2) * Math.sqrt(1 - (tileHeight / tileWidth) ** 2));
    this.casters = this.things
      .filter(
        ({ band, color, source }) =>
          band === 'actor' && color[3] >= 0.5 && source.castShadow !== false,
      )
      .flatMap((thing) => thing.solids.map((solid): [Thing, Solid] => [thing, solid]));
  }

  /** The colour from 0 to 255, and a key that differs across every edge of a surface or a shadow. */
  litAt(sx: number, sy: number): { rgb: number[]; key: string } {
    const surfaces = this.surfacesAt(sx, sy);
    const solid = surfaces.findIndex(({ color }) => color[3] === 1);
    let rgb = rgbaOf(this.plan.file.background).slice(0, 3);
    let key = '';
    for (const surface of surfaces.slice(0, solid < 0 ? undefined : solid + 1).toReversed()) {
      const { light, reached } = this.lightOn(surface);
      const { color, thing, plane } = surface;
      rgb = rgb.map((under, i) => under + (Math.min(1, color[i] * light[i]) - under) * color[3]);
      key += `${thing.band === 'ground' ? '' : thing.name} ${plane?.normal.join()} ${reached};`;
    }
    return { rgb: scaled(rgb, 255), key };
  }

  private lightOn({ thing, point, plane }: Surface): { light: number[]; reached: string } {
    const { lighting = {}, lights = [] } = this.plan.file;
    if (thing.source.lit === false) return { light: [1, 1, 1], reached: '' };
    const toTrue = ([x, y, z]: number[]): Vector => [x, y, z * this.level];
    const toGrid = ([x, y, z]: number[]): Vector => [x, y, z / this.level];
    const normal = unit(toGrid((plane as Plane).normal));
    let light = rgbaOf(lighting.ambient).slice(0, 3);
    let reached = '';
    for (const source of [lighting.sun ?? [], lights].flat()) {
      const { toward, position, radius, color, intensity = 1, shadows } = source;
      const way = toward ? scaled(unit(toward), 100) : toTrue(plus(position, scaled(point, -1)));
      const falloff = toward ? 1 : Math.max(0, 1 - Math.hypot(...way) / radius) ** 2;
      const share = intensity * falloff * Math.max(0, dot(normal, unit(way)));
      const line = { start: point, step: toGrid(way) };
      const blocks = ([, { planes }]: [Thing, Solid]) => {
        const { enter, leave } = clip(line, planes);
        // A flat thing is entered and left at once.
        return Math.max(enter, 1e-6) < Math.min(leave, 1 - 1e-6) + NOISE;
      };
      const isShadowed = share > 0 && shadows && this.casters.some(blocks);
      reached += isShadowed ? 0 : 1;
      if (!isShadowed) light = plus(light, scaled(rgbaOf(color), share));
    }
    return { light, reached };
  }
}
