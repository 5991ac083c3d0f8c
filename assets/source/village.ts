import { Scene, serializeScene } from 'dimetric/core';
import { OPEN_SEA } from './ground/tops.js';
import { hexOf } from './paint/palette.js';
import { addPeople } from './people.js';
import { Sheet, type Output } from './sheet.js';
import { addTerrain } from './terrain.js';
import { addThings } from './things.js';

/** Paints the three atlases and composes the scene that uses them. */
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
  output.documents['village.json'] = serializeScene(scene);
  return output;
}
