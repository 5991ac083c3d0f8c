export { placedTile } from '../../cells/tile-shape.js';
export { includeAdapted, turnLayerTile, turnTop } from './one-view.js';
export { stampsOfParts } from './part-stamps.js';
export { standOnRamp } from './ramp-under.js';
