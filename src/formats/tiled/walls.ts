/** What a map's collision layers and solid shapes put in the way of paths and of sight. */
import { LIMITS } from '../../math/checks.js';
import { CellWalk } from '../../geometry/pieces/cell-walk.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { type ConvertedLayer, riseOf } from './bands.js';
import type { Conversion } from './conversion.js';
import type { TiledObjectLayer } from './document.js';
import { Area, hasArea, screenOutline } from './shapes.js';

/** Once the bands are known. Tiled has no heights, so a wall is as high as the tallest tile. */
export function raiseWalls(layers: ConvertedLayer[], conversion: Conversion): void {
  const height = tallestTile(conversion.scene);
  for (const { source, rules, layer } of layers) {
    if (source.kind === 'objects') blockSolidShapes(source, height, conversion);
    else if (source.kind === 'tiles' && rules.collision && layer.band !== 'actor') {
      layer.tileHeight = rules.boxHeight ?? height;
    }
  }
}

/** In whole levels, and at least one. */
function tallestTile(scene: Scene): number {
  const rise = scene.layers
    .flatMap((layer) => (layer instanceof TileLayer && layer.visible ? [...layer.usedTiles] : []))
    .reduce((highest, gid) => Math.max(highest, riseOf(gid, scene)), 1);
  return Math.min(Math.ceil(rise / scene.projection.unitZ), LIMITS.height);
}

/** Blocks the painted cells whose middles lie in a `solid` shape, or in one of a collision layer. */
function blockSolidShapes(
  source: TiledObjectLayer,
  height: number,
  { scene, space, rules }: Conversion,
): void {
  const { projection, terrain } = scene;
  const { solid, collision, elevation, boxHeight } = rules.ofLayer(source);
  const drop = { x: source.offset.x, y: source.offset.y + (elevation ?? 0) * projection.unitZ };
  for (const object of source.objects.filter(hasArea)) {
    const own = rules.ofObject(object);
    if (!(own.solid ?? solid ?? collision)) continue;
    const wall = own.boxHeight ?? boxHeight ?? height;
    const area = new Area(screenOutline(object, drop, space));
    forEachTileNear(scene, area, (x, y) => {
      if (!area.holds(projection.toScreen({ x: x + 0.5, y: y + 0.5 }))) return;
      const cell = projection.gridToCell({ x, y });
      terrain.set(cell.x, cell.y, { blocked: true, wall });
    });
  }
}

/** Going by the tiles keeps a huge shape from costing more than the map does. */
function forEachTileNear(scene: Scene, area: Area, visit: (x: number, y: number) => void): void {
  const { projection } = scene;
  for (const layer of scene.layers.filter((candidate) => candidate instanceof TileLayer)) {
    const x = projection.screenX(layer.shiftX, layer.shiftY);
    const y = projection.screenY(layer.shiftX + 0.5, layer.shiftY + 0.5, 0);
    walk.start(layer.cells, projection, area, { left: x, right: x, top: y, bottom: y });
    while (walk.next()) visit(walk.x + layer.shiftX, walk.y + layer.shiftY);
  }
}

const walk = new CellWalk();
