import { Pathfinder, type Entity, type MovementRange, type Scene } from 'dimetric/core';

const statsOf = (unit: Entity) => unit.data as { team: string; move: number };

export function makeRules(scene: Scene, units: Entity[]) {
  const paths = new Pathfinder(scene, { neighbors: 4, maxClimb: 1, climbCost: 1 });

  return (unit: Entity): { range: MovementRange; allies: Entity[] } => {
    const allies = units.filter((other) => statsOf(other).team === statsOf(unit).team);
    const range = paths.range(unit, statsOf(unit).move, {
      ignore: allies,
      canStop: ({ x, y }) => scene.at(x, y).entities.length === 0,
    });
    return { range, allies };
  };
}
