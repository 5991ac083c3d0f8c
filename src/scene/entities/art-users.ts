import type { ArtRef } from '../art/art-ref.js';

export interface ArtUser {
  /** Its place among the users of `usedArt`. */
  placeAmongUsers: number;
  usedArt: ArtRef | null;
}

/** Who shows each art, so that a change of art touches nobody else. */
export class ArtUsers<T extends ArtUser> {
  readonly byArt = new Map<ArtRef, T[]>();

  file(user: T, art: ArtRef | null): void {
    if (art === user.usedArt) return;
    // First, so that an outfit which both have is not given back in between.
    art?.hold(1);
    if (user.usedArt !== null) {
      const before = this.byArt.get(user.usedArt) as T[];
      const last = before.pop() as T;
      if (last !== user) before[(last.placeAmongUsers = user.placeAmongUsers)] = last;
      if (before.length === 0) this.byArt.delete(user.usedArt);
      user.usedArt.hold(-1);
    }
    user.usedArt = art;
    if (art === null) return;
    let after = this.byArt.get(art);
    if (after === undefined) this.byArt.set(art, (after = []));
    user.placeAmongUsers = after.push(user) - 1;
  }
}
