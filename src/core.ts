export * from './math/index.js';
export * from './scene/index.js';
export * from './scene/light/index.js';
export * from './formats/index.js';
export * from './geometry/order/index.js';
export * from './reference/index.js';
export * from './reference/compare/index.js';
export * from './geometry/picking/index.js';
export * from './gameplay/index.js';
export * from './editing/autotile/index.js';
export * from './editing/land/index.js';
export * from './effects/captions/index.js';
export * from './effects/particles/index.js';
export * from './gameplay/vision/index.js';
export * from './effects/animation/index.js';
export * from './scene/events/index.js';
export * from './editing/journal/index.js';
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
