export { placedTile } from '../../../scene/cells/tile-shape.js';
export { drapeEntity } from './draped-entities.js';
export { fillFootOfSlope, includeDraped, isLifted, visitDrapedLayers } from './draped-tiles.js';
export { isBesideSlope } from './sheet.js';
export { baseOf, visitSlopedColumn } from './sloped-column.js';
export { includeAdapted, turnLayerTile, turnTop } from './one-view.js';
export { stampsOfParts } from './part-stamps.js';
export { standOnRamp } from './ramp-under.js';
export { makeRamp } from './ramp.js';
