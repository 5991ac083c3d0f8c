import type { Entity, Scene } from 'dimetric';

const INN = { x0: 19.9, y0: 12.9, x1: 24.2, y1: 16.2 };
/** The undersides of the upper floor and of the roof. */
const CEILINGS = [3.75, 7];

/** While the hero is inside, lifts off all that is over its storey, and fades the near walls. */
export function revealInn(scene: Scene, hero: Entity): void {
  const isInside = hero.x > INN.x0 && hero.x < INN.x1 && hero.y > INN.y0 && hero.y < INN.y1;
  const z = isInside ? CEILINGS.find((ceiling) => ceiling > hero.z + 0.5) : undefined;
  if (z === scene.cutaway?.z) return;
  scene.cutaway = z === undefined ? null : { z, within: INN };
  scene.fade = z === undefined ? null : { entity: hero };
}
