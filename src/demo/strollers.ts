import type { Entity, Scene } from 'dimetric';

type Corner = [x: number, y: number];

/** Cells a second, at which the baked stride does not slide. */
const SPEED = 1;

/** A baked model faces +y, and each direction is a quarter turn clockwise from there. */
function directionOf(dx: number, dy: number): Entity['direction'] {
  return dy > 0 ? 0 : dx < 0 ? 1 : dy < 0 ? 2 : 3;
}

/** The side of the round that an entity stands on, by the corner that it leads to. */
function nextCorner({ x, y }: Entity, round: Corner[]): number {
  const gaps = round.map(([toX, toY], i) => {
    const [fromX] = round.at(i - 1)!;
    return fromX === toX ? Math.abs(x - toX) : Math.abs(y - toY);
  });
  return gaps.indexOf(Math.min(...gaps));
}

/** Walks the entities whose data has a `round` of corners. Returns a function that lets time pass. */
export function animateStrollers(scene: Scene): (seconds: number) => void {
  const strollers = scene.entities.flatMap((entity) => {
    const round = (entity.data as { round?: Corner[] } | undefined)?.round;
    return round ? { entity, round, next: nextCorner(entity, round) } : [];
  });
  return (seconds) => {
    for (const stroller of strollers) {
      const { entity, round, next } = stroller;
      const [dx, dy] = [round[next][0] - entity.x, round[next][1] - entity.y];
      const share = (SPEED * seconds) / Math.hypot(dx, dy);
      if (share < 1) {
        entity.direction = directionOf(dx, dy);
        entity.moveTo(entity.x + share * dx, entity.y + share * dy);
      } else if (seconds > 0) {
        entity.moveTo(...round[next]);
        stroller.next = (next + 1) % round.length;
      }
    }
  };
}
