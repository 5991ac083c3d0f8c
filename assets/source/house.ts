import { Scene, serializeScene, type ArtShape } from 'dimetric/core';
import { MODELS } from './catalog.js';
import type { Ground } from './ground/island.js';
import { paintTop } from './ground/tops.js';
import { furniture } from './models/furniture.js';
import { houseKit } from './models/house-kit.js';
import { feetOf, type Extent, type Model } from './models/model.js';
import { hash } from './paint/noise.js';
import { paintSolids } from './paint/ray-caster.js';
import { Sheet, type Output } from './sheet.js';
import { sizeOf, toGrid } from './things.js';

const CARD = { size: null, parts: null };
/** What differs from a solid box. */
const SHAPES: Record<string, ArtShape> = {
  planks: { walkable: true },
  tiles: { walkable: true },
  stairs: { ramp: '-y' },
  roof: { ramp: '-y' },
  rug: { solid: false },
  lamp: { ...CARD, solid: false },
  ...Object.fromEntries(
    ['barrel', 'apple', 'cherry', 'pine', 'roses', 'bush'].map((name) => [name, CARD]),
  ),
};

// prettier-ignore
const PLANTS: [string, number, number][] = [
  ['apple', -1.4, 7.4], ['cherry', 8.4, -1.4], ['pine', -1.5, -1.5], ['bush', 8.5, 7.5],
  ['roses', 1.5, 5.5], ['roses', 3.5, 5.5], ['roses', 5.5, 5.5], ['bush', 7.5, 0.5], ['barrel', 7.5, 4.5],
  ['roses', -0.5, 2.5], ['bush', 4.5, -0.5], ['roses', 5.5, -0.5], ['bush', 6.5, 5.5],
];

function shapeOf({ box, parts }: Model): ArtShape {
  const partOf = (extent: Extent) => ({ offset: toGrid(feetOf(extent)), size: sizeOf(extent) });
  return parts ? { parts: parts.map(partOf), solid: true } : { ...partOf(box), solid: true };
}

function addLawn(scene: Scene, sheet: Sheet): void {
  // Ground at level 0 would be painted as a beach.
  const groundAt = (x: number, y: number): Ground => ({
    surface: x === 4 && y >= 4 ? 'stone' : 'grass',
    height: 1,
  });
  for (let y = -2; y < 8; y++) {
    for (let x = -2; x < 9; x++) {
      const variant = Math.floor(hash(x, y) ** 2 * 7);
      const picture = paintTop({ near: (dx, dy) => groundAt(x + dx, y + dy), variant }, 0);
      scene.terrain.set(x, y, { height: 0, tile: sheet.share('lawn', [picture]) });
    }
  }
}

/** Paints the pieces that the house example builds with, and lays out the garden that it builds in. */
export function addHouse(output: Output): void {
  const sheet = new Sheet('house-art');
  const kit = houseKit();
  const outdoors = Object.fromEntries(PLANTS.map(([name]) => [name, MODELS[name]]));
  for (const [name, model] of Object.entries({ ...kit, ...furniture(), ...outdoors })) {
    // A piece of a building runs on into the next, so it has no rim.
    const options = { even: true, outline: name in kit ? 0 : 1 };
    sheet.addViews(name, (turn, offered) =>
      sheet.add(offered, [paintSolids(model.solids, [0, 0, 0], { ...options, turn })]),
    );
    const { size, offset, parts, ...rest } = { ...shapeOf(model), ...SHAPES[name] };
    sheet.setShape(name, { ...(size && { size, offset }), ...(parts && { parts }), ...rest });
  }

  const scene = new Scene({ background: '#1c2238' });
  addLawn(scene, sheet);
  sheet.writeTo(output);
  for (const name of ['house-art', 'figures']) scene.art.addAtlas(`${name}.json`);
  for (const [image, x, y] of PLANTS) scene.add({ image, position: [x, y, 0] });
  scene.add({ id: 'hero', image: 'hero-idle-sw', position: [4.5, 6.5, 0] });
  output.documents['house.json'] = serializeScene(scene);
}
