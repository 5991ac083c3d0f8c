import type { Entity } from '../../../scene/entities/entity.js';
import type { Line } from '../../../scene/marks/line.js';
import type { SceneText } from '../../../scene/marks/text.js';
import type { Visit } from '../visit.js';

/**
 * Some pieces of a line, a text or an overlay. An unlisted entity, their carrier, stands for them in the
 * scene's index and in the tie order. Its box only holds them, and is not drawn.
 */
export interface Figure {
  readonly line: Line | null;
  readonly text: SceneText | null;
  visit(visit: Visit, carrier: Entity): void;
}

/** By carrier. */
export const FIGURES = new WeakMap<Entity, Figure>();

export function figureOf(entity: Entity | null): Figure | undefined {
  return entity?.overlay ? FIGURES.get(entity) : undefined;
}

/** The line or the text that an entity carries. */
export function markOf(entity: Entity | null): Line | SceneText | null {
  const figure = figureOf(entity);
  return figure?.line ?? figure?.text ?? null;
}
