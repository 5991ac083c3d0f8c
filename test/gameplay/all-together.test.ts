import { addEmitter, applyPatch, FogOfWar, groundHeight, Journal, levelCells } from 'dimetric/core';
import { lineOfSight, Motion, parseScene, Pathfinder, playOnce, raiseCells } from 'dimetric/core';
import { raiseCorner, Scene, serializeScene } from 'dimetric/core';
import type { Arrival, Emitter, Entity, Mover, Patch } from 'dimetric/core';
import { expect, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { seeded, type Random } from './random-world.js';

const SIDE = 10;
const FRAME = 1 / 30;
const SIGHT = 4;
const SWING = 0.4;
const SPARK_LIFE = 0.5;
const CELLS = Array.from(
  { length: SIDE * SIDE },
  (_, i) => [i % SIDE, Math.floor(i / SIDE)] as const,
);

const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

function newLevel(): Scene {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: SIDE - 1, maxY: SIDE - 1 }, { height: 2 });
  for (const [i, name] of ['idle', 'walk', 'up', 'down'].entries()) {
    scene.art.setImage(
      name,
      image(2, 2, () => [i, 0, 0, 255]),
    );
  }
  scene.art.setAnimation('swing', { frames: ['up', 'down'], duration: SWING / 2 });
  scene.add({ id: 'hero', position: [1.5, 1.5, 2], size: [0.5, 0.5, 2], image: 'idle' });
  scene.add({ id: 'foe', position: [8.5, 8.5, 2], size: [0.8, 0.8, 2], image: 'idle' });
  return scene;
}

/** What undo must bring back, read without the journal or a save. */
function landOf(scene: Scene) {
  const ground = CELLS.map(([x, y]) => scene.terrain.get(x, y));
  const crates = scene.entities.filter(({ walkable }) => walkable);
  return JSON.stringify([ground, crates.map(({ id, position, data }) => [id, position, data])]);
}

const fogOf = (fog: FogOfWar) => CELLS.map(([x, y]) => fog.at([x + 0.5, y + 0.5])[0]).join('');

/** One sitting: from opening a save to the next. */
class Game {
  readonly hero: Entity;
  readonly motion: Motion;
  readonly movers: Mover[];
  readonly paths: Pathfinder;
  readonly fog: FogOfWar;
  readonly sparks: Emitter;
  readonly journal: Journal;
  /** A second player's scene, which hears only of patches. */
  readonly mirror: Scene;
  /** The land and the fog after each commit, and where among them undo has got to. */
  private readonly history: string[];
  private at = 0;
  private bursts: { count: number; time: number }[] = [];
  /** Sparks that were in flight when an undo or a redo set the time. They may live on, or not. */
  private strays = 0;

  constructor(
    readonly scene: Scene,
    private readonly random: Random,
    private readonly label: string,
  ) {
    this.hero = scene.get('hero')!;
    this.motion = new Motion(scene);
    this.movers = ['hero', 'foe'].map((id) =>
      this.motion.addMover(scene.get(id)!, { images: { idle: 'idle', walk: 'walk' } }),
    );
    this.paths = new Pathfinder(scene);
    this.fog = new FogOfWar(scene, { hides: true });
    this.sparks = addEmitter(scene, { parent: this.hero, life: SPARK_LIFE, seed: 1 });
    this.mirror = parseScene(throughJson(serializeScene(scene)));
    this.journal = new Journal(scene);
    this.history = [this.state()];
  }

  state(): string {
    return landOf(this.scene) + fogOf(this.fog);
  }

  edit(): void {
    const { scene, random } = this;
    // Mostly right under somebody.
    const { x, y } = random.chance(0.6) ? random.of(this.movers).entity : this.somewhere();
    const cell = [Math.floor(x), Math.floor(y)] as const;
    const levels = random.of([-2, -1, 1, 2]);
    random.of([
      () => raiseCells(scene, cell, levels),
      () => raiseCorner(scene, [x, y], levels),
      () => levelCells(scene, cell, random.below(5)),
      () => {
        const position = [x, y, groundHeight(scene, [x, y])!] as const;
        scene.add({ position, size: [0.8, 0.8, 1], walkable: true, data: { gold: levels } });
      },
    ])();
    this.commit();
  }

  travel(way: 'undo' | 'redo'): void {
    this.commit();
    const to = this.at + (way === 'undo' ? -1 : 1);
    const patch = this.journal[way]();
    expect(patch !== null, this.label).toBe(to in this.history);
    if (patch === null) return;
    this.send(patch);
    for (const { count } of this.bursts.splice(0)) this.strays += count;
    expect(this.state(), this.label).toBe(this.history[(this.at = to)]);
  }

  async walk(): Promise<void> {
    const { random, paths } = this;
    const mover = random.of(this.movers);
    const options = { smooth: random.chance(0.5), exact: random.chance(0.5), nearest: true };
    const goal = this.somewhere();
    const path = paths.findPath(mover.entity, goal, options)!;
    const fresh = new Pathfinder(this.scene).findPath(mover.entity, goal, options)!;
    expect(path.cost, this.label).toBeCloseTo(fresh.cost, 9);
    const arrival: Promise<Arrival> = mover.follow(path);
    for (let time = 0; time < 30 && mover.following; time += FRAME) this.play(FRAME);
    mover.stop();
    expect(await arrival, this.label).toBe('arrived');
  }

  steer(): void {
    const { random } = this;
    const mover = random.of(this.movers);
    mover.steer(2 * random.next() - 1, 2 * random.next() - 1);
    if (random.chance(0.3)) mover.jump();
    this.play(0.3);
    mover.stop();
  }

  strike(): void {
    const { scene } = this;
    void playOnce(this.hero, 'swing');
    const count = 1 + this.random.below(20);
    this.sparks.burst(count);
    this.bursts.push({ count, time: scene.time });
    this.play(FRAME * this.random.below(6));
    expect(this.hero.image, this.label).toBe('swing');
  }

  look(): void {
    const { scene, fog, hero, label } = this;
    const before = fogOf(fog);
    fog.look([hero], { radius: SIGHT });
    for (const [i, [cellX, cellY]] of CELLS.entries()) {
      const [x, y] = [cellX + 0.5, cellY + 0.5];
      const distance = Math.hypot(x - hero.x, y - hero.y);
      const isSeen =
        distance <= SIGHT && lineOfSight(scene, hero, [x, y, groundHeight(scene, [x, y])! + 0.5]);
      if (isSeen) expect(fog.at([x, y]), label).toBe('visible');
      // The walls that bound the view are shown too, so the ring just beyond it may be.
      if (distance > SIGHT + 1.5)
        expect(fog.at([x, y]), label).toBe(before[i] === 'u' ? 'unseen' : 'seen');
    }
    this.commit();
  }

  play(seconds: number): void {
    const { scene, label } = this;
    for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
      scene.time += FRAME;
      this.motion.update(FRAME);
      for (const { entity } of this.movers) {
        const ground = groundHeight(scene, [entity.x, entity.y])!;
        if (entity.z < ground - 1e-6) expect.fail(`${label}: ${entity.id} is under the ground`);
      }
    }
    const alive = (slack: number): number =>
      this.bursts.reduce(
        (sum, { count, time }) => sum + (scene.time - time < SPARK_LIFE + slack ? count : 0),
        0,
      );
    const { count } = this.sparks;
    if (count < alive(-1e-6) || count > alive(1e-6) + this.strays)
      expect.fail(`${label}: ${count} sparks`);
  }

  /** When nothing is going on, everybody stands idle and no spark is left. */
  rest(): void {
    this.play(1.5);
    const looks = this.movers.map(({ grounded, entity }) => [grounded, entity.image]);
    expect([...looks, this.sparks.count], this.label).toEqual([[true, 'idle'], [true, 'idle'], 0]);
    this.bursts = [];
    this.strays = 0;
  }

  reopen(): Game {
    const { scene, label } = this;
    this.commit();
    const saved = throughJson(serializeScene(scene));
    expect(saved.entities, label).toHaveLength(
      2 + scene.entities.filter((one) => one.walkable).length,
    );
    const opened = parseScene(saved);
    expect(throughJson(serializeScene(opened)), label).toEqual(saved);
    const next = new Game(opened, this.random, label);
    expect(next.state(), label).toBe(this.state());
    return next;
  }

  private commit(): void {
    const patch = this.journal.commit();
    if (patch === null) return;
    this.send(patch);
    this.history.splice(++this.at, Infinity, this.state());
  }

  private send(patch: Patch): void {
    const { scene, mirror } = this;
    applyPatch(mirror, throughJson(patch));
    const view = (one: Scene) => [landOf(one), one.get('hero')!.position, one.get('foe')!.position];
    expect(view(mirror), this.label).toEqual(view(scene));
  }

  private somewhere() {
    const [x, y] = [0, 1].map(() => 0.5 + (SIDE - 1) * this.random.next());
    return { x, y };
  }
}

test('movers, land tools, undo, fog, sparks, animation and saves all keep their word together', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed);
    let game = new Game(newLevel(), random, `seed ${seed}`);
    const turns: (() => Promise<void> | void)[] = [
      () => game.edit(),
      () => game.edit(),
      () => game.travel('undo'),
      () => game.travel('undo'),
      () => game.travel('redo'),
      () => game.walk(),
      () => game.steer(),
      () => game.strike(),
      () => game.look(),
      () => game.rest(),
      () => void (game = game.reopen()),
    ];
    for (let turn = 0; turn < 50; turn++) await random.of(turns)();
    game.rest();
  }
});
