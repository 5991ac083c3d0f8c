import type { EntityState } from 'dimetric';
import { Workload } from './workload.js';

/**
 * Gives a function that hands out the scene's next list of entities. Two lists take turns, so that
 * making them is no part of the time. They share no object, as if each came from a server.
 */
export function listsOf({ scene, width, height }: Workload): () => EntityState[] {
  const { count, moved } = scene.list!;
  const walk = new Workload({ ...scene, actors: count }, width, height);
  const stateOf = (i: number): EntityState => ({
    id: `actor${i}`,
    image: walk.frameOf(i).name,
    position: [walk.x[i], walk.y[i], 0],
  });
  const first = Array.from({ length: count }, (_, i) => stateOf(i));
  const second = structuredClone(first);
  walk.advance(1);
  for (let i = 0; i < moved; i++) second[i] = stateOf(i);
  let turn = 0;
  return () => (turn++ % 2 === 0 ? first : second);
}
