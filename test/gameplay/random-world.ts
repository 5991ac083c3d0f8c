import { Scene, type Entity, type RampDirection } from 'dimetric/core';

export type Random = ReturnType<typeof seeded>;

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (count: number) => Math.floor(next() * count);
  return {
    next,
    below,
    chance: (share: number) => next() < share,
    of: <const T>(choices: readonly T[]): T => choices[below(choices.length)],
  };
}

export interface Ground {
  height: number | null;
  ramp: RampDirection | null;
  rise: number;
  blocked: boolean;
  cost: number;
}

/** A box on whole cells: a deck if it is walkable, and otherwise an obstacle. */
export interface Slab {
  x: number;
  y: number;
  width: number;
  length: number;
  bottom: number;
  top: number;
  walkable: boolean;
  entity: Entity;
}

/** A random scene, and the same world as plain data for a plain search to read. */
export class RandomWorld {
  readonly scene = new Scene();
  readonly ground = new Map<string, Ground>();
  readonly slabs: Slab[] = [];
  /** It lies across the origin, where four pages of the graph meet. */
  readonly min = -5;
  readonly side = 10;
  private readonly roughness: number;

  constructor(readonly random: Random) {
    this.roughness = random.of([0.1, 0.3, 0.7]);
    for (const [x, y] of this.cells()) this.changeGround(x, y);
    for (let count = random.below(9); count > 0; count--) this.addSlab();
  }

  cells(): [number, number][] {
    const { min, side } = this;
    return Array.from({ length: side * side }, (_, i) => [
      min + (i % side),
      min + Math.floor(i / side),
    ]);
  }

  edit(): void {
    const { random, slabs, scene } = this;
    const slab = random.of(slabs);
    const kind = random.below(slab ? 5 : 2);
    if (kind === 0) this.changeGround(...random.of(this.cells()));
    else if (kind === 1) this.addSlab();
    else if (kind === 2) scene.remove(slabs.splice(slabs.indexOf(slab), 1)[0].entity);
    else if (kind === 3) slab.entity.walkable = slab.walkable = !slab.walkable;
    else {
      [slab.x, slab.y] = random.of(this.cells());
      slab.entity.moveTo(slab.x + slab.width / 2, slab.y + slab.length / 2);
    }
  }

  private changeGround(x: number, y: number): void {
    const { random, roughness } = this;
    const rare = (share: number) => random.chance(share * roughness);
    const ground: Ground = {
      height: rare(0.1) ? null : rare(1) ? random.of([0, 0.5, 1, 1, 2, 3]) : 0,
      ramp: rare(0.3) ? random.of(['+x', '-x', '+y', '-y']) : null,
      rise: random.of([1, 1, 2]),
      blocked: rare(0.15),
      cost: rare(0.5) ? random.of([0.25, 2, 5]) : 1,
    };
    this.ground.set(`${x},${y}`, ground);
    this.scene.terrain.set(x, y, ground);
  }

  private addSlab(): void {
    const { random } = this;
    const [x, y] = random.of(this.cells());
    const walkable = random.chance(0.7);
    const [width, length] = [0, 1].map(() => 1 + random.below(walkable ? 5 : 2));
    const bottom = random.of(walkable ? [0, 0.75, 1.75, 1.75, 2.75] : [0, 0, 1, 2]);
    const top = bottom + random.of(walkable ? [0.25, 0.25, 1.25] : [1, 2]);
    const entity = this.scene.add({
      position: [x + width / 2, y + length / 2, bottom],
      size: [width, length, top - bottom],
      solid: true,
      walkable,
    });
    this.slabs.push({ x, y, width, length, bottom, top, walkable, entity });
  }
}
