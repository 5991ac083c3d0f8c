import { headingOf } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';

/** Whether two loose cards with one art give the same record, now and later, but for their colours. */
export function looksAlike(one: Entity, other: Entity, turn: number): boolean {
  const a = one.settings;
  const b = other.settings;
  if (one.overlay !== other.overlay || one.ownLayer !== other.ownLayer) return false;
  if (a.blend !== b.blend || a.lit !== b.lit || a.onTop !== b.onTop) return false;
  if (a.flipX !== b.flipX || a.flipY !== b.flipY || headingOf(a) !== headingOf(b)) return false;
  if (a.rotation !== b.rotation || !isSame(a.scale, b.scale) || !isSame(a.anchor, b.anchor))
    return false;
  if (!isAnimated(one, turn)) return true;
  if (a.animationSpeed !== b.animationSpeed || a.animationPaused !== b.animationPaused)
    return false;
  const isInStep = one.imageSince === other.imageSince && one.imageFrom === other.imageFrom;
  return isInStep && a.animationOnce === b.animationOnce;
}

/** A small whole number, which is the same for those that look alike. */
export function hashOfLook(entity: Entity, turn: number): number {
  const { scale, anchor, rotation } = entity.settings;
  let hash = stir(stir(0, rotation), typeof scale === 'number' ? scale : scale[0] + 7 * scale[1]);
  if (anchor !== null && anchor !== 'footprint') hash = stir(stir(hash, anchor[0]), anchor[1]);
  if (isAnimated(entity, turn)) hash = stir(stir(hash, entity.imageSince), entity.imageFrom);
  return hash >>> 2;
}

function stir(hash: number, value: number): number {
  return Math.imul(hash ^ (value * 2 ** 20), 0x9e3779b1);
}

function isAnimated({ art, settings }: Entity, turn: number): boolean {
  return art !== null && art.view(turn + headingOf(settings)).animated;
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || (Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1]);
}
