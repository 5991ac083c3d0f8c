import { IsoView, Motion, Overlays, Pathfinder } from 'dimetric';
import { readKeys } from './keys.js';
import { revealInn } from './inn.js';

const view = new IsoView(document.querySelector('canvas')!, {
  label: 'The village',
  zoom: 2,
  controls: { keyboard: false, drag: false },
});
const scene = await view.load('/assets/village.json');
const paths = new Pathfinder(scene);
const motion = new Motion(scene);

const hero = scene.get('hero')!;
const mover = motion.addMover(hero, {
  speed: 3.5,
  images: { idle: 'hero-idle-{facing}', walk: 'hero-walk-{facing}' },
});
hero.silhouette = '#ffe066a0';
view.rig.follow(hero, { lag: 0.15 });

motion.addPlatform(scene.get('lift')!, {
  stops: [
    [14.5, 10.5, 1],
    [14.5, 10.5, 4.75],
  ],
  wait: 2,
});

readKeys({ steer: (x, y) => mover.steer(x, y), jump: () => mover.jump() });

// A click goes through walls, trees and people, to the first floor that is drawn there.
view.pickOptions = { only: 'floors' };
const overlays = new Overlays(view);
const route = overlays.route([], { color: '#ffffffc0' });
view.on('click', async ({ hit }) => {
  const path = hit && paths.findPath(hero, hit, { maxDrop: 2 });
  if (!path) return;
  route.set(path.cells);
  await mover.follow(path);
  if (!mover.following) route.set([]);
});

view.on('frame', ({ delta }) => {
  motion.update(delta);
  revealInn(scene, hero);
});

// To try things in the browser's console.
Object.assign(window, { view, mover });
