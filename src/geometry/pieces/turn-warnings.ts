import { show } from '../../math/checks.js';
import { checkTurn, opposite, turnedX, turnedY } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';
import { Placement } from '../../scene/art/placement.js';
import { liesFlat } from '../../scene/art/turned-ground.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { TileKind } from '../../scene/cells/tiles.js';
import { hasAutoHeight } from '../../scene/entities/entity-art.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { placeOnCell } from './tiles/tile-art.js';

const LISTED_NAMES = 3;

/** Says in sentences what art a scene lacks for a turn of the view. Call it once the art has loaded. */
export function turnWarnings(scene: Scene, turn: Turn): string[] {
  if (checkTurn('turn', turn) === 0) return [];
  const warnings: string[] = [];
  const names = artWithOneView(scene);
  if (names.length > 0) {
    const listed = names.slice(0, LISTED_NAMES).map((name) => show(name));
    const rest = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : '';
    warnings.push(
      `There is no art for turn ${turn} of ${listed.join(', ')}${rest}. ` +
        'Art with one view is mirrored or left as it is, and may not fit.',
    );
  }
  const bare = cliffsLaidBare(scene, turn);
  if (bare.length > 0) {
    const { x, y } = scene.projection.gridToCell(bare[0]);
    const cells = bare.length === 1 ? 'cell' : `${bare.length} cells, such as`;
    warnings.push(`Turn ${turn} shows cliffs with no art at ${cells} (${x}, ${y}).`);
  }
  return warnings;
}

/** What lies flat is left out, since it is turned on the ground. */
function artWithOneView(scene: Scene): string[] {
  const tileSets = scene.layers.flatMap((one) => (one instanceof TileLayer ? [one.usedTiles] : []));
  const ids = [scene.terrain.usedTops, ...tileSets].flatMap((used) => [...used]);
  const tiles = ids.map((id) => scene.tiles.kinds[id - 1]);
  const standing = [
    ...scene.entities.filter(isUprightEntity),
    ...tiles.filter((tile) => isUprightTile(scene, tile)),
  ];
  return [...new Set(standing.flatMap(({ art }) => (art && !art.turns ? art.name : [])))];
}

function isUprightEntity(entity: Entity): boolean {
  const { z0, z1 } = entity.getBox();
  return hasAutoHeight(entity) || z1 > z0;
}

function isUprightTile({ projection }: Scene, { art, settings }: TileKind): boolean {
  const frame = art?.view(0).frameAt(0);
  if (!frame?.stamp) return false;
  const placement = new Placement();
  placeOnCell(placement, projection, settings, frame, 0, 0, -projection.halfHeight);
  return !liesFlat(frame.stamp, placement, projection);
}

/** In a scene with cliff art, the cells without any whose sides turn 0 hides and this turn shows. */
function cliffsLaidBare({ terrain }: Scene, turn: Turn): { x: number; y: number }[] {
  const { heights, cliffs, usedCliffs } = terrain;
  if (usedCliffs.size === 0) return [];
  const showsSide = (x: number, y: number, height: number, seenAt: Turn): boolean => {
    const back = opposite(seenAt);
    const right = heights.get(x + turnedX(back, 1, 0), y + turnedY(back, 1, 0));
    const left = heights.get(x + turnedX(back, 0, 1), y + turnedY(back, 0, 1));
    return Math.min(left, right) < height;
  };
  const bare: { x: number; y: number }[] = [];
  heights.forEach((x, y, height) => {
    if (height === 0 || cliffs.get(x, y) !== 0) return;
    if (showsSide(x, y, height, turn) && !showsSide(x, y, height, 0)) bare.push({ x, y });
  });
  return bare;
}
