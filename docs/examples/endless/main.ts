import { fetchFiles, IsoView, Journal, loadArt, Minimap, Motion, Pathfinder } from 'dimetric';
import { streamChunks } from 'dimetric';
import { readKeys } from '../action/keys.js';
import { generate, levelAt, newLand } from './land.js';

const scene = newLand();
await loadArt(scene, fetchFiles());
// He is transient, so that his steps are no edits.
const hero = scene.add({
  id: 'hero',
  image: 'hero-idle-s',
  position: [0.5, 0.5, levelAt(0, 0)],
  silhouette: '#ffe066a0',
  transient: true,
});
const view = new IsoView(document.querySelector('canvas')!, {
  scene,
  label: 'An endless land',
  zoom: 1,
  minZoom: 0.5,
  center: hero.position,
  controls: { keyboard: false, drag: false },
});
view.rig.follow(hero, { lag: 0.15 });

const stream = streamChunks(scene, { size: 32, around: [view, hero], load: generate });
await stream.ready();
new Minimap(document.querySelector('#minimap')!, view);

const paths = new Pathfinder(scene);
const motion = new Motion(scene);
const mover = motion.addMover(hero, {
  speed: 6,
  images: { idle: 'hero-idle-{facing}', walk: 'hero-walk-{facing}' },
});
readKeys({ steer: (x, y) => mover.steer(x, y), jump() {}, strike() {} });

const journal = new Journal(scene);
view.on('click', ({ hit }) => {
  if (hit?.entity?.data === 'tree') {
    scene.remove(hit.entity);
    journal.commit();
    return;
  }
  const path = hit && paths.findPath(hero, hit);
  if (path) void mover.follow(path);
});
addEventListener('keydown', ({ code }) => code === 'KeyZ' && journal.undo());

const status = document.querySelector('output')!;
view.on('frame', ({ delta }) => {
  motion.update(delta);
  const text = `You are at (${Math.floor(hero.x)}, ${Math.floor(hero.y)}).`;
  if (status.value !== text) status.value = text;
});

// To try things in the browser's console.
Object.assign(window, { view, mover, paths, stream });
