/** What can enclose a room, and where a scene has any of it. */
import type { CellRange } from '../../math/shapes.js';
import { HOLE } from '../../scene/cells/terrain.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { placedTile } from '../../scene/cells/tile-shape.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import type { Presence } from '../world/block-list.js';
import { NOISE, takesRoom } from '../world/block.js';
import { LayerSummary, wallHeight } from '../world/tile-rules.js';

/** A ledge that is higher than this, in levels, is a wall from below and a drop from above. */
export const LEDGE = 1;
/** A solid that is shorter than this, in cells, is furniture or a figure. */
const LEAST_SPAN = 0.9;

/** Floors and walls count, with every door shut. */
export const encloses: Presence = (entity: Entity) => {
  const { structure } = entity.settings;
  if (structure === 'door') return 'shut';
  if (!takesRoom(entity)) return false;
  if (structure !== null || entity.shape.walkable || entity.shape.ramp !== null) return true;
  const { x0, y0, z0, x1, y1, z1 } = entity.getBox();
  return Math.max(x1 - x0, y1 - y0) >= LEAST_SPAN && z1 - z0 > LEDGE + NOISE;
};

/** Visits grid cells, among which are all that hold a wall. The open ground between them costs no survey. */
export function forEachWall(scene: Scene, visit: (cells: CellRange) => void): void {
  const visitCell = (x: number, y: number): void => visit({ minX: x, minY: y, maxX: x, maxY: y });
  const { heights, walls } = scene.terrain;
  const isCliff = (height: number, other: number): boolean =>
    other !== HOLE && Math.abs(other - height) > LEDGE;
  heights.forEach((x, y, height) => {
    if (isCliff(height, heights.get(x + 1, y)) || isCliff(height, heights.get(x, y + 1))) {
      visitCell(x, y);
    }
  });
  walls.forEach(visitCell);
  for (const layer of scene.layers) {
    if (!(layer instanceof TileLayer) || !LayerSummary.of(layer).takesRoom) continue;
    const { settings, shiftX, shiftY } = layer;
    layer.cells.forEach((x, y, value) => {
      const stands =
        settings.band === 'actor' || wallHeight(placedTile(scene, value), settings) > 0;
      if (stands) visitCell(x + shiftX, y + shiftY);
    });
  }
  for (const entity of scene.entities) {
    if (!encloses(entity)) continue;
    const { x0, y0, x1, y1 } = entity.getBox();
    const [minX, minY, maxX, maxY] = [x0, y0, x1, y1].map(Math.floor);
    visit({ minX, minY, maxX, maxY });
  }
}
