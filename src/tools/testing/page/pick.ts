import type { Point2 } from '../../../math/shapes.js';
import type { Turn } from '../../../math/turn.js';
import type { PickMethod } from '../../../geometry/picking/options.js';
import { pickOnStage } from '../../../render/picking/picker.js';
import type { DrawMode } from '../../../geometry/order/draw-mode.js';
import { plainHit, type PlainHit } from '../plain-hit.js';
import type { Stage } from './stage.js';

export function pickPoints(
  stage: Stage,
  {
    points,
    method,
    mode,
    turn = 0,
  }: { points: Point2[]; method: PickMethod; mode: DrawMode; turn?: Turn },
): (PlainHit | null)[] {
  stage.camera.turn = turn;
  return points.map((point) => {
    stage.camera.setCenter(point.x, point.y);
    return plainHit(pickOnStage(method, stage, point, { mode }));
  });
}
