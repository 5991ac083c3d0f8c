export {
  frontmostOrder,
  topologicalOrder,
  tupleOrder,
  type ClippedDraw,
  type SortBox,
} from './sorts.js';
export { DRAW_MODES } from './draw-mode.js';
export type { DrawMode } from './draw-mode.js';
