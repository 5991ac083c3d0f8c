import { Motion, Pathfinder, type Entity, type Mover, type Scene } from 'dimetric';

type Stop = [x: number, y: number, z: number];

const REST_SECONDS = 1.5;

interface Villager {
  entity: Entity;
  mover: Mover;
  route: Stop[];
  next: number;
  rested: number;
}

/** Sends the entities whose data has a `route` round it. Returns a function that lets time pass. */
export function animateVillagers(scene: Scene): (seconds: number) => void {
  const motion = new Motion(scene);
  const paths = new Pathfinder(scene, { maxClimb: 0.5 });
  const villagers = scene.entities.flatMap((entity): Villager[] => {
    const route = (entity.data as { route?: Stop[] } | undefined)?.route;
    if (!route) return [];
    const images = { idle: `${entity.id}-idle-{facing}`, walk: `${entity.id}-walk-{facing}` };
    const mover = motion.addMover(entity, { speed: 1.6, images });
    return [{ entity, mover, route, next: 0, rested: REST_SECONDS }];
  });

  return (seconds) => {
    for (const villager of villagers) {
      if (villager.mover.following || (villager.rested += seconds) < REST_SECONDS) continue;
      villager.rested = 0;
      villager.next = (villager.next + 1) % villager.route.length;
      const [x, y, z] = villager.route[villager.next];
      const path = paths.findPath(villager.entity, { x, y, z });
      if (path) void villager.mover.follow(path);
    }
    motion.update(seconds);
  };
}
