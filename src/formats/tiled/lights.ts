/** The properties that light a map. A bad one is a warning: the map may mean something else by it. */
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { addLight, type LightOptions } from '../../scene/light/light.js';
import { setLighting, type SunOptions } from '../../scene/light/lighting.js';
import { Fields } from '../fields.js';
import { locate } from '../input-error.js';
import type { Conversion } from './conversion.js';
import { cssColor } from './map-images.js';
import type { TiledData } from './public-types.js';
import { readColor } from './values.js';

type Described = Pick<TiledData, 'class' | 'properties'>;

export function lightScene({ map, scene, warn }: Conversion): void {
  const attempt = (place: string, { properties }: Described, use: (own: Fields) => void): void => {
    const own = new Fields(properties, map.file, place);
    try {
      use(own);
    } catch (error) {
      const fault = locate(error, own.at());
      warn(`${fault.reason}; the property is kept only as data`, fault);
    }
  };
  attempt(
    '',
    map,
    (own) => own.get('ambient') && setLighting(scene, { ambient: colorOf(own, 'ambient') }),
  );
  attempt('', map, (own) => own.get('sun') && setLighting(scene, { sun: sunOf(own) }));

  const hang = (
    place: string,
    thing: Described,
    [x, y, z]: readonly number[],
    more: LightOptions,
  ): void =>
    attempt(place, thing, (own) => {
      const position = [x, y, z + own.number('lightHeight', { fallback: 1 })] as const;
      addLight(scene, { ...lightOf(own), position, ...more });
    });
  const lamps = new Set(
    scene.tiles.kinds.flatMap(({ settings }, at) => (isLight(settings.data) ? at + 1 : [])),
  );
  for (const layer of scene.layers) {
    const { name, visible } = layer;
    for (const shape of (layer.data as TiledData).shapes ?? []) {
      if (shape.shape !== 'point' || !isLight(shape)) continue;
      const id =
        shape.id === 0 || scene.lights.has(`object-${shape.id}`) ? undefined : `object-${shape.id}`;
      hang(`object ${shape.id}`, shape, shape.position!, { id, visible: visible && shape.visible });
    }
    if (!(layer instanceof TileLayer) || lamps.size === 0) continue;
    forEachCell(scene.projection, layer.cells, (x, y, value) => {
      const gid = value & TILE_ID_MASK;
      if (!lamps.has(gid)) return;
      const [gridX, gridY] = scene.projection.cellToPosition([x, y]);
      const stands = [gridX + layer.shiftX, gridY + layer.shiftY, layer.elevation ?? 0];
      hang(`layer "${name}": gid ${gid}`, scene.tiles.get(gid)!.data as TiledData, stands, {
        visible,
      });
    });
  }
  for (const parent of scene.entities) {
    const data = parent.data as TiledData;
    if (isLight(data)) hang(`object ${data.id}`, data, parent.position, { id: parent.id, parent });
  }
}

function isLight(data: unknown): boolean {
  const { class: className = '', properties: own = {} } = (data ?? {}) as Partial<Described>;
  if ('light' in own) return Boolean(own.light);
  return /^light$/i.test(className) && ['color', 'radius', 'intensity'].some((key) => key in own);
}

function lightOf(own: Fields): LightOptions {
  const key = own.get('light') === true || !own.has('light') ? 'color' : 'light';
  return { ...glowOf(own, key, (name) => name), radius: numberOf(own, 'radius') };
}

function sunOf(own: Fields): SunOptions {
  const toward = own.string('sun').split(',').map(parseFloat);
  if (toward.length !== 3 || !toward.every(Number.isFinite)) {
    throw own.mismatch('sun', 'the way to the sun, such as "1, 0.3, 1"');
  }
  const keyOf = (name: string): string => `sun${name[0].toUpperCase()}${name.slice(1)}`;
  return { ...glowOf(own, 'sunColor', keyOf), toward: [toward[0], toward[1], toward[2]] };
}

function glowOf(
  own: Fields,
  colorKey: string,
  keyOf: (name: string) => string,
): Omit<SunOptions, 'toward'> {
  return {
    color: own.get(colorKey) ? colorOf(own, colorKey) : undefined,
    intensity: numberOf(own, keyOf('intensity')),
    softness: numberOf(own, keyOf('softness')),
    shadows: own.flag(keyOf('shadows'), false),
  };
}

function numberOf(own: Fields, key: string): number | undefined {
  return own.has(key) ? own.number(key) : undefined;
}

/** Tiled's colours have an alpha, first, which means nothing to a light. */
function colorOf(own: Fields, key: string): string {
  const [red, green, blue] = readColor(own, key)!;
  return cssColor([red, green, blue, 1]);
}
