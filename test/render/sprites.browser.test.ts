// Loose cards reach the GPU as poses and states, and the reference draws them as pieces. They must agree.
import { addBar, addEmitter, addLight, EntityBatch, renderReference, Scene } from 'dimetric';
import { setFog, setLighting, type Entity, type IsoView, type Turn } from 'dimetric';
import { expect, test } from 'vitest';
import { seededRandom } from '../geometry/order/ray-test.js';
import { image } from '../reference/compare/scenes.js';
import { countDifferent, mountView, snapshot } from '../support/canvas.js';

const [WIDTH, HEIGHT] = [200, 140];
const still = { manual: true, clamp: false, pixelRatio: 1, shared: true } as const;
const NAMES = ['red', 'green', 'tall', 'walk', 'hop', 'sides'];

/** Figures whose art reaches below their feet, so that it ties on the floor. */
function crowd(seed: number, count: number, rim: number, projection = {}) {
  const random = seededRandom(seed);
  const oneOf = <T>(...items: T[]) => items[Math.floor(random() * items.length)];
  const scene = new Scene({ background: '#203040', projection });
  for (const [i, name] of ['red', 'green', 'tall'].entries()) {
    const [width, height] = i < 2 ? [14, 24] : [19, 37];
    const pixels = image(width, height, (x, y) => {
      const away = Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
      return [240 - 100 * i, 6 * y, 12 * x, away < 0.7 ? 255 : away < 1 - i / 10 ? rim : 0];
    });
    scene.art.setImage(`${name}.png`, pixels);
    scene.art.setFrame(name, { image: `${name}.png`, anchor: [7, height - 8] });
  }
  scene.art.setAnimation('walk', { frames: ['red', 'green', 'tall'], duration: 0.1 });
  scene.art.setAnimation('hop', { frames: ['tall', 'red'], duration: [0.05, 0.2], loop: false });
  scene.art.setViews('sides', ['red', 'walk', 'tall', 'green']);
  // Quarters of a cell bring many ties.
  const spot = () => (random() < 0.5 ? Math.floor(random() * 24) / 4 : 6 * random());
  const add = () => scene.add({ image: oneOf(...NAMES), position: [spot(), spot(), 0] });
  const figures = Array.from({ length: count }, add);
  const view = mountView({ ...still, scene, zoom: 1, center: { x: 3, y: 3 } }, WIDTH, HEIGHT);
  return { scene, view, figures, random, oneOf, spot, add };
}

function countWrong(view: IsoView, tolerance: number): number {
  const { scene, camera, mode } = view;
  const { data } = snapshot(view);
  const options = { view: camera.getView(), zoom: camera.zoom, turn: camera.turn };
  const wanted = mode === 'zbuffer' ? renderReference(scene, options) : asPieces(view);
  return data.filter((value, i) => Math.abs(value - wanted.data[i]) > tolerance).length;
}

/** An outline that cannot be seen makes each figure a piece. */
function asPieces(view: IsoView) {
  const plain = view.scene.entities.filter(({ outline }) => outline === null);
  for (const entity of plain) entity.outline = 'transparent';
  const picture = snapshot(view);
  for (const entity of plain) entity.outline = null;
  return picture;
}

const spriteCount = ({ world }: IsoView) => world.drawer!.actors.sprites.order.cards.count;

test.each([
  { mode: 'zbuffer', count: 60, zoom: 1, projection: {} },
  {
    mode: 'zbuffer',
    count: 60,
    zoom: 1.37,
    projection: { tileWidth: 50, tileHeight: 29, unitZ: 11 },
  },
  { mode: 'zbuffer', count: 1500, zoom: 0.75, projection: {} },
  { mode: 'tuple', count: 60, zoom: 1, projection: {} },
] as const)('$count hard figures that change in every way, in $mode at $zoom', (given) => {
  const made = crowd(given.count, given.count, 0, given.projection);
  const { scene, view, figures, random, oneOf, spot, add } = made;
  const any = (): Entity => oneOf(...figures);
  const batch = new EntityBatch(figures);
  const wall = scene.add({ position: [3, 3, 0], size: [3, 0.25, 2], color: '#c0a040' });
  view.mode = given.mode;
  view.camera.setZoom(given.zoom);
  const changes = [
    () => batch.move(batch.entities.map(spot), batch.entities.map(spot)),
    () => batch.move([spot()], [spot()], [oneOf(0, 1, -0.5, random())]),
    () => any().moveTo(spot(), spot(), oneOf(0, 0, 1)),
    () => any().moveTo(500, 0),
    () => wall.set({ position: [spot(), spot()], direction: oneOf(0, 1) }),
    () => (any().image = oneOf(...NAMES)),
    () => (any().tint = oneOf(null, '#ff00ff', 0x00ffff)),
    () => (any().flash = oneOf(null, 'white')),
    () => (any().opacity = oneOf(0, 1)),
    () => (any().visible = oneOf(true, false)),
    () => any().set({ scale: oneOf(1, 2, 0.7), flipX: random() < 0.5, rotation: oneOf(0, 90, 33) }),
    () => any().set({ zBias: oneOf(-1, 0, 1), layer: oneOf(0, 1), onTop: random() < 0.2 }),
    () => any().set({ size: oneOf(null, [0.5, 0.5, 1]), direction: oneOf(0, 1) }),
    () => any().set({ animationSpeed: oneOf(1, 2.5), animationTime: random() }),
    () => void (scene.remove(any()), figures.push(add())),
    () => addBar(add(), { value: random() }),
    () => (scene.time += 0.1),
    () => (scene.cutaway = oneOf(null, null, { z: 1 })),
    () => scene.terrain.set(2, 2, oneOf({ height: 0, ramp: '-x' }, { height: null, ramp: null })),
    () =>
      scene.art.setImage(
        'green.png',
        image(14, 24, (x) => [0, 255 * random(), x, 255]),
      ),
    () => view.camera.setCenter(oneOf(-70, 0, 3.5, 60), 96),
    () => view.camera.turnTo(oneOf<Turn>(0, 1, 2, 3)),
  ];
  let most = 0;
  for (let frame = 0; frame < (given.count > 100 ? 25 : 90); frame++) {
    const done = [changes[frame % changes.length], oneOf(...changes.slice(1, -5))];
    for (const change of done) change();
    scene.time += 1 / 60;
    view.render();
    most = Math.max(most, spriteCount(view));
    expect(countWrong(view, 0), `frame ${frame}: ${done.join('; ')}`).toBe(0);
  }
  expect(most).toBeGreaterThan(given.count / 2);
});

test.each([40, 4500])('%d soft figures among walls blend in the right order', (count) => {
  const { scene, view, figures, oneOf, spot } = crowd(5, count, 120);
  scene.add({ position: [3, 3, 0], size: [3, 0.25, 2], color: '#c0a040' });
  scene.add({ position: [1, 4, 0], size: [1, 1, 1], image: 'tall', scale: 1.5, anchor: [9, 37] });
  scene.art.setImage(
    'tall.png',
    image(19, 37, () => [90, 200, 20, 255]),
  );
  for (let frame = 0; frame < (count > 100 ? 2 : 12); frame++) {
    for (const figure of figures) figure.moveTo(spot(), spot());
    oneOf(...figures).opacity = 0.5;
    // Each blend rounds, and what lies under it is then halved.
    expect(countWrong(view, 2), `frame ${frame}`).toBe(0);
  }
});

test('in light, in fog and under a fade they look as pieces do', () => {
  const { scene, view, figures, oneOf, spot } = crowd(9, 50, 120, { tileWidth: 50 });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 5, maxY: 5 }, { height: 0, color: 'white' });
  setLighting(scene, { ambient: '#404040', sun: { toward: [1, 0.3, 1], shadows: true } });
  addLight(scene, { position: [3, 3, 1], radius: 3 });
  addEmitter(scene, { position: [3, 3, 1], rate: 200, colors: ['white', '#ff000000'] });
  const fog = setFog(scene, { hides: true });
  scene.fade = { entity: figures[0] };
  for (let frame = 0; frame < 16; frame++) {
    for (const figure of figures.slice(frame % 2, 20)) figure.moveTo(spot(), spot());
    fog.set(Math.floor(spot()), Math.floor(spot()), oneOf('#ff000060', 'black', 'transparent'));
    oneOf(...figures).set({ lit: oneOf(true, false), blend: oneOf('normal', 'add') });
    scene.time += 0.05;
    const picture = snapshot(view);
    expect(spriteCount(view)).toBeGreaterThan(20);
    expect(countDifferent(picture, asPieces(view)), `frame ${frame}`).toBe(0);
  }
});

test('an animation that plays in step is one look, and a view wakes for its next frame', () => {
  const { scene, view, figures } = crowd(2, 300, 0);
  for (const figure of figures) figure.set({ image: 'walk', animationTime: 0 });
  view.render();
  const { looks } = view.world.drawer!.actors.sprites;
  expect(looks.all.filter((look) => look?.users).length).toBe(1);
  expect(view.world.nextFrameTime).toBeCloseTo(0.1, 6);
  for (const figure of figures) scene.remove(figure);
  view.render();
  expect(view.world.nextFrameTime).toBe(Infinity);
});

test('looks that are no longer shown are given back', () => {
  const { view, figures } = crowd(2, 20, 0);
  for (let frame = 0; frame < 100; frame++) {
    for (const [i, figure] of figures.entries()) figure.anchor = [frame, i];
    view.render();
  }
  expect(view.world.drawer!.actors.sprites.looks.all.length).toBeLessThan(500);
  expect(countWrong(view, 0)).toBe(0);
});

test('a smooth zoom paints the ground from the tiles that it has already visited', () => {
  const { scene, view } = crowd(3, 10, 0);
  const ground = scene.addTileLayer();
  ground.fill({ minX: -9, minY: -9, maxX: 15, maxY: 15 }, (x, y) => ((x + y) % 3 ? 'red' : 'walk'));
  let visits = 0;
  for (let frame = 0; frame < 24; frame++) {
    view.camera.setZoom(1.6 - frame / 40);
    if (frame === 9) ground.setTile(3, 3, 'tall');
    if (frame === 15) scene.time += 0.1;
    expect(countWrong(view, 0), `frame ${frame}`).toBe(0);
    visits += Math.sign(view.world.tilesVisited);
  }
  expect(visits).toBeLessThan(8);
});

test.each([30, 1500])('%d figures that flip through still frames show each', (count) => {
  const { scene, view, figures, oneOf } = crowd(4, count, 0);
  const paint = (blue) => image(14, 24, (x, y) => [9 * x, 9 * y, blue, x > y / 3 ? 255 : 0]);
  scene.art.setImage('blue.png', paint(255));
  scene.art.setFrame('blue', { image: 'blue.png', anchor: [7, 16] });
  const names = ['red', 'green', 'blue'];
  for (let frame = 0; frame < 9; frame++) {
    for (const [i, figure] of figures.entries()) {
      figure.image = i % 5 ? names[(frame + i) % 3] : oneOf(...names);
      if (i % 7 === frame) figure.set({ flipX: true, scale: oneOf(1, 2) });
      if (i % 4 === frame) figure.tint = '#ff00ff';
    }
    if (frame === 5) scene.art.setImage('blue.png', paint(90));
    expect(countWrong(view, 0), `frame ${frame}`).toBe(0);
  }
});

test.each([0, 3] as const)(
  'at turn %d, shadows that only move are those of a fresh view',
  (turn) => {
    const { scene, view, figures, oneOf, spot, add } = crowd(6, 25, 0, {
      tileWidth: 50,
      unitZ: 11,
    });
    scene.terrain.fill({ minX: -2, minY: -2, maxX: 8, maxY: 8 }, { height: 0, color: 'white' });
    setLighting(scene, { ambient: '#404040', sun: { toward: [1, 0.3, 1], shadows: true } });
    view.camera.turnTo(turn);
    const changes = [
      () => (oneOf(...figures).castShadow = false),
      () => (oneOf(...figures).opacity = 0.25),
      () => (oneOf(...figures).image = 'green'),
      () => (oneOf(...figures).scale = 0.7),
      () => void (scene.remove(figures.shift()!), figures.push(add())),
      () => (scene.cutaway = scene.cutaway ? null : { z: 1 }),
    ];
    for (let frame = 0; frame < 24; frame++) {
      for (const figure of figures.slice(0, 18)) figure.moveTo(spot(), spot(), oneOf(0, 0.3, 1.5));
      if (frame % 2) changes[(frame >> 1) % changes.length]();
      const fresh = mountView({ ...still, scene, zoom: 1, turn }, WIDTH, HEIGHT);
      fresh.camera.setCenter(view.camera.center.x, view.camera.center.y);
      expect(countDifferent(snapshot(view), snapshot(fresh)), `frame ${frame}`).toBe(0);
      fresh.dispose();
    }
  },
);
