import { FIGURES } from '../geometry/pieces/entities/figure.js';
import type { Figure } from '../geometry/pieces/entities/figure.js';
import type { Visit } from '../geometry/pieces/visit.js';
import { LIMITS } from '../math/checks.js';
import type { Box } from '../math/shapes.js';
import type { Entity, EntityPatch } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';

/** Gives a few pieces of a mark. */
export interface Part {
  /** At every turn, they lie within the screen bounds of this. */
  readonly box: Box;
  visit(visit: Visit, carrier: Entity): void;
}

/** Parts that have one place in the tie order. */
export interface Load extends Pick<Figure, 'line' | 'text'> {
  parts: readonly Part[];
  /** What picks meet in their place. */
  picked: readonly Part[];
  settings: Pick<EntityPatch, 'layer' | 'zBias' | 'onTop' | 'lit' | 'pickable'>;
}

/** The `layer` of carriers lies about this, so that a mark wins every tie with its floor. */
export const MARK_LAYER = 1e8;
/** Few enough that a pick looks at little, and an entity may have their pieces. */
const PARTS_EACH = 64;

/** The entities that hold one mark's parts in the scene's index. */
export class Carriers {
  private readonly entities: Entity[] = [];

  constructor(private readonly scene: Scene) {}

  /** Replaces all that they hold. */
  carry(loads: readonly Load[]): void {
    const { scene, entities } = this;
    let count = 0;
    for (const { parts, picked, settings, line, text } of loads) {
      for (let first = 0; first < Math.max(parts.length, picked.length); first += PARTS_EACH) {
        const [drawn, met] = [parts, picked].map((all) => all.slice(first, first + PARTS_EACH));
        const patch = { ...settings, ...placeOf([...drawn, ...met]), castShadow: false };
        const carrier = (entities[count] = entities[count]?.set(patch) ?? scene.addOverlay(patch));
        const visit = (visit: Visit): void => {
          const own = visit.isForPicks ? met : drawn;
          for (let i = 0; i < own.length; i++) own[i].visit(visit, carrier);
        };
        FIGURES.set(carrier, { line, text, visit });
        count++;
      }
    }
    for (const entity of entities.splice(count)) scene.remove(entity);
  }
}

/** The box round some parts, as far as an entity may have one. */
function placeOf(parts: readonly Part[]): EntityPatch {
  const boxes = parts.map(({ box }) => box);
  const span = (low: keyof Box, high: keyof Box, limit: number): number[] => {
    const least = Math.max(Math.min(...boxes.map((box) => box[low]), limit), -limit);
    const most = Math.min(Math.max(...boxes.map((box) => box[high]), least), limit);
    return [least, Math.min(most - least, limit)];
  };
  const [x, width] = span('x0', 'x1', LIMITS.coordinate);
  const [y, length] = span('y0', 'y1', LIMITS.coordinate);
  const [z, height] = span('z0', 'z1', LIMITS.height);
  return { position: [x + width / 2, y + length / 2, z], size: [width, length, height] };
}
