import type { Rect, Scene, Turn } from 'dimetric';

/** In art pixels, for their own width and the shore beyond them. */
const MARGIN = 80;

/** The part of screen space that holds a scene's entities, which leaves out an island's open sea. */
export function rectAroundEntities({ entities, projection }: Scene, turn: Turn): Rect {
  const points = entities.flatMap((entity) => {
    const { x, y } = entity;
    // The ground may fall away under it, down to the sea.
    return [0, entity.getBox().z1].map((z) => projection.toScreen({ x, y, z }, undefined, turn));
  });
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + MARGIN - y };
}
