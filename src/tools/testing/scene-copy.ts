import { shownEffects } from '../../effects/effects.js';
import { showSwarm, STYLES } from '../../effects/particles/style.js';
import type { Style } from '../../effects/particles/style.js';
import { writeEntity } from '../../formats/scene-file/entities.js';
import { parseScene } from '../../formats/scene-file/parse-scene.js';
import { serializeScene } from '../../formats/scene-file/serialize.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { Swarm } from '../../scene/particles/swarm.js';
import type { Scene } from '../../scene/scene.js';

/** A scene as plain data, with its pixels kept apart from the JSON. */
export interface SceneParts {
  json: unknown;
  /** Its particles, which no file holds. */
  swarms: { style: Style; births: number[][]; animationTime: number }[];
  images: Map<string, Pixels>;
}

export function takeApart(scene: Scene): SceneParts {
  const images = new Map<string, Pixels>();
  for (const { name, pixels } of scene.art.images.values()) if (pixels) images.set(name, pixels);
  const json = serializeScene(scene, { omitPixels: true });
  const effects = shownEffects(scene).map((effect) => ({
    ...writeEntity(effect, []),
    id: `dimetric:effect-${effect.order}`,
    parent: null,
  }));
  const swarms = scene.swarms.map((swarm) => ({
    style: STYLES.get(swarm)!,
    births: swarm.listBirths(),
    animationTime: swarm.models[0].animationTime,
  }));
  const entities = [...((json.entities as unknown[]) ?? []), ...effects];
  return { json: effects.length === 0 ? json : { ...json, entities }, swarms, images };
}

export function putTogether({ json, swarms, images }: SceneParts, file?: string): Scene {
  const scene = parseScene(json, { file });
  for (const [name, pixels] of images) scene.art.adopt(name, pixels);
  for (const { style, births, animationTime } of swarms) {
    const swarm = new Swarm(scene.changes);
    showSwarm(scene, swarm, style);
    for (const model of swarm.models) model.animationTime = animationTime;
    for (const birth of births) swarm.add(birth);
    swarm.measure();
  }
  return scene;
}
