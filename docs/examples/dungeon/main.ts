import { addLight, FogOfWar, IsoView, Motion, Pathfinder } from 'dimetric';
import { readKeys } from '../action/keys.js';

const view = new IsoView(document.querySelector('canvas')!, {
  label: 'A dungeon',
  zoom: 2,
  controls: { keyboard: false, drag: false },
});
// The file holds the ambient light, the braziers and the crystals.
const scene = await view.load('/assets/dungeon.json');
const hero = scene.get('hero')!.set({ silhouette: '#ffe066a0' });
const roomLights = [...scene.lights.values()];
view.rig.follow(hero, { lag: 0.15 });

addLight(scene, {
  id: 'torch',
  parent: hero,
  position: [hero.x, hero.y, 1.8],
  color: '#ffb060',
  radius: 8,
  intensity: 2,
  shadows: true,
});

// Goblins show only while the hero sees their cell.
const fog = new FogOfWar(scene, { hides: true });
let lookedFrom = '';
function look(): void {
  const cell = `${Math.floor(hero.x)},${Math.floor(hero.y)}`;
  if (cell === lookedFrom) return;
  lookedFrom = cell;
  // Only walls stop sight. A pillar or a brazier would leave a black cell in a lit room.
  fog.look([[hero.x, hero.y, 1.8]], { radius: 9, filter: () => false });
  // Fog does not stop light, which would give away a room that he has yet to find.
  for (const light of roomLights) light.visible = fog.at(light.position) !== 'unseen';
}
look();

const paths = new Pathfinder(scene);
const motion = new Motion(scene);
const mover = motion.addMover(hero, {
  speed: 3,
  images: { idle: 'hero-idle-{facing}', walk: 'hero-walk-{facing}' },
});
readKeys({ steer: (x, y) => mover.steer(x, y), jump() {}, strike() {} });
view.pickOptions = { only: 'floors' };
view.on('click', ({ hit }) => {
  const path = hit && paths.findPath(hero, hit);
  if (path) void mover.follow(path);
});

view.on('frame', ({ delta }) => {
  motion.update(delta);
  look();
});

// To try things in the browser's console.
Object.assign(window, { view, mover });
