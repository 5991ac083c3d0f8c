import type { Layer } from '../../scene/cells/layer.js';
import { locate } from '../input-error.js';
import { type Conversion, layerOptions } from './conversion.js';
import type { Pair, TiledObjectLayer } from './document.js';
import { RaisedFloors } from './floors.js';
import type { TiledShape } from './public-types.js';
import { addElevations, type LayerRules } from './rules.js';
import { hasArea, layerShape } from './shapes.js';
import { addTileObject, type Figure } from './tile-objects.js';

/** Tile objects become entities, and all other objects become the layer's data. */
export function addObjectLayer(
  source: TiledObjectLayer,
  rules: LayerRules,
  conversion: Conversion,
): { layer: Layer; figures: Figure[] } {
  const { scene, space, regions, warn } = conversion;
  const shapes: TiledShape[] = [];
  const options = layerOptions(source, rules);
  const layer = scene.addObjectLayer({ ...options, data: { ...options.data, shapes } });
  const inRegions = regions?.over(source);
  const elevationAt = (screen: Pair): number | undefined =>
    addElevations(rules.elevation, inRegions?.(screen, scene.projection.toCell(screen)));
  const floors = new RaisedFloors(scene);
  const figures: Figure[] = [];
  for (const object of source.objects) {
    const origin = space.fromObject(object, source.offset);
    try {
      if (object.tile) {
        const place = { origin, layer, layerRules: rules, elevationAt, floors };
        const figure = addTileObject(object, object.tile, place, conversion);
        if (figure) figures.push(figure);
        continue;
      }
      const own = conversion.rules.ofObject(object).elevation;
      const level = hasArea(object)
        ? (addElevations(rules.elevation, own) ?? 0)
        : (addElevations(elevationAt(origin), own) ?? floors.levelAt(origin));
      shapes.push(layerShape(object, source.offset, level, space));
    } catch (error) {
      throw locate(error, object.at);
    }
  }
  if (source.visible && shapes.some(({ shape, visible }) => shape === 'text' && visible)) {
    warn("text objects are not drawn; they are in the layer's data", source.at);
  }
  return { layer, figures };
}
