export * from './core.js';
export * from './render/index.js';
export * from './view/index.js';
