import type { Entity } from './entity.js';

/** What is needed of a light. */
interface Light {
  readonly id: string;
  restore(): void;
}

/** What was removed along with an entity and is in no save, so that no patch could bring it back. */
export interface Belongings {
  children: Set<Entity>;
  lights: Set<Light>;
}

const belongings = new WeakMap<Entity, Belongings>();
const owners = new WeakMap<Entity | Light, Entity>();
const returnListeners = new WeakMap<Entity, () => void>();

export function keepBelongings(owner: Entity, children: Entity[], lights: Light[]): void {
  if (children.length + lights.length === 0) return;
  belongings.set(owner, { children: new Set(children), lights: new Set(lights) });
  for (const thing of [...children, ...lights]) owners.set(thing, owner);
}

/** What the program has removed for itself does not come back with its parent. */
export function disown(thing: Entity | Light): void {
  const owner = owners.get(thing);
  const kept = owner && belongings.get(owner);
  kept?.children.delete(thing as Entity);
  kept?.lights.delete(thing as Light);
  owners.delete(thing);
}

export function takeBelongings(owner: Entity): Belongings {
  const taken = belongings.get(owner) ?? { children: new Set(), lights: new Set() };
  belongings.delete(owner);
  return taken;
}

/** The listener is called each time that the entity is back in its scene, with all its siblings. */
export function onReturn(entity: Entity, listener: () => void): void {
  returnListeners.set(entity, listener);
}

export function announceReturn(entity: Entity): void {
  returnListeners.get(entity)?.();
}
