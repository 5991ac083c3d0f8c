export { CAUSES, type Cause } from './causes.js';
export { compareModes, type CompareModesOptions, type Comparison } from './compare-modes.js';
export type { ComparedPair, PairedPixels, WrongPixels } from './tally.js';
export { describeThing, type ThingId } from './things.js';
