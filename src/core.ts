export * from './math/index.js';
export * from './scene/index.js';
export * from './formats/index.js';
export * from './order/index.js';
export * from './reference/index.js';
export * from './compare/index.js';
export * from './picking/index.js';
export * from './motion/index.js';
