import type { Rect } from '../math/shapes.js';
import { pick } from '../picking/pick.js';
import type { Scene } from '../scene/scene.js';

const LOWLAND = [58, 104, 74];
const HIGHLAND = [240, 228, 184];
const CLIFF_SHADE = 0.6;

/** Paints the ground in a screen rectangle by its height: the higher, the lighter. */
export function paintRelief(scene: Scene, shown: Rect, image: ImageData): ImageData {
  const { width, height, data } = image;
  const levels = new Float64Array(width * height).fill(NaN);
  const shades = new Float64Array(width * height);
  const options = { only: 'terrain' } as const;
  let [lowest, highest] = [0, 1];
  for (let i = 0; i < levels.length; i++) {
    const x = shown.x + (((i % width) + 0.5) / width) * shown.width;
    const y = shown.y + ((Math.floor(i / width) + 0.5) / height) * shown.height;
    const hit = pick(scene, { x, y }, options);
    if (hit === null) continue;
    levels[i] = hit.point.z;
    shades[i] = hit.face === 'top' ? 1 : CLIFF_SHADE;
    lowest = Math.min(lowest, levels[i]);
    highest = Math.max(highest, levels[i]);
  }
  for (let i = 0; i < levels.length; i++) {
    if (Number.isNaN(levels[i])) continue;
    const share = (levels[i] - lowest) / (highest - lowest);
    for (let c = 0; c < 3; c++) {
      data[4 * i + c] = (LOWLAND[c] + (HIGHLAND[c] - LOWLAND[c]) * share) * shades[i];
    }
    data[4 * i + 3] = 255;
  }
  return image;
}
