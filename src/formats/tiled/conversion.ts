import type { LayerOptions } from '../../scene/cells/layer.js';
import type { Scene } from '../../scene/scene.js';
import type { TiledLayer, TiledMap, Warn } from './document.js';
import { cssColor } from './map-images.js';
import type { MapSpace } from './map-space.js';
import type { TiledData } from './public-types.js';
import type { Regions } from './regions.js';
import type { LayerRules, Rules } from './rules.js';
import type { TileKinds } from './tile-kinds.js';
import type { TilesetArt } from './tileset-art.js';

/** What the steps that turn a map's layers into a scene's share. */
export interface Conversion {
  map: TiledMap;
  scene: Scene;
  space: MapSpace;
  rules: Rules;
  regions: Regions | undefined;
  art: TilesetArt;
  kinds: TileKinds;
  warn: Warn;
}

/** The settings that every kind of layer has. */
export function layerOptions(
  layer: TiledLayer,
  rules: LayerRules,
): LayerOptions & { data: TiledData } {
  const { id, name, visible, opacity, tint, parallax, properties } = layer;
  const groups = layer.groups.map((group) => group.name);
  const inherited = layer.groups.flatMap((group) => Object.entries(group.properties));
  return {
    name,
    visible,
    opacity,
    tint: tint.every((channel) => channel === 1) ? null : cssColor(tint),
    parallax: [parallax.x, parallax.y],
    blend: rules.blend ?? layer.blend,
    lit: rules.lit,
    castShadow: rules.castShadow,
    data: {
      id,
      class: layer.class,
      groups,
      properties: { ...Object.fromEntries(inherited), ...properties },
    },
  };
}
