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
  Day: sky('#a9cfe0', '#969eb8', '#847858', [-0.25, 0.75, 1.1]),
  Evening: sky('#6d5a86', '#685c92', '#ff8c30', [-0.55, 1, 0.4]),
  Night: sky('#111a3a', '#303668', '#20344c', [1, 0.1, 1.05]),
};
