export { addBar } from './bar.js';
export type { Bar, BarOptions, BarSettings } from './bar.js';
export type { Caption, CaptionSettings } from './caption.js';
export type { Font, Ink } from './font.js';
export { addText } from './text.js';
export type { EntityText, TextOptions, TextSettings } from './text.js';
