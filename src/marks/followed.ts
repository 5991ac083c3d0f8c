import type { Entity } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';

interface Watch<Follower> {
  id: string;
  entity: Entity | undefined;
  revision: number;
  isShown: boolean;
  /** All else about it that a mark depends on. */
  shape: string;
  followers: Set<Follower>;
}

/** The entities that marks follow or lie on, by id: so one that is removed and added again is still followed. */
export class Followed<Follower> {
  private readonly watches = new Map<string, Watch<Follower>>();
  private readonly ids = new Map<Follower, readonly string[]>();

  constructor(private readonly scene: Scene) {}

  /** Replaces the ids of a follower, which is up to date with them. */
  set(follower: Follower, ids: readonly string[]): void {
    const { watches } = this;
    for (const id of this.ids.get(follower) ?? []) {
      const followers = watches.get(id)?.followers;
      if (followers?.delete(follower) && followers.size === 0) watches.delete(id);
    }
    if (ids.length === 0) this.ids.delete(follower);
    else this.ids.set(follower, ids);
    for (const id of ids) {
      if (!watches.has(id)) watches.set(id, { id, ...this.look(id), followers: new Set() });
      watches.get(id)!.followers.add(follower);
    }
  }

  /** Tells of each follower of an entity that has come, gone, moved or changed its box. */
  findChanged(onChange: (follower: Follower) => void): void {
    for (const watch of this.watches.values()) {
      const { id, entity, isShown, shape } = watch;
      const isStill = entity
        ? entity.slot >= 0 && entity.revision === watch.revision && entity.shown === isShown
        : this.scene.get(id) === undefined;
      if (isStill) continue;
      Object.assign(watch, this.look(id));
      if (watch.entity !== entity || watch.isShown !== isShown || watch.shape !== shape)
        watch.followers.forEach(onChange);
    }
  }

  private look(id: string): Omit<Watch<Follower>, 'id' | 'followers'> {
    const entity = this.scene.get(id);
    const shape = JSON.stringify([entity?.position, entity?.getBox(), entity?.walkable]);
    return { entity, revision: entity?.revision ?? 0, isShown: entity?.shown ?? false, shape };
  }
}
