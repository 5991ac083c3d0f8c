import colorNames from 'color-name';
import { COLOR_NAMES } from '../math/color.js';
import { GRAPH } from '../geometry/order/graph-slot.js';
import { TopologicalSorter } from '../geometry/order/topological-sorter.js';
import { RARE } from '../geometry/pieces/rare-shapes.js';
import * as shapes from '../geometry/pieces/rare/index.js';

/**
 * Bundles the code that a plain map does not need. A view that only loads files fetches it when a
 * picture needs it, but a program that makes or queries scenes itself expects answers at once.
 * So the files beside this one export those ways in, and a bundler keeps their call with them.
 */
export function useAllCode(): void {
  GRAPH.Sorter = TopologicalSorter;
  RARE.shapes = shapes;
  for (const [name, [red, green, blue]] of Object.entries(colorNames)) {
    COLOR_NAMES[name] = (red << 16) | (green << 8) | blue;
  }
}
