export * from './math/index.js';
export * from './scene/index.js';
export * from './light/index.js';
export * from './formats/index.js';
export * from './order/index.js';
export * from './reference/index.js';
export * from './compare/index.js';
export * from './picking/index.js';
export * from './motion/index.js';
export * from './autotile/index.js';
export * from './land/index.js';
export * from './captions/index.js';
export * from './particles/index.js';
export * from './vision/index.js';
export * from './animation/index.js';
export * from './events/index.js';
export * from './journal/index.js';
export * from './whole/scene.js';
export * from './whole/read.js';
export {
  compareModes,
  pick,
  pickAll,
  pickRect,
  renderReference,
  tileBoxes,
} from './whole/query.js';
