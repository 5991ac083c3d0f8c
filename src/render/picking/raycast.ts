import { Raycaster, Vector2, Vector3 } from 'three';
import type { Intersection, Object3D } from 'three';
import { DEFAULT_PITCH } from '../../math/projection.js';
import type { Point2 } from '../../math/shapes.js';
import { opposite, turnPoint } from '../../math/turn.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { PickOptions } from '../../geometry/picking/options.js';
import { pickAll } from '../../geometry/picking/pick.js';
import type { Scene } from '../../scene/scene.js';
import { ACTOR, bandOfEntity, bandOfLayer } from '../../geometry/surface/bands.js';
import type { IsoCamera } from '../iso-camera.js';

/** What a `Raycaster` finds on an `IsoWorld`. */
export interface IsoIntersection extends Intersection {
  hit: Hit;
}

type World = Object3D & {
  scene: Scene;
  pickOptions(given: PickOptions | undefined, camera: IsoCamera | null): PickOptions;
};

const STEPS_PER_PIXEL = 2 ** 20;
const optionsOf = new WeakMap<Raycaster, PickOptions>();

/** Art has a shape only as the camera sees it, so a ray in any other direction meets nothing. */
export function intersectWorld(
  world: World,
  raycaster: Raycaster,
  camera: IsoCamera | null,
  intersections: Intersection[],
): void {
  const { scene } = world;
  const { projection } = scene;
  const pitch = camera?.pitch ?? DEFAULT_PITCH;
  const { origin, direction } = raycaster.ray;
  const turn = camera?.turn ?? 0;
  const across = Math.cos(pitch) / Math.SQRT2;
  const { x, y } = turnPoint(opposite(turn), { x: across, y: across });
  if (direction.dot(new Vector3(x, Math.sin(pitch), y)) > 1e-9 - 1) return;
  const screen = projection.toScreen(
    projection.fromWorld(origin, undefined, pitch),
    undefined,
    turn,
  );
  // The trip through world space leaves noise, which could tip a point over a texel's edge.
  screen.x = Math.round(screen.x * STEPS_PER_PIXEL) / STEPS_PER_PIXEL;
  screen.y = Math.round(screen.y * STEPS_PER_PIXEL) / STEPS_PER_PIXEL;
  let distance = raycaster.near;
  for (const hit of pickAll(scene, screen, world.pickOptions(optionsOf.get(raycaster), camera))) {
    const point = new Vector3();
    projection.toWorld(hit.point, point, pitch);
    const along = point.clone().sub(origin).dot(direction);
    // Sorted by distance, our hits must keep the order in which they are seen.
    if (!isOverAll(hit)) distance = Math.max(distance, along);
    if (distance > raycaster.far) return;
    const intersection: IsoIntersection = { distance, point, object: world, hit };
    intersections.push(intersection);
  }
}

/** The hit at a screen point, found by a `Raycaster`. */
export function pickByRaycast(
  world: World,
  camera: IsoCamera,
  screen: Point2,
  options: PickOptions,
): Hit | null {
  const { x, y } = camera.screenToViewport(screen);
  const raycaster = new Raycaster();
  raycaster.layers.enableAll();
  raycaster.setFromCamera(
    new Vector2((2 * x) / camera.width - 1, 1 - (2 * y) / camera.height),
    camera,
  );
  optionsOf.set(raycaster, options);
  const [first] = raycaster.intersectObject(world, false) as IsoIntersection[];
  return first?.hit ?? null;
}

function isOverAll({ entity, layer, line, text }: Hit): boolean {
  if ((line ?? text)?.onTop) return true;
  return entity ? bandOfEntity(entity) > ACTOR : layer !== null && bandOfLayer(layer) > ACTOR;
}
