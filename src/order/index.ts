export {
  frontmostOrder,
  topologicalOrder,
  tupleOrder,
  type ClippedDraw,
  type SortBox,
} from './sorts.js';
