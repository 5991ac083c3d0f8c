import { Scene, serializeScene } from 'dimetric/core';
import { addFighters } from './fighters.js';
import { OPEN_SEA } from './ground/tops.js';
import { addDungeon } from './dungeon.js';
import { addGlows } from './glows.js';
import { addHouse } from './house.js';
import { addNight } from './night.js';
import { hexOf } from './paint/palette.js';
import { addPeople } from './people.js';
import { Sheet, type Output } from './sheet.js';
import { addTerrain } from './terrain.js';
import { addThings } from './things.js';

/** Paints the atlases and composes the village, which uses all but the fighters. */
export function makeVillage(): Output {
  const output: Output = { images: {}, documents: {} };
  const scene = new Scene({ background: hexOf(OPEN_SEA) });
  const makers = { ground: addTerrain, props: addThings, figures: addPeople };
  for (const [name, make] of Object.entries(makers)) {
    const sheet = new Sheet(name);
    make(scene, sheet);
    sheet.writeTo(output);
    scene.art.addAtlas(`${name}.json`);
  }
  const fighters = new Sheet('fighters');
  addFighters(fighters);
  fighters.writeTo(output);
  output.documents['village.json'] = serializeScene(scene);
  addGlows(output);
  addNight(output);
  addDungeon(output);
  addHouse(output);
  return output;
}
