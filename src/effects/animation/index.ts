export { easeFade } from './ease-fade.js';
export { onAnimationEnd, onAnimationFrame } from './listen.js';
export { playOnce } from './play-once.js';
export type { PlayOptions } from './play-once.js';
