import { checkRect } from '../../math/checks.js';
import type { Box, Rect } from '../../math/shapes.js';
import { checkTurn, opposite, turnFootprint, type Turn } from '../../math/turn.js';
import { PieceSource } from '../pieces/piece-source.js';
import { Viewpoint } from '../pieces/viewpoint.js';
import type { Scene } from '../../scene/scene.js';
import { ACTOR } from '../surface/bands.js';

/** The grid boxes of the actor tiles that are drawn in a screen rectangle, to check their sizes by. */
export function tileBoxes(scene: Scene, rect: Rect, turn: Turn = 0): Box[] {
  const { x, y, width, height } = checkRect('rect', rect);
  const area = { left: x, top: y, right: x + width, bottom: y + height };
  const source = new PieceSource(scene, new Viewpoint().aim(scene, checkTurn('turn', turn)));
  const boxes: Box[] = [];
  source.visitUnfaded(ACTOR, area, ({ entity, layer, x0, x1, y0, y1, z0, z1 }) => {
    if (layer?.band === 'actor' && !entity)
      boxes.push(turnFootprint(opposite(turn), { x0, x1, y0, y1, z0, z1 }));
  });
  return boxes;
}
