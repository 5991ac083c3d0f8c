/** Walls end on the grid's corners, which leaves a notch outside each bend. A corner piece fills it. */
import type { Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { endsOf } from './edges.js';
import type { Edge } from './edges.js';
import { boxOfPiece, pieceOn, piecesNear } from './pieces.js';

/** Makes the corners right at the ends of some edges, each with its level, whose walls have changed. */
export function joinCorners(scene: Scene, changed: readonly (readonly [Edge, number])[]): void {
  const done = new Set<string>();
  for (const [edge, z] of changed) {
    for (const end of endsOf(edge)) {
      const key = `${end.x} ${end.y} ${z}`;
      if (!done.has(key)) joinCorner(scene, end, z);
      done.add(key);
    }
  }
}

function joinCorner(scene: Scene, corner: Point2, z: number): void {
  const { x, y } = corner;
  for (const piece of piecesNear(scene, corner, z, 0.01)) {
    if (piece.structure === 'corner') scene.remove(piece);
  }
  const alongX = [-0.5, 0.5].flatMap((dx) => pieceOn(scene, { x: x + dx, y }, z) ?? []);
  const alongY = [-0.5, 0.5].flatMap((dy) => pieceOn(scene, { x, y: y + dy }, z) ?? []);
  if (alongX.length !== 1 || alongY.length !== 1) return;
  const [a, b] = [boxOfPiece(alongX[0]), boxOfPiece(alongY[0])];
  const [width, length] = [b.x1 - b.x0, a.y1 - a.y0];
  const plain = [...alongX, ...alongY].find(({ image }) => image === null);
  if (plain) {
    const size = [width, length, Math.min(a.z1, b.z1) - z] as const;
    const { color, zBias } = plain;
    const position = [x, y, z] as const;
    scene.add({ structure: 'corner', solid: true, parent: plain, position, size, color, zBias });
  } else if (alongX[0].structure === 'wall') {
    runOn(scene, alongX[0], (Math.sign(2 * x - a.x0 - a.x1) * width) / 2, 0);
  } else if (alongY[0].structure === 'wall') {
    runOn(scene, alongY[0], 0, (Math.sign(2 * y - b.y0 - b.y1) * length) / 2);
  }
}

/** Art cannot be stretched, so the wall is shown again a little further on, and shows where it sticks out. */
function runOn(scene: Scene, wall: Entity, dx: number, dy: number): void {
  const { image, anchor, size, direction, zBias } = wall.settings;
  const position = [wall.x + dx, wall.y + dy, wall.z] as const;
  const look = { image, anchor, size, direction, zBias: zBias - 1 };
  scene.add({ structure: 'corner', solid: true, parent: wall, position, ...look });
}
