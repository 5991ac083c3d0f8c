export type {
  TiledData,
  TiledLayerRules,
  TiledOptions,
  TiledRegion,
  TiledShape,
  TiledTileRules,
} from './public-types.js';
