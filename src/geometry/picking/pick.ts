import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Point2 } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { describeHit, ownerOf } from './hit.js';
import type { Hit } from './hit.js';
import { checkPick } from './options.js';
import type { PickOptions } from './options.js';
import { Surfaces } from './surfaces.js';

const NO_OPTIONS: PickOptions = {};
const surfacesByScene = new WeakMap<Scene, Surfaces>();

/** What is seen at a screen point. It needs no GPU, and its cost does not grow with the map. */
export function pick(scene: Scene, at: PointLike, options: PickOptions = NO_OPTIONS): Hit | null {
  if (options.filter) return pickAll(scene, at, options)[0] ?? null;
  const point = checkPoint('point', at);
  const { items, count } = surfacesAt(scene, point, options);
  return count === 0 ? null : describeHit(scene, items[0].piece, items[0], point, options.turn);
}

/** Everything under a screen point, front first: one hit for each entity, tile and terrain cell. */
export function pickAll(scene: Scene, at: PointLike, options: PickOptions = NO_OPTIONS): Hit[] {
  const point = checkPoint('point', at);
  const { items, count } = surfacesAt(scene, point, options);
  const hits = new Map<unknown, Hit>();
  for (const surface of items.slice(0, count)) {
    const owner = ownerOf(surface.piece);
    if (!hits.has(owner))
      hits.set(owner, describeHit(scene, surface.piece, surface, point, options.turn));
  }
  // Filtered last, since a filter may itself pick.
  return [...hits.values()].filter((hit) => options.filter?.(hit) ?? true);
}

function surfacesAt(scene: Scene, point: Point2, options: PickOptions): Surfaces {
  checkPick(point, options);
  let surfaces = surfacesByScene.get(scene);
  if (surfaces === undefined) surfacesByScene.set(scene, (surfaces = new Surfaces(scene)));
  return surfaces.find(point, options);
}
