import { shownEffects } from '../../effects/effects.js';
import { writeEntity } from '../../formats/scene-file/entities.js';
import { parseScene } from '../../formats/scene-file/parse-scene.js';
import { serializeScene } from '../../formats/scene-file/serialize.js';
import type { Pixels } from '../../scene/art/stamp.js';
import type { Scene } from '../../scene/scene.js';

/** A scene as plain data, with its pixels kept apart from the JSON. */
export interface SceneParts {
  json: unknown;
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
  if (effects.length === 0) return { json, images };
  return {
    json: { ...json, entities: [...((json.entities as unknown[]) ?? []), ...effects] },
    images,
  };
}

export function putTogether({ json, images }: SceneParts, file?: string): Scene {
  const scene = parseScene(json, { file });
  for (const [name, pixels] of images) scene.art.adopt(name, pixels);
  return scene;
}
