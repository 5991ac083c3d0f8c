import type { Edges } from '../math/shapes.js';
import { EntityList } from '../entities/entity-list.js';
import type { Entity } from '../entities/entity.js';
import type { Scene } from '../scene/scene.js';
import { isInLayerBand, visitEntity } from './entity-pieces.js';
import { visitLayer } from './layer-pieces.js';
import type { PieceVisitor } from '../surface/piece.js';
import { visitTerrain } from './terrain-pieces.js';

// A picture is four passes, each given here in tie order: ground, actors, cover, and things on top.
// None allocates, and none may be called from within a visitor.

const found = new EntityList();

/** The flat terrain and the ground layers, to be blended in this order. */
export function visitGround(scene: Scene, area: Edges, visit: PieceVisitor): void {
  visitTerrain(scene, 'ground', area, visit);
  visitLayers(scene, 'ground', area, visit);
}

/** Everything with depth. Where surfaces coincide, the later piece wins. */
export function visitActors(scene: Scene, area: Edges, visit: PieceVisitor): void {
  visitTerrain(scene, 'actor', area, visit);
  const { items, count } = scene.index.search(area, found).sortByTie();
  let i = 0;
  for (; i < count && precedesTiles(items[i]); i++) {
    if (isActor(items[i])) visitTimed(items[i], area, visit);
  }
  visitLayers(scene, 'actor', area, visit);
  for (; i < count; i++) if (isActor(items[i])) visitTimed(items[i], area, visit);
}

/** The cover layers, to be blended in this order over the actors. */
export function visitCover(scene: Scene, area: Edges, visit: PieceVisitor): void {
  visitLayers(scene, 'cover', area, visit);
}

/** The entities that are drawn on top, to be blended in this order over all else. */
export function visitOnTop(scene: Scene, area: Edges, visit: PieceVisitor): void {
  const { items, count } = scene.index.search(area, found).sortByTie();
  for (let i = 0; i < count; i++) if (items[i].settings.onTop) visitTimed(items[i], area, visit);
}

export function visitLayers(scene: Scene, band: string, area: Edges, visit: PieceVisitor): void {
  const { layers } = scene;
  for (let i = 0; i < layers.length; i++) {
    if (layers[i].settings.band === band) visitLayer(layers[i], area, visit);
  }
}

function visitTimed(entity: Entity, area: Edges, visit: PieceVisitor): void {
  const { changes } = entity.scene;
  const expires = visitEntity(entity, area, visit);
  if (expires < changes.nextFrame) changes.nextFrame = expires;
}

export function isActor(entity: Entity): boolean {
  return !entity.settings.onTop && !isInLayerBand(entity);
}

/** Tiles tie as if they had layer 0 and zBias 0, and were added before every entity. */
export function precedesTiles({ settings }: Entity): boolean {
  return settings.layer < 0 || (settings.layer === 0 && settings.zBias < 0);
}
