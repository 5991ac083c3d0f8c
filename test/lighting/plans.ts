// Seeded light for the ray model's scenes.
import { image } from '../reference/compare/scenes.js';
import { planOf, SIDE, type Feature, type Planner, type Setting } from '../rays/plans.js';

export const TILES = { tileWidth: 32, tileHeight: 16, unitZ: 8 };

export const LIGHT = {
  /** A sun and six torches, all with shadows. */
  torches(p: Planner) {
    const between = (low: number, high: number) => low + (high - low) * p.random();
    const { origin } = p.setting;
    const toward = [between(-1, 1), between(-1, 1), between(0.3, 1)];
    p.file.lighting = { ambient: '#202838', sun: { toward, color: '#a09070', shadows: true } };
    p.file.lights = Array.from({ length: 6 }, () => ({
      position: [origin + between(0, SIDE), origin + between(0, SIDE), between(0.5, 6)],
      color: p.hex(),
      radius: between(2, 6),
      intensity: between(0.5, 2.5),
      shadows: true,
    }));
  },

  /** Leaves out art, which the model of light does not know. */
  plain({ file }: Planner) {
    file.entities = file.entities.filter(({ image }) => !image);
  },

  soft({ file }: Planner) {
    file.lighting.sun.softness = 0.05;
    for (const light of file.lights.slice(0, 3)) light.softness = 0.2;
  },

  swarm(p: Planner) {
    const spark = () => ({ position: p.place(), color: p.hex(), radius: 1, intensity: 0.4 });
    p.file.lights = Array.from({ length: 300 }, spark);
  },

  fog(p: Planner) {
    const { origin } = p.setting;
    const colors = p.grid(() => p.oneOf(null, '#00000000', '#000000a0', `${p.hex()}70`));
    p.file.fog = { origin: [origin, origin], colors, outside: '#40006080' };
  },

  smooth: ({ file }: Planner) => void (file.fog.smooth = true),

  optOuts(p: Planner) {
    for (const thing of [...p.file.entities, ...p.file.layers]) {
      Object.assign(thing, p.oneOf<object>({}, {}, {}, { lit: false }, { castShadow: false }));
    }
  },

  effects(p: Planner) {
    const blend = () => p.oneOf('normal', 'add', 'multiply', 'screen');
    for (const layer of p.file.layers.slice(1)) layer.blend = blend();
    for (const entity of p.file.entities) {
      Object.assign(entity, p.oneOf<object>({}, { flash: `${p.hex()}b0` }, { blend: blend() }));
    }
  },
};

export type LightFeature = keyof typeof LIGHT;

export function litPlanOf(setting: Setting, features: Feature[], light: LightFeature[]): Planner {
  const planner = planOf(setting, features);
  for (const feature of light) LIGHT[feature](planner);
  return planner;
}

/** A normal map of ripples, for an image of this size. */
export function ripples({ width, height }: { width: number; height: number }) {
  return image(width, height, (x, y) => [
    128 + 60 * Math.sin(x / 2),
    190 + 30 * Math.cos(y),
    220,
    255,
  ]);
}
