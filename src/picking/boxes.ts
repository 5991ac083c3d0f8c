import { checkNumber } from '../math/checks.js';
import type { Box, Rect } from '../math/shapes.js';
import { PieceSource } from '../pieces/piece-source.js';
import type { Scene } from '../scene/scene.js';
import { ACTOR } from '../surface/bands.js';

/** The grid boxes of the actor tiles that are drawn in a screen rectangle, to check their sizes by. */
export function tileBoxes(scene: Scene, rect: Rect): Box[] {
  const [left, top, width, height] = (['x', 'y', 'width', 'height'] as const).map((key) =>
    checkNumber(key, rect[key], -1e12, 1e12),
  );
  const boxes: Box[] = [];
  const area = { left, top, right: left + width, bottom: top + height };
  new PieceSource(scene).visitUnfaded(ACTOR, area, ({ entity, layer, x0, x1, y0, y1, z0, z1 }) => {
    if (layer !== null && entity === null) boxes.push({ x0, x1, y0, y1, z0, z1 });
  });
  return boxes;
}
