import { parseColor } from '../../math/color.js';
import type { Swarm } from '../../scene/particles/swarm.js';
import type { Scene } from '../../scene/scene.js';
import { addEffect, whiteDot } from '../effects.js';
import type { EmitterSettings } from './settings.js';

/** Steps from each colour of a life to the next. */
const SHADES = 16;

export const STYLE_KEYS = ['colors', 'images', 'size', 'blend', 'lit'] as const;
export type Style = Pick<EmitterSettings, (typeof STYLE_KEYS)[number]>;

/** The style of each swarm that is in a scene. */
export const STYLES = new WeakMap<Swarm, Style>();

/** Has a scene show a swarm, from now on in this style. */
export function showSwarm(
  scene: Scene,
  swarm: Swarm,
  { colors, images, size, blend, lit }: Style,
): void {
  const look = {
    scale: images ? 1 : size,
    anchor: images ? null : ([0.5, 0.5] as const),
    blend,
    lit,
  };
  const before = swarm.models;
  const models = (images ?? [whiteDot(scene)]).map((image) =>
    addEffect(scene, { ...look, image, visible: false }),
  );
  swarm.restyle(models, blendThrough(colors.map((color) => parseColor(color))), images !== null);
  for (const model of before) scene.remove(model);
  if (!STYLES.has(swarm)) scene.swarms.push(swarm);
  STYLES.set(swarm, { colors, images, size, blend, lit });
}

export function removeSwarm(scene: Scene, swarm: Swarm): void {
  if (!STYLES.delete(swarm)) return;
  scene.swarms.splice(scene.swarms.indexOf(swarm), 1);
  for (const model of swarm.models) scene.remove(model);
  swarm.clear();
}

function blendThrough(stops: number[]): number[] {
  return Array.from({ length: (stops.length - 1) * SHADES + 1 }, (_, i) => {
    const [from, to] = [stops[Math.floor(i / SHADES)], stops[Math.ceil(i / SHADES)]];
    let rgba = 0;
    for (let shift = 0; shift < 32; shift += 8) {
      const [a, b] = [(from >>> shift) & 255, (to >>> shift) & 255];
      rgba |= Math.round(a + ((b - a) * (i % SHADES)) / SHADES) << shift;
    }
    return rgba;
  });
}
