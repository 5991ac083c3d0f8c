import { CellWalk } from '../../pieces/cell-walk.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../cells/tile-layer.js';
import type { Conversion } from './conversion.js';
import { Area, hasArea, screenOutline } from './shapes.js';

/** Blocks the painted cells whose middles lie in a `solid` shape, or in one of a collision layer. */
export function blockSolidShapes({ map, scene, space, rules }: Conversion): void {
  const { projection, terrain } = scene;
  for (const layer of map.layers.filter((candidate) => candidate.kind === 'objects')) {
    const { solid, collision, elevation } = rules.ofLayer(layer);
    for (const object of layer.objects.filter(hasArea)) {
      if (!(rules.ofObject(object).solid ?? solid ?? collision)) continue;
      const drop = { x: layer.offset.x, y: layer.offset.y + (elevation ?? 0) * projection.unitZ };
      const area = new Area(screenOutline(object, drop, space));
      const block = (x: number, y: number): void => {
        const middle = projection.toScreen({ x: x + 0.5, y: y + 0.5 });
        if (!area.holds(middle)) return;
        const cell = projection.gridToCell({ x, y });
        terrain.set(cell.x, cell.y, { blocked: true });
      };
      forEachTileNear(scene, area, block);
    }
  }
}

/** Going by the tiles keeps a huge shape from costing more than the map does. */
function forEachTileNear(scene: Scene, area: Area, visit: (x: number, y: number) => void): void {
  const { halfWidth, halfHeight } = scene.projection;
  for (const layer of scene.layers.filter((candidate) => candidate instanceof TileLayer)) {
    const x = (layer.shiftX - layer.shiftY) * halfWidth;
    const y = (layer.shiftX + layer.shiftY + 1) * halfHeight;
    walk.start(layer.cells, scene.projection, area, { left: x, right: x, top: y, bottom: y });
    while (walk.next()) visit(walk.x + layer.shiftX, walk.y + layer.shiftY);
  }
}

const walk = new CellWalk();
