import type { Pixels } from '../scene/art/stamp.js';
import type { Entity, EntityPatch } from '../scene/entities/entity.js';
import type { Scene } from '../scene/scene.js';

const WHITE_DOT = 'dimetric:dot';

/** Adds something that is only to be seen, such as a bar. Unlike an overlay, headless pictures have it. */
export function addEffect(scene: Scene, patch: EntityPatch): Entity {
  return scene.addOverlay({
    transient: true,
    pickable: false,
    castShadow: false,
    hideInFog: false,
    ...patch,
  });
}

/** In the order added. */
export function shownEffects(scene: Scene): Entity[] {
  return scene.index.entities
    .filter((entity): entity is Entity =>
      Boolean(entity?.overlay && entity.transient && entity.shown),
    )
    .sort((a, b) => a.order - b.order);
}

/** Gives pixels to an image that is never saved. */
export function setEffectImage(scene: Scene, name: string, pixels: Pixels, scale = 1): void {
  scene.art.transientImages.add(name);
  scene.art.setImage(name, pixels, { scale });
}

/** The name of one white texel, which scaled and tinted is any rectangle, sharp at any zoom. */
export function whiteDot(scene: Scene): string {
  if (!scene.art.has(WHITE_DOT)) {
    setEffectImage(scene, WHITE_DOT, { width: 1, height: 1, data: new Uint8Array(4).fill(255) });
  }
  return WHITE_DOT;
}
