import type { LightingOptions } from 'dimetric';

const sky = (
  background: string,
  ambient: string,
  color: string,
  toward: [number, number, number],
): { background: string; lighting: LightingOptions } => ({
  background,
  lighting: { ambient, sun: { toward, color, intensity: 1.25, shadows: true } },
});

/** Times of day, each with a sky to match. */
export const DAYLIGHT = {
  Day: sky('#a9cfe0', '#9c9eb4', '#807454', [-0.35, 0.85, 0.85]),
  Evening: sky('#6d5a86', '#70649c', '#b87438', [-0.55, 1, 0.45]),
  Night: sky('#111a3a', '#444a84', '#304868', [1, 0.1, 1.05]),
};
