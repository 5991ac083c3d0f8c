// Code that saves time and changes no pixel. It is loaded apart, and no picture waits for it.
export { Overprinter } from './bands/overprinter.js';
export { StillCache } from './stills/still-cache.js';
