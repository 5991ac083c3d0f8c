import { clearEdges, emptyBox, emptyEdges, include } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import { hasAutoHeight, heightOfArt, placeOnFeet } from './entity-art.js';
import { Placement } from '../art/placement.js';
import type { EntityBody } from './shape.js';

/** How far an entity reaches from its feet: in screen pixels, and in levels. */
export interface EntityReach extends Edges {
  below: number;
  above: number;
}

const box = emptyBox();
const part = emptyBox();
const edges = emptyEdges();
const placement = new Placement();

/** Measures its boxes and every frame of its art, for every turn, with a pixel to spare for rounding. */
export function measureEntity(entity: EntityBody, reach: EntityReach): EntityReach {
  const { projection } = entity.scene;
  clearEdges(reach);
  reach.below = reach.above = 0;
  entity.getBox(box);
  let artHeight = 0;
  const steps = entity.art?.steps;
  for (let i = 0; steps !== undefined && i < steps.length; i++) {
    const { frame } = steps[i];
    if (frame === null) continue;
    placeOnFeet(entity, frame, box, placement);
    // One more texel all round, for an outline.
    const margin = frame.overhang + 1;
    placement.include(reach, -margin, -margin, frame.width + 2 * margin, frame.height + 2 * margin);
    artHeight = Math.max(artHeight, heightOfArt(frame, placement, projection.unitZ));
  }
  if (box.z1 === box.z0 && reach.left < reach.right) {
    // Flat art turns within the ground.
    const aspect = projection.halfWidth / projection.halfHeight;
    reach.right = Math.max(-reach.left, reach.right, -reach.top * aspect, reach.bottom * aspect);
    reach.bottom = reach.right / aspect;
    reach.top = -reach.bottom;
  }
  for (let i = 0; i < entity.partCount; i++) {
    entity.getPartBox(i, part);
    part.x0 -= entity.feetX;
    part.x1 -= entity.feetX;
    part.y0 -= entity.feetY;
    part.y1 -= entity.feetY;
    part.z0 -= entity.feetZ;
    part.z1 -= entity.feetZ;
    if (hasAutoHeight(entity)) part.z1 = Math.max(part.z1, artHeight);
    // A box about the feet has one outline in every turn.
    for (let turns = entity.shape.parts || entity.shape.offset ? 4 : 1; turns > 0; turns--) {
      include(reach, projection.silhouette(turnFootprint(1, part), edges));
    }
    reach.below = Math.min(reach.below, part.z0);
    reach.above = Math.max(reach.above, part.z1);
  }
  const { offset } = entity.shape;
  if (offset !== undefined && !entity.art?.turns) {
    // Art with one view follows its box round the feet.
    const cells = 2 * (Math.abs(offset[0]) + Math.abs(offset[1]));
    reach.left -= cells * projection.halfWidth;
    reach.right += cells * projection.halfWidth;
    reach.top -= cells * projection.halfHeight;
    reach.bottom += cells * projection.halfHeight;
  }
  // Odd turns may mirror it.
  reach.right = Math.max(-reach.left, reach.right) + 1;
  reach.left = -reach.right;
  reach.top--;
  reach.bottom++;
  return reach;
}
