import type { ArtShape } from '../../scene/art/shape-fields.js';
import type { OpenedModel } from './page/requests.js';

/** A model's box at rest. `level` is the height of one level in true space. */
export function shapeOfModel(
  { size, middle, clips, isSkinned }: OpenedModel,
  level: number,
): ArtShape {
  const round = (length: number): number => Number(length.toFixed(3)) + 0;
  const height = round(Math.max(0, size[2]) / level);
  const [shorter, longer] = [size[0], size[1]].sort((a, b) => a - b);
  const isFigure = isSkinned || (clips.length > 0 && longer < 3 * shorter);
  if (!isFigure) {
    const offset = [round(middle[0]), round(middle[1]), 0] as const;
    return {
      size: [round(size[0]), round(size[1]), height],
      ...(offset.some(Boolean) && { offset }),
    };
  }
  // A figure rests with its arms out, and a mover turns only what is square.
  const side = round(shorter);
  return { size: [side, side, height] };
}
