import { nearnessOf } from '../../geometry/order/paint-order.js';
import { TopologicalSorter } from '../../geometry/order/topological-sorter.js';
import type { Scan } from '../scan.js';
import type { Painter } from '../stack.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';

/** The order in which a mode draws the block that a scan has loaded. The exact ones need none. */
export function painterOf(mode: DrawMode | 'reference', scan: Scan): Painter | null {
  if (mode === 'reference' || mode === 'exact') return null;
  if (mode === 'topological') return paintByGraph(scan);
  const { firstActor } = scan;
  const actors = scan.actors();
  const keys = actors.map((piece) => nearnessOf(piece, mode === 'zbuffer' ? 'tuple' : mode));
  const order = [...actors.keys()].sort(
    (a, b) => keys[a] - keys[b] || actors[a].feetZ - actors[b].feetZ,
  );
  const turns = new Int32Array(actors.length);
  order.forEach((actor, turn) => (turns[actor] = turn));
  return { testsDepth: mode === 'zbuffer', turn: (piece) => turns[piece - firstActor] };
}

function paintByGraph(scan: Scan): Painter {
  const { firstActor } = scan;
  const actors = scan.actors();
  const draws = new TopologicalSorter().sort(actors, actors.length, scan.ray.projection);
  const strips = actors.map((): number[] => []);
  for (let draw = 0; draw < draws.length; draw++) strips[draws.node(draw)].push(draw);
  return {
    testsDepth: false,
    turn(piece, screenX) {
      const own = strips[piece - firstActor];
      for (const draw of own)
        if (screenX >= draws.clipLeft(draw) && screenX < draws.clipRight(draw)) return draw;
      return own[0];
    },
  };
}
