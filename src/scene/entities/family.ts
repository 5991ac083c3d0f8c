import { FieldError, LIMITS, show } from '../../math/checks.js';
import type { Entity } from './entity.js';

const { coordinate: MAX_XY, height: MAX_Z } = LIMITS;

/** False for NaN too. */
export function isWithinLimits(x: number, y: number, z: number): boolean {
  return Math.abs(x) <= MAX_XY && Math.abs(y) <= MAX_XY && Math.abs(z) <= MAX_Z;
}

/** The entity that `child` may take as its parent. */
export function checkParent(child: Entity, wanted: Entity | string | null): Entity | null {
  if (wanted === null) return null;
  const parent = typeof wanted === 'string' ? child.scene.get(wanted) : wanted;
  if (parent?.scene !== child.scene || parent.slot < 0) {
    throw new FieldError('parent', `the scene has no entity ${show(parent?.id ?? wanted)}`);
  }
  let depth = generationsOf(child);
  for (let above: Entity | null = parent; above !== null; above = above.parent) {
    if (above === child) throw new FieldError('parent', `${show(child.id)} would contain itself`);
    if (++depth > LIMITS.nesting) {
      throw new FieldError('parent', `more than ${LIMITS.nesting} levels of parents`);
    }
  }
  return parent;
}

function generationsOf({ children }: Entity): number {
  return children.reduce((most, child) => Math.max(most, generationsOf(child) + 1), 0);
}

/** To be called before anything moves, so that a refusal leaves the family together. */
export function checkChildrenFit({ children }: Entity, dx: number, dy: number, dz: number): void {
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (!isWithinLimits(child.feetX + dx, child.feetY + dy, child.feetZ + dz)) {
      throw new FieldError('position', `its child ${show(child.id)} would pass the scene's limits`);
    }
    checkChildrenFit(child, dx, dy, dz);
  }
}
