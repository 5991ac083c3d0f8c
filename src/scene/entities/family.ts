import { checkInteger, FieldError, LIMITS, show } from '../../math/checks.js';
import { checkPosition } from '../fields/kinds.js';

/** What the checks of a family know of an entity. */
interface Relative<T> {
  readonly id: string;
  /** Negative once it is removed. */
  readonly slot: number;
  readonly scene: { get(id: string): T | undefined };
  readonly parent: T | null;
  readonly children: readonly T[];
  readonly feetX: number;
  readonly feetY: number;
  readonly feetZ: number;
}

const { coordinate: MAX_XY, height: MAX_Z } = LIMITS;

/** False for NaN too. */
export function isWithinLimits(x: number, y: number, z: number): boolean {
  return Math.abs(x) <= MAX_XY && Math.abs(y) <= MAX_XY && Math.abs(z) <= MAX_Z;
}

/** Checks the feet of so many entities, which are given as an array for each axis. */
export function checkPositions(
  count: number,
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  z?: ArrayLike<number>,
): void {
  checkInteger('y.length', y?.length, count, count);
  if (z !== undefined) checkInteger('z.length', z?.length, count, count);
  for (let i = 0; i < count; i++) {
    const level = z === undefined ? 0 : z[i];
    const areNumbers =
      typeof x[i] === 'number' && typeof y[i] === 'number' && typeof level === 'number';
    if (!areNumbers || !isWithinLimits(x[i], y[i], level)) {
      checkPosition(`entities[${i}].position`, [x[i], y[i], level ?? NaN]);
    }
  }
}

/** The entity that `child` may take as its parent. */
export function checkParent<T extends Relative<T>>(child: T, wanted: T | string | null): T | null {
  if (wanted === null) return null;
  const parent = typeof wanted === 'string' ? child.scene.get(wanted) : wanted;
  if (parent?.scene !== child.scene || parent.slot < 0) {
    throw new FieldError('parent', `the scene has no entity ${show(parent?.id ?? wanted)}`);
  }
  let depth = generationsOf(child);
  for (let above: T | null = parent; above !== null; above = above.parent) {
    if (above === child) throw new FieldError('parent', `${show(child.id)} would contain itself`);
    if (++depth > LIMITS.nesting) {
      throw new FieldError('parent', `more than ${LIMITS.nesting} levels of parents`);
    }
  }
  return parent;
}

function generationsOf<T extends Relative<T>>({ children }: T): number {
  return children.reduce((most, child) => Math.max(most, generationsOf(child) + 1), 0);
}

/** To be called before anything moves, so that a refusal leaves the family together. */
export function checkChildrenFit<T extends Relative<T>>(
  { children }: Relative<T>,
  dx: number,
  dy: number,
  dz: number,
): void {
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (!isWithinLimits(child.feetX + dx, child.feetY + dy, child.feetZ + dz)) {
      throw new FieldError('position', `its child ${show(child.id)} would pass the scene's limits`);
    }
    if (child.children.length > 0) checkChildrenFit(child, dx, dy, dz);
  }
}
