// Seeded scenes for the ray model. A feature is a function that adds to a plan.
import { image } from '../reference/compare/scenes.js';
import { seededRandom, type Tiles } from '../geometry/order/ray-test.js';
import { LAND } from './land.js';
import type { Plan } from './model/things.js';

/** Scenes cover this many cells each way. */
export const SIDE = 6;
const SIDES = ['+x', '-x', '+y', '-y'];

export interface Setting {
  seed: number;
  tiles: Tiles;
  /** The x and y of the first cell. */
  origin: number;
}

export class Planner implements Plan {
  readonly file: any;
  readonly images: Plan['images'] = {};
  readonly random: () => number;

  constructor(readonly setting: Setting) {
    this.random = seededRandom(setting.seed);
    const lists = { images: {}, frames: {}, views: {}, tiles: [], layers: [], entities: [] };
    const look = { shade: false, background: '#102030' };
    this.file = { version: 1, projection: setting.tiles, ...look, ...lists };
  }

  upTo = (limit: number, step = 1) => Math.floor((this.random() * limit) / step) * step;
  oneOf = <T>(...items: T[]) => items[this.upTo(items.length)];
  rgb = () => [0, 0, 0].map(() => 30 + this.upTo(200));
  hex = () =>
    `#${this.rgb()
      .map((byte) => byte.toString(16))
      .join('')}`;
  grid = <T>(cell: (x: number, y: number) => T) =>
    Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (__, x) => cell(x, y)));

  /** On a lattice of quarters, so that faces often coincide. */
  place = (levels = 4) => {
    const { origin } = this.setting;
    return [origin + this.upTo(SIDE, 0.25), origin + this.upTo(SIDE, 0.25), this.upTo(levels, 0.5)];
  };
  size = () => [0.5 + this.upTo(2, 0.5), 0.5 + this.upTo(2, 0.5), 0.5 + this.upTo(3, 0.5)];

  /** Names a new image, so many tiles wide and high: a pattern with holes, and soft texels if asked. */
  art(wide: number, high: number, soft = this.random() < 0.5): string {
    const { tileWidth, tileHeight } = this.setting.tiles;
    const [red, green, blue] = this.rgb();
    const alphas = [255, 255, 0, 255, soft ? 90 : 255, 255, soft ? 200 : 0];
    const name = `art ${Object.keys(this.images).length}`;
    this.images[name] = image(Math.ceil(wide * tileWidth), Math.ceil(high * tileHeight), (x, y) => [
      red + 5 * (x % 5),
      green + 4 * (y % 7),
      blue,
      alphas[((x >> 2) + 3 * (y >> 2)) % 7],
    ]);
    return name;
  }

  /** The same with a depth map, which is a tilted ripple. Some are frames of a larger image. */
  relief(wide: number, high: number): string {
    const name = this.art(wide, high);
    const { width, height } = this.images[name];
    const [tilt, phase] = [this.random() - 0.5, 6 * this.random()];
    this.images[`${name} depth`] = image(width, height, (x, y) => {
      const share = 0.5 + tilt * (y / height - 0.5) + 0.24 * Math.sin(phase + x / 5);
      const value = Math.round(65535 * share);
      return [value >> 8, value & 255, 0, 255];
    });
    const range = [-1 - this.random(), 1 + 2 * this.random()];
    this.file.images[name] = { src: name, depth: { src: `${name} depth`, range } };
    if (this.random() < 0.7) return name;
    this.file.frames[`${name} frame`] = { image: name, rect: [3, 2, width - 5, height - 3] };
    return `${name} frame`;
  }

  add(count: number, entity: () => object): void {
    const { entities } = this.file;
    for (let i = 0; i < count; i++) {
      const ties = { zBias: this.oneOf(0, 0, -1, 1), layer: this.oneOf(0, 0, 0, -1, 1) };
      entities.push({ id: `e${entities.length}`, position: this.place(), ...ties, ...entity() });
    }
  }

  /** Adds a layer that has some of these kinds of tile on a share of its cells. */
  layer(share: number, kinds: object[], settings: object, flips = [0]): void {
    const { file, setting } = this;
    const ids = kinds.map((kind) => file.tiles.push(kind) as number);
    const tile = () => (this.random() < share ? this.oneOf(...ids) + this.oneOf(...flips) : null);
    const origin = [setting.origin, setting.origin];
    file.layers.push({
      name: `layer${file.layers.length}`,
      origin,
      tiles: this.grid(tile),
      ...settings,
    });
  }
}

export const FEATURES = {
  ...LAND,

  /** Columns, holes and ramps, some too steep to be seen. */
  hills({ file, setting: { origin }, grid, oneOf, hex, random }: Planner) {
    const heights = grid(() => oneOf(0, 0, 0, 0, 1, 1, 2, 0.5, null));
    const ramps = grid((x, y) => [origin + x, origin + y, oneOf(...SIDES), oneOf(1, 1, 0.5, 3)])
      .flat()
      .filter((_, cell) => heights.flat()[cell] !== null && random() < 0.25);
    const colors = grid((x, y) => (heights[y][x] === null ? null : hex()));
    file.terrain = { origin: [origin, origin], heights, colors, ramps };
  },

  /** They float, sink, intersect and coincide. */
  boxes(p: Planner) {
    p.add(7, () => ({ size: p.size(), color: p.hex(), ramp: p.oneOf(null, null, ...SIDES) }));
    p.add(2, () => ({ size: p.size().with(2, 0), color: p.hex() }));
    p.add(1, () => ({ position: p.place().with(2, -1), size: [1, 1, 2], color: p.hex() }));
    p.add(2, () => {
      const { position, size } = p.oneOf<any>(...p.file.entities);
      return { position, size: size ?? p.size(), color: p.hex() };
    });
  },

  /** Art that overhangs its box on every side. */
  art(p: Planner) {
    const { tileWidth, tileHeight } = p.setting.tiles;
    const anchor = () => p.oneOf(null, 'footprint', [p.upTo(tileWidth), tileHeight + p.upTo(9)]);
    p.add(12, () => ({
      image: p.art(0.5 + p.random(), 1.5 + 2 * p.random()),
      size: p.oneOf(p.size(), p.size(), [0.5, 0.5], p.size().with(2, 0)),
      ...p.oneOf<object>({}, { anchor: anchor() ?? 'footprint' }, { anchor: anchor() ?? [3, 20] }),
      ...p.oneOf<object>({}, {}, { flipX: true }, { scale: 1.5 }, { tint: p.hex() }),
    }));
    p.add(2, () => ({ image: p.art(1, 2), size: p.size(), ramp: p.oneOf(...SIDES) }));
    p.add(2, () => ({
      image: p.art(1, 1),
      size: p.size(),
      rotation: p.oneOf(90, 30),
      flipY: true,
    }));
  },

  /** Art that stands on the ramps of `hills`, and reaches below its feet. */
  riders(p: Planner) {
    const { ramps, heights, origin } = p.file.terrain;
    for (const [x, y, , rise] of ramps.slice(0, 5)) {
      const position = [x + 0.5, y + 0.5, heights[y - origin[1]][x - origin[0]] + rise / 2];
      const name = p.art(0.75, 2);
      const { width, height } = p.images[name];
      const anchor = [width / 2, Math.round(0.7 * height)];
      const shape = p.oneOf({ size: [0.5, 0.5, 2] }, {});
      p.add(1, () => ({ position, image: name, anchor, ...shape }));
    }
  },

  /** Most stand on one level and reach below their feet, so that many coincide. */
  cards(p: Planner) {
    const { tileWidth, tileHeight } = p.setting.tiles;
    p.add(16, () => ({
      position: p.place().with(2, p.oneOf(0, 0, 0, 1, 2.5)),
      image: p.art(1, 2.5),
      anchor: [tileWidth / 2, Math.round(p.oneOf(2, 2, 2.5) * tileHeight)],
      ...p.oneOf<object>({}, {}, { flipX: true }, { opacity: 0.6 }, { solid: true }),
    }));
    p.layer(0.2, [{ image: p.art(1.5, 2) }], { band: 'actor' });
  },

  /** Runs of thin walls and of blocks, some with art, and wide cards that stand close by. */
  walls(p: Planner) {
    const { origin, tiles } = p.setting;
    for (let run = 0; run < 5; run++) {
      const [x, y, axis] = [origin + p.upTo(SIDE - 1), origin + p.upTo(SIDE - 1), p.upTo(2)];
      const size = [1, 1, p.oneOf(1, 3, 4)].with(1 - axis, p.oneOf(0.125, 0.25, 1));
      const look = p.oneOf<object>({ color: p.hex() }, { image: p.art(1, 3), anchor: 'footprint' });
      for (let step = 0; step < 3; step++) {
        const position = [x + 0.5 + (axis ? 0 : step), y + 0.5 + (axis ? step : 0), 0];
        if (p.random() < 0.85) p.add(1, () => ({ position, size, ...look }));
      }
    }
    p.add(12, () => ({
      position: [origin + p.upTo(SIDE, 1 / 16), origin + p.upTo(SIDE, 1 / 16), 0],
      image: p.art(2, 2.5),
      anchor: [tiles.tileWidth, Math.round(2.25 * tiles.tileHeight)],
    }));
  },

  /** The model does not cut terrain or parts. */
  cut(p: Planner) {
    p.file.cutaway = { z: p.oneOf(0.75, 1.25, 1.75), art: 'cut' };
  },

  maps(p: Planner) {
    p.add(9, () => ({
      position: p.place(2),
      image: p.relief(1.25, 3),
      ...p.oneOf<object>({}, { size: p.size() }, { anchor: [12, 30] }),
      ...p.oneOf<object>({}, {}, { flipX: true }, { scale: 1.5 }, { opacity: 0.6 }),
    }));
    p.layer(0.15, [{ image: p.relief(1, 2) }], { band: 'actor' }, [0, 2 ** 31]);
  },

  /** Gives what is there a direction, and some of its art a view for each turn. */
  directions(p: Planner) {
    const { entities, tiles, views } = p.file;
    for (const [i, thing] of [...entities, ...tiles].entries()) {
      thing.direction = p.upTo(4);
      if (!thing.image || p.random() < 0.6) continue;
      const others = Array.from({ length: p.oneOf(1, 3) }, () => p.art(1, 2));
      views[`views ${i}`] = [thing.image, ...others];
      thing.image = `views ${i}`;
    }
  },

  parts(p: Planner) {
    const part = () => ({
      offset: [p.upTo(3, 0.5) - 1, p.upTo(3, 0.5) - 1, p.oneOf(0, 0, 2)],
      size: p.size(),
    });
    p.add(2, () => ({ parts: [part(), part(), part()], color: p.hex() }));
    p.add(3, () => ({ parts: [part(), part(), part()], image: p.art(2, 4), anchor: [20, 40] }));
  },

  glass(p: Planner) {
    const opacity = () => p.oneOf(0.3, 0.6, 0.8);
    p.add(7, () => ({ size: p.size(), color: p.hex(), opacity: opacity() }));
    p.add(2, () => ({ size: [2, 2, 0], color: `${p.hex()}90` }));
    p.add(3, () => ({ size: p.size(), image: p.art(1.5, 3), opacity: opacity() }));
    p.add(2, () => {
      const { position, size } = p.oneOf<any>(...p.file.entities);
      return { position, size: size ?? p.size(), color: `${p.hex()}a0` };
    });
  },

  /** Each band, with offsets, flips and an elevation, and an entity on top. */
  layers(p: Planner) {
    const { unitZ, tileHeight } = p.setting.tiles;
    const flips = [0, 0, 2 ** 31, 2 ** 30];
    // Turned ground has any holes at the rim of its diamond filled, which the model leaves out.
    const flat = () => {
      const name = p.art(1, 1);
      const { data } = p.images[name];
      for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] = 255;
      return { image: name };
    };
    p.layer(0.5, [flat(), { image: p.art(1.25, 1.5) }], { drape: false }, flips);
    p.layer(0.2, [flat()], { opacity: 0.6, tint: p.hex(), offset: [3, -2] });
    const upright = () => [
      { image: p.art(1, 2.5), size: [1, 1, 2] },
      { image: p.art(1, 2), size: [0.5, 1, 1], boxOffset: [0.25, 0], offset: [2, 3] },
    ];
    // A flip would mirror a box too, so only one that is its cell is flipped.
    p.layer(0.15, upright(), { band: 'actor' });
    p.layer(0.1, upright().slice(0, 1), { band: 'actor' }, flips);
    p.layer(0.1, upright(), { elevation: tileHeight / unitZ, tileHeight: 1 });
    p.layer(0.1, [{ image: p.art(1, 2) }], { band: 'cover', opacity: p.oneOf(1, 0.7) });
    const offset = [-20, (p.setting.origin + 1) * tileHeight].map(Math.round);
    const band = p.oneOf('ground', 'cover');
    p.file.layers.push({ type: 'image', name: 'picture', image: p.art(1, 2), band, offset });
    p.add(1, () => ({ image: p.art(0.5, 1), size: [1, 1, 1], onTop: true }));
  },
};

export type Feature = keyof typeof FEATURES;

export function planOf(setting: Setting, features: readonly Feature[]): Planner {
  const planner = new Planner(setting);
  for (const feature of features) FEATURES[feature](planner);
  return planner;
}
