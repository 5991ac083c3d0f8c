import type { ArtShape } from '../../scene/art/shape-fields.js';
import type { OpenedModel } from './page/requests.js';

/** A model's box at rest. `level` is the height of one level in true space. */
export function shapeOfModel({ size, middle, isSkinned }: OpenedModel, level: number): ArtShape {
  const round = (length: number): number => Number(length.toFixed(3)) + 0;
  const height = round(Math.max(0, size[2]) / level);
  if (!isSkinned) {
    const offset = [round(middle[0]), round(middle[1]), 0] as const;
    return { size: [round(size[0]), round(size[1]), height], offset };
  }
  // A figure rests with its arms out, and must be free to turn beside a wall.
  const side = round(Math.min(size[0], size[1]));
  return { size: [side, side, height] };
}
