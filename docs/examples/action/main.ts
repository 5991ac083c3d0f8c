import { addEmitter, addText, IsoView, Motion, Overlays, Pathfinder } from 'dimetric';
import type { Entity } from 'dimetric';
import { Fighter } from './fighter.js';
import { Goblins } from './goblins.js';
import { readKeys } from './keys.js';
import { scatterLoot } from './loot.js';
import { fallNight } from './night.js';
import { guardAgainstLedges } from './rescue.js';

const HERO = { name: 'hero', health: 24, speed: 3.5, reach: 1.4, color: '#50d050' };

const view = new IsoView(document.querySelector('canvas')!, {
  label: 'The village',
  zoom: 2,
  controls: { keyboard: false, drag: false },
});
const scene = await view.load('/assets/village.json');
scene.art.addAtlas('fighters.json');
scene.cutaway = { follow: 'hero', nearWalls: 0.75 };
for (const villager of ['guard', 'farmer', 'witch', 'baker']) scene.remove(villager);

// A path climbs as far as it drops, so that it never leads where there is no way back.
const paths = new Pathfinder(scene, { smooth: true, exact: true, nearest: true });
const motion = new Motion(scene);
const lift = scene.get('lift')!;
motion.addPlatform(lift, { stops: [lift.position, [lift.x, lift.y, 4.75]], wait: 2 });

const mover = motion.addMover(scene.get('hero')!.set({ silhouette: '#ffe066a0' }));
const hero = new Fighter(mover, HERO, landHeroBlow);
const goblins = new Goblins(scene, motion, paths, (goblin) => {
  if (goblin.health > 0 && goblin.reaches(hero.entity)) wound(hero, hero.entity.wear?.body ? 1 : 2);
});
const night = fallNight(scene, hero.entity);
const amidGoblins = () => ({ ignore: goblins.entities });
const rescue = guardAgainstLedges(mover, paths, amidGoblins);
const hints = new Map(night.lamps.map((lamp) => [lamp, addText(lamp, '!', { color: '#ffe066' })]));
const sparks = addEmitter(scene, {
  velocity: [0, 0, 4],
  spread: [3, 3, 6],
  gravity: 24,
  life: [0.2, 0.5],
  colors: ['#ffffff', '#ffc040', '#ff500000'],
});

const gather = scatterLoot(scene, hero.entity, ({ x, y, z }) => sparks.burst(60, [x, y, z + 1]));

function wound(fighter: Fighter, damage: number): void {
  const { x, y, z } = fighter.entity;
  fighter.hurt(damage);
  sparks.burst(30, [x, y, z + 1.25]);
}

function landHeroBlow(): void {
  const damage = hero.entity.wear?.weapon === 'sword' ? 2 : 1;
  for (const goblin of goblins.all) if (hero.reaches(goblin.entity)) wound(goblin, damage);
  for (const lamp of night.unlit) {
    if (!hero.reaches(lamp)) continue;
    night.kindle(lamp);
    hints.get(lamp)!.remove();
    sparks.burst(120, [lamp.x, lamp.y, lamp.z + 2.75]);
    hero.hurt(-8);
    goblins.summon(2 + 2 * (night.lamps.length - night.unlit.size));
  }
}

const targets = (): Entity[] => [...goblins.entities, ...night.unlit];
const strike = () => hero.strike(targets().find((target) => hero.reaches(target)));
const isOver = () => hero.health === 0 || (night.unlit.size === 0 && goblins.count === 0);

/** What was clicked, and is struck as soon as the hero gets there. */
let quarry: Entity | null = null;
readKeys({
  steer(x, y) {
    if (x !== 0 || y !== 0) quarry = null;
    if (hero.health > 0) mover.steer(x, y);
  },
  jump: () => mover.jump(),
  strike,
});

// A click on anything but a target goes through, to the first floor that is drawn there.
view.pickOptions = { only: 'floors' };
const route = new Overlays(view).route([], { color: '#ffffff60' });
view.on('click', ({ hit, viewport }) => {
  const isTarget = ({ entity }: { entity: Entity | null }) =>
    !!entity && targets().includes(entity);
  quarry = view.pick(viewport, { only: 'entities', filter: isTarget })?.entity ?? null;
  const goal = quarry ? { beside: quarry } : hit;
  const path = goal && hero.health > 0 && paths.findPath(hero.entity, goal, amidGoblins());
  if (!path) return;
  route.set(path.cells);
  void mover.follow(path).then(() => mover.following || route.set([]));
});

const status = document.querySelector('[role=status]')!;
const again = document.querySelector('button')!;
again.addEventListener('click', () => location.reload());

function report(): void {
  const lit = night.lamps.length - night.unlit.size;
  let words = `Lamps lit: ${lit} of ${night.lamps.length}. Goblins: ${goblins.count}.`;
  if (isOver()) words = hero.health > 0 ? 'Dawn breaks. The village is safe.' : 'The goblins win.';
  if (words === status.textContent) return;
  status.textContent = words;
  again.hidden = !isOver();
  if (isOver() && hero.health > 0) night.dawn();
}

await view.world.ready();
view.rig.follow(hero.entity, { lag: 0.15 });
view.on('frame', ({ delta }) => {
  const { x, y } = hero.entity;
  motion.update(delta);
  rescue();
  gather();
  // A swipe looks around, and his next step brings the camera back.
  const hasMoved = x !== hero.entity.x || y !== hero.entity.y;
  if (hasMoved && !view.rig.following) view.rig.follow(hero.entity, { lag: 0.15 });
  if (quarry && hero.reaches(quarry) && !hero.isStriking) {
    mover.stop();
    hero.strike(quarry);
    quarry = null;
  }
  hero.update(delta);
  goblins.update(delta, hero);
  night.update(goblins.entities);
  report();
});

// To try things in the browser's console.
Object.assign(window, { view, mover, hero, goblins });
