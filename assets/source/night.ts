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
import { feetOf, type Model } from './models/model.js';
import { paintRelief, type Glow } from './paint/relief.js';
import { add, LEVEL, TILE, type Vec } from './paint/solids.js';
import { Sheet, TURNS, type Output } from './sheet.js';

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
  for (const [name, model] of Object.entries(MODELS))
    glowsOf.set(name, addReliefs(sheet, name, model));
  sheet.writeTo(output);

  const day = output.documents['village.json'] as SceneJson;
  const atlases = ['ground.json', 'reliefs.json', 'halo.json', 'figures.json'];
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

/** Adds a model's views, and those of what glows in it. Gives each glow that some turn shows. */
function addReliefs(sheet: Sheet, name: string, model: Model): Glow[] {
  const views = TURNS.map((turn) =>
    paintRelief(model.solids, feetOf(model.box), { ...model, turn }),
  );
  sheet.addViews(name, (turn, frame) =>
    sheet.addMapped(frame, views[turn].picture, views[turn].maps),
  );
  // A solid that several turns show has one light, where the first of them sees it.
  const glows = new Map(views.toReversed().flatMap((view) => [...view.glows]));
  if (glows.size === 0) return [];
  sheet.addViews(`${name}-glow`, (turn, frame) =>
    sheet.addMapped(frame, views[turn].glowing, views[turn].maps),
  );
  return [...glows.values()];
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
    const scale = image === 'lamp' ? 1 : 2.5;
    scene.add({ ...unlit, id: `${id}-halo`, image: 'halo', position: place, scale, blend: 'add' });
  }
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
