import { addText } from 'dimetric';
import type { Entity, Scene } from 'dimetric';

const LOOT = [
  { slot: 'weapon', item: 'sword', position: [16.5, 21.5, 1] },
  { slot: 'body', item: 'armor', position: [13.5, 20.5, 1] },
] as const;

/** Lays out a sword and armour. Returns a function for each frame, which dresses the hero in what he reaches. */
export function scatterLoot(scene: Scene, hero: Entity, onFound: (loot: Entity) => void) {
  // The slots lie in this order, so a weapon is drawn over armour.
  hero.wear = { body: null, weapon: 'stick' };
  const lying = new Map(
    LOOT.map(({ slot, item, position }) => {
      const entity = scene.add({ id: item, image: `loot-${item}`, position });
      entity.set({ outline: '#ffe066', lit: false, hideInFog: false });
      addText(entity, item, { color: '#ffe066' });
      return [entity, { [slot]: item }];
    }),
  );
  return (): void => {
    for (const [loot, layer] of lying) {
      if (Math.hypot(loot.x - hero.x, loot.y - hero.y, loot.z - hero.z) > 0.6) continue;
      hero.wear = { ...hero.wear, ...layer };
      onFound(loot);
      lying.delete(loot);
      scene.remove(loot);
    }
  };
}
