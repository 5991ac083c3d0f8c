import { Scene } from 'dimetric/core';
import { image } from '../reference/compare/scenes.js';
import { seededRandom } from '../geometry/order/ray-test.js';

const diamond = (rgb: number[]) =>
  image(64, 32, (x, y) => [
    rgb[0] + x,
    rgb[1] + y,
    rgb[2],
    Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1 ? 255 : 0,
  ]);
const blob = (width: number, height: number, rgb: number[]) =>
  image(width, height, (x, y) => {
    const away = Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
    return [rgb[0], rgb[1] + y, rgb[2] + x, away < 0.8 ? 255 : away < 1 ? 100 : 0];
  });

/**
 * A scene with every band and feature, and a function that changes one thing in it at random and
 * returns the code that did so. A new field of the scene belongs in `changes`.
 */
export function busyScene(seed: number) {
  const random = seededRandom(seed);
  const upTo = (limit: number) => Math.floor(random() * limit);
  const oneOf = <T>(...items: T[]) => items[upTo(items.length)];
  const place = (): [number, number, number] => [upTo(48) / 4, upTo(48) / 4, upTo(3)];

  const scene = new Scene({ background: '#203040' });
  const { art, terrain } = scene;
  art.setImage('grass', diamond([20, 140, 40]));
  art.setImage('sand', diamond([180, 160, 90]));
  art.setImage('tree', blob(50, 90, [10, 90, 20]));
  art.setImage('unit', blob(24, 40, [200, 30, 30]));
  art.setAnimation('water', { frames: ['grass', 'sand'], duration: 0.3 });
  art.setAnimation('walk', { frames: ['unit', 'tree'], duration: 0.2 });
  const ground = scene.addTileLayer();
  const props = scene.addTileLayer({ band: 'actor' });
  const cover = scene.addTileLayer({ band: 'cover', parallax: seed % 2 ? [1, 1] : [0.5, 0.5] });
  const objects = scene.addObjectLayer({ band: oneOf('ground', 'actor', 'cover') });
  const bush = scene.tiles.add({ image: 'unit', size: [0.5, 0.5, 2] });
  ground.fill({ minX: -4, minY: -4, maxX: 15, maxY: 15 }, () => oneOf('grass', 'sand'));

  const entity = () => oneOf(...scene.entities);
  const layer = () => oneOf(...scene.layers);
  const block = (side: number) => {
    const [minX, minY] = [upTo(10), upTo(10)];
    return { minX, minY, maxX: minX + upTo(side), maxY: minY + upTo(side) };
  };
  const newImage = () => {
    const name = `new ${random()}`;
    art.setImage(name, blob(8 + upTo(60), 8 + upTo(90), [upTo(255), upTo(150), upTo(150)]));
    return name;
  };
  const wing = { offset: [1, 0, 0], size: [1, 1, 1] } as const;
  const add = () =>
    scene.add({
      position: place(),
      ...oneOf<object>(
        { image: 'unit' },
        { image: 'walk' },
        { image: 'tree', size: [1, 1, 4] },
        { size: [1, 2, 2], color: '#e0c040', ramp: oneOf('+x', '-x', '+y') },
        { size: [2, 1, 2], color: '#c060c0' },
        { size: [2, 2, 0], color: '#4080ff80' },
      ),
    });
  const building = [
    add,
    add,
    () => ground.setTile(upTo(12), upTo(12), oneOf('grass', 'water', 'tree', null)),
    () =>
      props.setTile(upTo(12), upTo(12), oneOf<string | number | null>('tree', 'walk', bush, null)),
    () => cover.setTile(upTo(12), upTo(12), oneOf('tree', null)),
    () =>
      terrain.set(upTo(6), upTo(6), {
        height: oneOf(0, 1, 3, null),
        tile: oneOf('sand', null),
        ramp: oneOf(null, null, '+x', '-y'),
      }),
  ];
  for (let i = 0; i < 15; i++) for (const build of building) build();
  scene.add({ position: place(), image: 'unit', parent: entity() });
  scene.add({ position: place(), image: 'tree', objectLayer: objects, pinned: true });

  const changes = [
    ...building,
    ...building,
    () => entity().moveTo(...place()),
    () => entity().moveTo(...place()),
    () => scene.remove(entity()),
    () => entity().set({ opacity: oneOf(1, 0.5), zBias: upTo(3) - 1, flipX: oneOf(true, false) }),
    () =>
      entity().set({
        outline: oneOf('white', null),
        onTop: oneOf(true, false),
        silhouette: oneOf('#ffff00', null),
      }),
    () => (entity().visible = oneOf(true, false)),
    () =>
      scene.entities
        .filter(({ children }) => children.length > 0)
        .forEach((parent) => (parent.visible = !parent.visible)),
    () => (scene.time = Math.max(0, scene.time + random() - 0.2)),
    () => (scene.time += 0.3),
    () => (props.opacity = oneOf(1, 0.5)),
    () => art.setImage('unit', blob(20 + upTo(20), 40, [upTo(255), 30, 30])),
    () =>
      (scene.cutaway = oneOf<any>(
        null,
        { z: 2 },
        { z: 1.5, art: 'cut' },
        { follow: entity(), nearWalls: 0.5 },
      )),
    () => scene.cutaway?.follow?.moveTo(...place()),
    () => (scene.fade = oneOf(null, { entity: entity() })),
    () => scene.fade?.entity.moveTo(...place()),
    () => (entity().x += 1 / 64),
    () => entity().set({ size: oneOf(null, [1, 1], [2, 0.5, 3], [1, 1, 0]), parts: null }),
    () => entity().set({ parts: [wing, { offset: [0, 0, 0], size: [1, 2, 3] }], ramp: null }),
    () => entity().set({ tint: oneOf(null, '#80ff80'), scale: oneOf(1, 2), layer: upTo(3) - 1 }),
    () => entity().set({ image: oneOf('unit', 'walk', newImage(), null) }),
    () => scene.add({ position: place(), image: newImage() }),
    () => oneOf(ground, props, cover).setTile(upTo(12), upTo(12), newImage(), { flipX: true }),
    () => oneOf(ground, props).fill(block(3), oneOf('sand', 'water', null)),
    () => terrain.fill(block(2), { height: upTo(3), color: oneOf(null, '#a08060', '#2060ff80') }),
    () => terrain.set(upTo(6), upTo(6), { cliff: oneOf('tree', 'sand', null), rise: oneOf(1, 2) }),
    () => terrain.fill(block(2), { height: upTo(2), slope: [upTo(2), upTo(3), upTo(2), 0.5] }),
    () => terrain.fill({ minX: 0, minY: 0, maxX: 11, maxY: 11 }, { slope: null, ramp: null }),
    () => (ground.drape = oneOf(null, true, false)),
    () => terrain.remove(upTo(6), upTo(6)),
    () => art.setImage('sand', diamond([upTo(190), 160, 90])),
    () => art.setAnimation('water', { frames: ['sand', 'grass'], duration: oneOf(0.1, 0.4) }),
    () => scene.tiles.set(bush, { offset: [upTo(40), -upTo(40)], ramp: oneOf(null, '-x') }),
    () => layer().set({ visible: oneOf(true, true, false), tint: oneOf(null, '#ffc0c0') }),
    () => oneOf(ground, props, cover).set({ offset: [upTo(20), upTo(20)] }),
    () => scene.moveLayer(layer(), upTo(scene.layers.length)),
    () => {
      const mist = scene.getLayer('mist');
      if (mist) scene.removeLayer(mist);
      else scene.addImageLayer({ name: 'mist', image: 'tree', band: 'cover', repeatX: true });
    },
    () => entity().set({ direction: oneOf(0, 1, 2, 3) }),
    () => {
      const [name, tilt] = [`relief ${random()}`, upTo(4)];
      art.setImage(
        `${name} depth`,
        image(40, 50, (x, y) => [2 * x + tilt * y, 0, 0, 255]),
      );
      const depth = { src: `${name} depth`, range: [-1, 2] } as const;
      art.setImage(name, blob(40, 50, [upTo(255), 60, 120]), { depth });
      entity().set({ image: name });
    },
    () => (scene.shade = !scene.shade),
    () => (scene.background = oneOf('#203040', '#403020')),
  ];
  const change = () => {
    const chosen = oneOf(...changes);
    chosen();
    return String(chosen);
  };
  return { scene, random, change };
}
