import type { Projection } from '../../math/projection.js';
import { markOf } from '../../geometry/pieces/entities/figure.js';
import type { Piece } from '../../geometry/surface/piece.js';

/**
 * The id of an entity, a line or a text, a tile by its layer and the cell where it is painted, or `null` for the background.
 * The terrain's layer is `terrain`, and an image layer has no cell.
 */
export type ThingId = string | { layer: string; cell: [number, number] | null } | null;

/** A short label for a thing, such as `hero` or `Walls (3, 4)`. */
export function describeThing(thing: ThingId): string {
  if (thing === null) return 'the background';
  if (typeof thing === 'string') return thing || 'an overlay';
  const layer = thing.layer || 'unnamed layer';
  return thing.cell ? `${layer} (${thing.cell.join(', ')})` : layer;
}

export function thingOf(piece: Piece | null, projection: Projection): ThingId {
  if (piece === null) return null;
  const { entity, layer, gridX, gridY } = piece;
  if (entity !== null) return (markOf(entity) ?? entity).id;
  if (layer?.type === 'image') return { layer: layer.name, cell: null };
  const { x, y } = projection.gridToCell({ x: gridX, y: gridY });
  return { layer: layer?.name ?? 'terrain', cell: [x, y] };
}
