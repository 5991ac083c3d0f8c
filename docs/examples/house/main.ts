import { addDoor, addFloor, addLight, addWalls, addWindow, IsoView, Motion } from 'dimetric';
import { Pathfinder, removeFloor, setLighting, type Turn } from 'dimetric';
import { lamps, pieces } from './furniture.json';

const view = new IsoView(document.querySelector('canvas')!, { label: 'A house' });
// Our file has the art, a garden and a hero. `?art=/pack.json` builds with an imported pack.
const file = new URLSearchParams(location.search).get('art');
const scene = await view.load(file ?? '/assets/house.json');
const art = (...names: string[]) => names.find((name) => scene.art.has(name));
// prettier-ignore
const box = (x0: number, y0: number, x1: number, y1: number) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]];
if (file) addFloor(scene, box(-1, -1, 8, 7), { image: art('dirt') });
if (file) scene.add({ id: 'hero', position: [4.5, 6.5], size: [0.2, 0.2, 1], color: 'tomato' });
const hero = scene.get('hero')!;

const wall = (style: string) => art(`${style}Wall`, 'stoneWall');
const door = (style: string) => ({
  image: art(`${style}Door`, 'stoneWallGateClosed'),
  openImage: art(`${style}DoorOpen`, 'stoneWallGateOpen'),
});
const storey = addWalls(scene, box(0, 0, 7, 5), { image: wall('stone') })[0].getBox().z1;
addWalls(scene, box(0, 0, 3, 5).slice(1, 3), { image: wall('timber') });
for (const room of [box(0, 0, 7, 2), box(0, 2, 3, 5), box(3, 2, 7, 5)])
  addWalls(scene, room, { image: wall('timber'), z: storey });
addDoor(scene, { x: 4, y: 4, side: '+y' }, door('stone'));
addDoor(scene, { x: 2, y: 1, side: '+x' }, door('timber'));
for (const x of [1, 4]) addDoor(scene, { x, y: 2, z: storey, side: '-y' }, door('timber'));
for (const [level, style] of ['stone', 'timber'].entries()) {
  const look = { image: art(`${style}Window`, 'stoneWallWindow'), z: level * storey };
  for (const x of [1, 3, 5]) addWindow(scene, { x, y: 4, side: '+y' }, look);
  for (const x of [0, 7]) for (const y of [1, 3]) addWindow(scene, { x, y, side: '-x' }, look);
  addWindow(scene, { x: 1, y: 0, side: '-y' }, look);
  addFloor(scene, box(0, 0, 7, 5), { image: 'planks', z: look.z });
}
addFloor(scene, box(0, 0, 3, 5), { image: art('tiles', 'stone') });

removeFloor(scene, box(3, 0, 6, 1), { z: storey });
addWalls(scene, box(3, 0, 6, 1).slice(1, 4), { image: art('railing', 'stoneWallTop'), z: storey });
for (const step of [1, 2, 3]) {
  const flight = scene.add({ image: 'stairs', position: [6.5 - step, 0.5], direction: 3 });
  flight.z = (step * storey) / 3 - flight.getBox().z1;
}
if (art('roof')) {
  scene.add({ image: 'roof', position: [3.5, 3.875, 2 * storey] });
  scene.add({ image: 'roof', position: [3.5, 1.125, 2 * storey], direction: 2 });
  scene.add({ image: 'chimney', position: [1, 1.5, 2 * storey + 1.5] });
} else addFloor(scene, box(0, 0, 7, 5), { image: 'stone', z: 2 * storey + 0.25 });

for (const { art: names, at, ...piece } of pieces) {
  const image = art(...names);
  const position = { x: at[0], y: at[1], z: piece.storey * storey };
  if (image) scene.add({ image, position, direction: piece.direction as Turn });
}
const sun = { toward: [-0.4, 1, 0.9], color: '#987450', shadows: true } as const;
setLighting(scene, { ambient: '#7c82a4', sun });
for (const [x, y, level] of lamps) {
  const look = { image: art('lamp'), lit: false, castShadow: false };
  if (look.image) scene.add({ ...look, position: [x, y, level * storey] });
  const position = { x, y, z: (level + 0.6) * storey };
  addLight(scene, { position, color: '#ffc078', radius: 6, shadows: true });
}

scene.cutaway = { follow: hero, nearWalls: 0.5 };
const paths = new Pathfinder(scene, { opensDoors: true, maxClimb: 0.25, smooth: true });
const motion = new Motion(scene);
const images = hero.image ? { idle: 'hero-idle-{facing}', walk: 'hero-walk-{facing}' } : null;
const mover = motion.addMover(hero, { opensDoors: true, images, view });
view.pickOptions = { only: 'floors' };
view.on('click', ({ hit }) => {
  const path = hit && paths.findPath(hero, hit, { nearest: true });
  if (path) void mover.follow(path);
});
view.on('frame', ({ delta }) => motion.update(delta));
addEventListener('keydown', ({ key }) => {
  view.turn = ((view.turn + ({ e: 1, q: 3 }[key] ?? 0)) % 4) as Turn;
});
view.rig.fit();

Object.assign(window, { view, mover }); // to try things in the browser's console
