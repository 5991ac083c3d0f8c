import { setLighting, type Light, type Scene } from 'dimetric/core';

/** Red, green and blue, where 255 is white. */
type Rgb = readonly [number, number, number];

interface Sky {
  /** From 0 at noon to 1 at night. */
  at: number;
  ambient: Rgb;
  sun: Rgb;
  toward: readonly [number, number, number];
  /** How bright the lamps and the windows are. */
  lamps: number;
}

// The sun sets on the left. The sky turns it to a dark moon before it rises again on the right.
const SKIES: Sky[] = [
  { at: 0, ambient: [150, 158, 184], sun: [132, 120, 88], toward: [0.15, 0.7, 1.2], lamps: 0 },
  { at: 0.3, ambient: [132, 134, 170], sun: [214, 176, 104], toward: [-0.3, 1, 0.8], lamps: 0 },
  { at: 0.6, ambient: [104, 92, 146], sun: [255, 140, 48], toward: [-0.55, 1, 0.36], lamps: 0.2 },
  { at: 0.78, ambient: [70, 62, 122], sun: [0, 0, 0], toward: [-0.7, 1, 0.14], lamps: 0.8 },
  { at: 0.8, ambient: [66, 60, 120], sun: [0, 0, 0], toward: [1, -0.4, 0.4], lamps: 0.85 },
  { at: 1, ambient: [36, 40, 84], sun: [32, 52, 76], toward: [1, 0.1, 1.05], lamps: 1 },
];

/** The sun is up to this much brighter than white. */
const SUN_INTENSITY = 1.25;
/** The colour of the open sea, which the background carries on. */
const SEA: Rgb = [38, 119, 149];

const fullIntensities = new WeakMap<Light, number>();

/** Lights the village for a time between noon, at 0, and night, at 1. */
export function setTimeOfDay(scene: Scene, time: number): void {
  const next = Math.max(
    1,
    SKIES.findIndex(({ at }) => at >= time),
  );
  const [from, to] = [SKIES[next - 1], SKIES[next]];
  const mix = (a: number, b: number): number =>
    a + ((b - a) * (time - from.at)) / (to.at - from.at);
  const mixed = (key: 'ambient' | 'sun' | 'toward'): Rgb => {
    const [a, b, c] = from[key].map((value, i) => mix(value, to[key][i]));
    return [a, b, c];
  };
  const [ambient, sun, toward] = [mixed('ambient'), mixed('sun'), mixed('toward')];
  setLighting(scene, {
    ambient: css(ambient),
    sun: { toward, color: css(sun), intensity: SUN_INTENSITY, shadows: true },
  });
  // Light does not touch the background, so it gets what falls on level ground.
  const onGround = (SUN_INTENSITY * toward[2]) / Math.hypot(...toward);
  scene.background = css(SEA.map((value, i) => (value * (ambient[i] + onGround * sun[i])) / 255));

  const lamps = mix(from.lamps, to.lamps);
  for (const light of scene.lights.values()) {
    if (!fullIntensities.has(light)) fullIntensities.set(light, light.intensity);
    light.intensity = lamps * fullIntensities.get(light)!;
  }
  for (const entity of scene.entities) if (!entity.lit) entity.opacity = lamps;
}

function css(rgb: readonly number[]): string {
  return `rgb(${rgb.join(' ')})`;
}
