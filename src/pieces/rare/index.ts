export { includeAdapted, turnLayerTile, turnTop } from './one-view.js';
export { standOnRamp } from './ramp-under.js';
