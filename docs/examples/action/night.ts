import { addEmitter, addLight, FogOfWar, setFog, setLighting } from 'dimetric';
import type { Entity, Scene } from 'dimetric';

const DARK = '#0b1024';
const FLAME = {
  velocity: [0, 0, 1.5],
  spread: [0.15, 0.15, 0.5],
  life: [0.3, 0.7],
  colors: ['#fff0b0', '#ff9030', '#c0301000'],
} as const;

/** Darkens the village, and gives the hero a torch. */
export function fallNight(scene: Scene, hero: Entity) {
  const sea = scene.background;
  scene.background = DARK;
  setLighting(scene, { ambient: '#4a5488' });
  hero.lit = false;
  const torch = addLight(scene, {
    parent: hero,
    position: [hero.x, hero.y, hero.z + 2.5],
    color: '#ffb868',
    radius: 7,
    intensity: 1.3,
    shadows: true,
  });
  const fog = new FogOfWar(scene, { unseen: `${DARK}e8`, seen: `${DARK}80`, hides: true });
  for (const scenery of scene.entities) scenery.hideInFog = false;
  const lamps = scene.entities.filter(({ image }) => image === 'lamp');
  const unlit = new Set(lamps);
  let looked = '';

  return {
    lamps,
    unlit,
    kindle(lamp: Entity): void {
      unlit.delete(lamp);
      lamp.lit = false;
      const position = [lamp.x, lamp.y, lamp.z + 2.75] as const;
      addLight(scene, { parent: lamp, position, color: '#ffd890', radius: 5, intensity: 0.9 });
      addEmitter(scene, { ...FLAME, position: [lamp.x, lamp.y, lamp.z + 3], rate: 12 });
    },
    /** The hero sees, and so does each lamp that burns. */
    update(ignore: Entity[]): void {
      const state = [...hero.position.map((value) => Math.round(2 * value)), unlit.size].join();
      if (state === looked || !scene.fog) return;
      looked = state;
      const eyes = [hero, ...lamps.filter((lamp) => !unlit.has(lamp))];
      fog.look(eyes, { radius: 8, height: 1.5, ignore });
    },
    dawn(): void {
      setLighting(scene, { ambient: '#ffe8d8' });
      setFog(scene, null);
      scene.background = sea;
      torch.visible = false;
    },
  };
}
