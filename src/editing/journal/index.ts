export { applyPatch } from './apply-patch.js';
export type { IgnoredSettings } from './ignored.js';
export { Journal } from './journal.js';
export type { JournalOptions } from './journal.js';
export type { Patch } from './patch.js';
