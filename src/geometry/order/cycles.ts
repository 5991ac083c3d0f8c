import { BroadPhase } from './broad-phase.js';
import { Components } from './components.js';
import { IntList } from '../../math/lists.js';
import { Overlap } from './overlap.js';
import { BEHIND, relate } from './relation.js';
import type { SortNode, TileSize } from './sort-node.js';

/** Numbers the nodes so that two share a number when their boxes are in one cycle, whatever their art does. */
export function findCycles(nodes: readonly SortNode[], projection: TileSize): Int32Array {
  const behind = new IntList();
  const front = new IntList();
  const overlap = new Overlap();
  overlap.setProjection(projection);
  new BroadPhase().findPairs(nodes, nodes.length, {
    visitPair(first, second) {
      if (!overlap.ofBoxes(nodes[first], nodes[second])) return;
      const relation = relate(nodes[first], nodes[second], overlap);
      if (Math.abs(relation) !== BEHIND) return;
      behind.push(relation > 0 ? first : second);
      front.push(relation > 0 ? second : first);
    },
  });
  const components = new Components();
  components.find(nodes.length, behind, front);
  return components.of.data;
}
