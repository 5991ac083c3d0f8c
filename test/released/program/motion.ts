// Paths, rays and movers of `dimetric/core`.
import * as D from 'dimetric/core';
import { buildYard, square } from './town.js';

export function findPaths(): unknown {
  const scene = buildYard();
  const [hero, wall] = [scene.get('hero')!, scene.get('wall')!];
  const options: D.PathOptions = {
    neighbors: 4,
    maxClimb: 1,
    maxDrop: 2,
    climbCost: 1.5,
    height: 2,
    size: [1, 1],
  };
  const query: D.PathOptions = {
    ignore: [hero],
    stepCost: (from, to, cost) => cost + Math.abs(to.z - from.z),
    leastStepCost: 1,
    canStop: (cell) => cell.x >= 0,
    maxCost: 50,
  };
  const paths = new D.Pathfinder(scene, options);
  const spot: D.Spot = { x: 0, y: 0, z: 0 };
  const picked: D.Picked = { cell: { x: 1, y: 2 }, point: { z: 0 } };
  const from: D.Place = hero;
  const goals: D.Goal[] = [{ beside: wall }, picked];
  const path: D.Path = paths.findPath(from, spot, query)!;
  const range: D.MovementRange = paths.range(from, 1, query);
  const costs = range.map(({ cost }: D.RangeCell) => cost);
  return [
    path.cost,
    path.cells.length,
    paths.findPath(spot, goals)?.cost,
    costs,
    range.pathTo(picked)?.cells,
  ];
}

export function askTheWorld(): unknown {
  const scene = buildYard();
  const hero = scene.get('hero')!;
  const obstacles: D.ObstacleOptions = {
    ignore: [hero],
    filter: (entity) => entity.solid,
  };
  const { ok, reason, position, cells, entities }: D.Placement = D.checkPlacement(
    scene,
    [1.5, 1.5],
    [1, 1],
    obstacles,
  );
  const behind = { x: 0.5, y: 0.5, z: 1 };
  const { entity, layer, point, cell, fraction, face }: D.RayHit = D.castRay(
    scene,
    { ...behind, y: 2.5 },
    behind,
    obstacles,
  )!;
  const basis: D.SpeedBasis = 'screen';
  const facing: D.Facing = D.facingOf(1, 0, 8, 's');
  return {
    placement: [
      ok,
      reason,
      position,
      cells,
      entities.map(({ id }) => id),
      D.snapFootprint({ x: 1.2, y: 1.2 }, [2, 1]),
    ],
    ray: [
      entity?.id,
      layer,
      point,
      cell,
      fraction,
      face,
      D.lineOfSight(scene, hero, behind, obstacles),
    ],
    ground: D.groundHeight(scene, { x: 4.5, y: 4.5 }),
    directions: [
      facing,
      D.gridVelocity(scene.projection, { x: 1, y: 0 }, 2, basis, { x: 0, y: 0 }),
    ],
  };
}

export async function move(): Promise<unknown> {
  const scene = buildYard();
  const hero = scene.get('hero')!;
  const lift = scene.add({ position: [5.5, 5.5, 0], size: [1, 1, 0.25], walkable: true });
  const images: D.MoverImages = { idle: 'dot', walk: 'dot', jump: 'dot' };
  const settings: Partial<D.MoverSettings> = {
    speed: 4,
    speedOn: 'ground',
    gravity: 40,
    jumpHeight: 1,
    stepHeight: 0.5,
    maxDrop: 2,
    fallsIntoHoles: false,
    facings: 4,
    images,
  };
  const route: D.PlatformOptions = {
    stops: [
      [5.5, 5.5, 0],
      [5.5, 5.5, 2],
    ],
    speed: 2,
    wait: 100,
    paused: true,
  };
  scene.art.setImage('dot', square(4, [255, 255, 0, 255]));
  const motion = new D.Motion(scene);
  const mover: D.Mover = motion.addMover(hero, settings).set({ speed: 5 } satisfies D.MoverOptions);
  const platform: D.Platform = motion.addPlatform(lift, route);
  const path = new D.Pathfinder(scene).findPath(hero, { x: 3, y: 2 })!;
  const arrival: Promise<D.Arrival> = mover.follow(path, {
    ignore: [lift],
  } satisfies D.FollowOptions);
  const following = mover.following;
  platform.paused = false;
  for (let step = 0; step < 120; step++) motion.update(1 / 60);
  const arrived = [
    following,
    await arrival,
    hero.position,
    mover.facing,
    mover.grounded,
    mover.standingOn,
    mover.speed,
  ];
  mover.facing = 'nw';
  mover.steer(1, 0);
  mover.stop();
  return {
    arrived,
    jumped: mover.jump(1),
    platform: [platform.entity === lift, platform.stop !== undefined],
    removed: motion.remove(mover.entity),
  };
}
