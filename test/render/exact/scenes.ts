import { sceneOf } from '../../rays/judge.js';
import { planOf, type Feature } from '../../rays/plans.js';

const tiles = { tileWidth: 32, tileHeight: 16, unitZ: 8 };

/** Some features of the ray model's scenes, with `extra` more boxes off the lattice, all translucent. */
export function allGlass(seed: number, features: Feature[], extra = 0, origin = 0) {
  const plan = planOf({ seed, tiles, origin }, features);
  const off = (values: number[]) => values.map((value) => value + plan.random() / 4);
  plan.add(extra, () => ({
    position: off(plan.place()),
    size: off(plan.size()),
    color: plan.hex(),
  }));
  for (const entity of plan.file.entities) entity.opacity = plan.oneOf(0.3, 0.5, 0.7);
  return sceneOf(plan);
}
