export { CAUSES, type Cause } from './causes.js';
export type { CompareModesOptions, Comparison } from './compare-modes.js';
export type { ComparedPair, PairedPixels, WrongPixels } from './tally.js';
export { describeThing, type ThingId } from './things.js';
export { compareModes } from './compare-modes.js';
