import {
  addLight,
  parseScene,
  serializeScene,
  type Entity,
  type Scene,
  type SceneJson,
} from 'dimetric/core';
import { setTimeOfDay } from '../../src/demo/daylight.js';
import { MODELS } from './catalog.js';
import { VILLAGERS } from './layout.js';
import { feetOf } from './models/model.js';
import { paintRelief, type Glow } from './paint/relief.js';
import { add, LEVEL, TILE, type Vec } from './paint/solids.js';
import { Sheet, type Output } from './sheet.js';

const WINDOW = { color: '#ff9430', radius: 2.6, intensity: 0.6 };
/** Lights that shine all round. Any other glow is a window. */
const LANTERNS: Record<string, typeof WINDOW> = {
  lamp: { color: '#ffa040', radius: 6.5, intensity: 1.55 },
  lighthouse: { color: '#ffb070', radius: 10, intensity: 1.3 },
};
/** How far before its wall a window's light hangs, in model units. */
const WINDOW_GAP = 14;

/** Makes the village again for light: with maps in its art, no painted shadows, and its lamps lit. */
export function addNight(output: Output): void {
  const sheet = new Sheet('reliefs');
  const glowsOf = new Map<string, Glow[]>();
  for (const [name, model] of Object.entries(MODELS)) {
    const { picture, glowing, maps, glows } = paintRelief(model.solids, feetOf(model.box), model);
    sheet.addMapped(name, picture, maps);
    if (glows.length > 0) sheet.addMapped(`${name}-glow`, glowing, maps);
    glowsOf.set(name, glows);
  }
  sheet.writeTo(output);

  const day = output.documents['village.json'] as SceneJson;
  const atlases = ['ground.json', 'reliefs.json', 'glows.json', 'figures.json'];
  const scene = parseScene({ ...day, atlases });
  for (const entity of scene.entities) {
    if (entity.id.endsWith('-shadow')) scene.remove(entity);
    else lightUp(scene, entity, glowsOf.get(entity.image ?? '') ?? []);
  }
  // As cards, people cast their own outline and not a box.
  for (const id of Object.keys(VILLAGERS)) scene.get(id)!.size = null;
  setTimeOfDay(scene, 1);
  output.documents['village-night.json'] = serializeScene(scene);
}

function lightUp(scene: Scene, parent: Entity, glows: Glow[]): void {
  if (glows.length === 0) return;
  const { id, image, position } = parent;
  const unlit = { parent, lit: false, castShadow: false, pickable: false };
  scene.add({ ...unlit, id: `${id}-glow`, image: `${image}-glow`, position });
  const lantern = LANTERNS[image as string];
  for (const [i, { at, normal }] of glows.entries()) {
    const [x, y, z]: Vec = lantern ? [0, 0, at[2]] : add(at, normal, WINDOW_GAP);
    const [px, py, pz] = add(position, [x / TILE, y / TILE, z / LEVEL]).map(rounded);
    const place: Vec = [px, py, pz];
    const light = { id: `${id}-light-${i}`, position: place, parent };
    addLight(scene, { ...light, ...(lantern ? { ...lantern, shadows: true } : WINDOW) });
    if (!lantern) continue;
    // On the same pixel, but nearer the eye and with room below, so that nothing cuts it off.
    const before = add(place, [1.5, 1.5, 3]);
    const scale = image === 'lamp' ? 1 : 2.5;
    const anchor = [40, 40 + 40] as const;
    const feet = add(before, [0, 0, (-40 * scale) / LEVEL]);
    scene.add({
      ...unlit,
      id: `${id}-halo`,
      image: 'halo',
      position: feet,
      anchor,
      scale,
      blend: 'add',
    });
  }
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
