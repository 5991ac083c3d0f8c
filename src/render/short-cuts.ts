// Code that saves time and changes no pixel. It is loaded apart, and no picture waits for it.
export { StaleAreas } from '../geometry/pieces/stale-areas.js';
export { sortCastByInsertion } from './actors/insertion-sort.js';
export { Ties } from './actors/ties.js';
export { Overprinter } from './bands/overprinter.js';
export { StillCache } from './stills/still-cache.js';
