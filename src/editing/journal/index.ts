export { applyPatch } from './apply-patch.js';
export { Journal } from './journal.js';
export type { JournalOptions } from './journal.js';
export type { Patch } from './patch.js';
