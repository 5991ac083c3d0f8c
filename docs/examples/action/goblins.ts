import type { Entity, Motion, Pathfinder, Scene } from 'dimetric';
import { Fighter } from './fighter.js';

const GOBLIN = { name: 'goblin', health: 3, speed: 2, reach: 0.9, color: '#e04848' };
/** They take these in turn, where the mask `goblin.skin` is white. With `null` they stay green. */
const SKINS = [null, '#ff6048', '#60a8ff', '#ffd840', '#d070ff'];
/** Stretches of the beach, where they land in turn. */
const BEACHES = [
  [15.5, 27.5, 0],
  [26.5, 18.5, 0],
] as const;
/** Seconds between two looks for the way to the hero. */
const THINK = 0.4;

/** The goblins on the island, and those that have yet to land. */
export class Goblins {
  all: Fighter[] = [];
  private waiting = 0;
  private landed = 0;
  private sinceThought = 0;

  constructor(
    private readonly scene: Scene,
    private readonly motion: Motion,
    private readonly paths: Pathfinder,
    private readonly onBlow: (goblin: Fighter) => void,
  ) {}

  get count(): number {
    return this.all.length + this.waiting;
  }

  get entities(): Entity[] {
    return this.all.map(({ entity }) => entity);
  }

  summon(count: number): void {
    this.waiting += count;
  }

  update(seconds: number, hero: Fighter): void {
    for (const goblin of this.all) {
      goblin.update(seconds);
      if (goblin.isGone) this.scene.remove(goblin.entity);
    }
    this.all = this.all.filter((goblin) => !goblin.isGone);
    this.sinceThought += seconds;
    if (this.sinceThought < THINK) return;
    this.sinceThought = 0;
    BEACHES.forEach((beach) => this.land(beach));
    if (hero.health > 0) this.chase(hero.entity);
  }

  private land([x, y, z]: (typeof BEACHES)[number]): void {
    const there = this.scene.entitiesIn({ x0: x - 0.3, y0: y - 0.3, x1: x + 0.3, y1: y + 0.3 });
    if (this.waiting === 0 || there.some(({ solid }) => solid)) return;
    this.waiting--;
    const id = `goblin-${++this.landed}`;
    const entity = this.scene.add({ id, position: [x, y, z], size: [0.5, 0.5, 2.25], solid: true });
    entity.recolor = { skin: SKINS[this.landed % SKINS.length] };
    // With a silhouette it shows through walls.
    entity.set({ lit: false, castShadow: false, tint: '#d8d0e0', silhouette: '#e04848a0' });
    this.all.push(new Fighter(this.motion.addMover(entity, { avoid: true }), GOBLIN, this.onBlow));
  }

  private chase(hero: Entity): void {
    const ready = this.all.filter((goblin) => goblin.health > 0 && !goblin.isStriking);
    for (const goblin of ready.filter((one) => one.reaches(hero))) {
      goblin.mover.stop();
      goblin.strike(hero);
    }
    // They all share one search.
    const chasers = ready.filter((goblin) => !goblin.isStriking);
    const starts = chasers.map(({ entity }) => entity);
    const paths = this.paths.findPaths(starts, hero, { ignore: [hero, ...this.entities] });
    paths.forEach((path, i) => path && void chasers[i].mover.follow(path));
  }
}
