import type { Pair, TiledLayer, TiledMap } from './document.js';
import type { MapSpace } from './map-space.js';
import { addElevations, namesOf, type Rules } from './rules.js';
import { Area, hasArea, screenOutline } from './shapes.js';

interface Region {
  elevation: number;
  layer: string | undefined;
  /** `screen` is where the thing is seen, and `cell` where it is painted. */
  holds(screen: Pair, cell: Pair): boolean;
}

export type ElevationAt = (screen: Pair, cell: Pair) => number | undefined;

/** The parts of a map that are raised: shapes with an `elevation`, and those of the options. */
export class Regions {
  private readonly regions: Region[];

  constructor(map: TiledMap, rules: Rules, space: MapSpace) {
    this.regions = rules.regions.map(({ minX, minY, maxX, maxY, elevation, layer }) => ({
      elevation,
      layer,
      holds: (_, { x, y }) => x >= minX && x <= maxX && y >= minY && y <= maxY,
    }));
    for (const layer of map.layers.filter((candidate) => candidate.kind === 'objects')) {
      for (const object of layer.objects.filter(hasArea)) {
        const { elevation } = rules.ofObject(object);
        if (elevation === undefined) continue;
        const area = new Area(screenOutline(object, layer.offset, space));
        const name = object.properties.layer;
        this.regions.push({
          elevation,
          layer: name ? rules.layerName(name, object.at) : undefined,
          holds: (screen) => area.holds(screen),
        });
      }
    }
  }

  /** How far the regions raise a place on `layer`. Those that overlap add up. */
  over(layer: TiledLayer): ElevationAt | undefined {
    const names = namesOf(layer);
    const regions = this.regions.filter((region) => !region.layer || names.includes(region.layer));
    if (regions.length === 0) return undefined;
    return (screen, cell) => {
      let sum: number | undefined;
      for (const region of regions) {
        if (region.holds(screen, cell)) sum = addElevations(sum, region.elevation);
      }
      return sum;
    };
  }
}
