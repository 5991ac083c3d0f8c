import type { Scene } from 'dimetric/core';
import { VILLAGERS } from './layout.js';
import { COSTUMES, FACINGS, figure } from './models/figures.js';
import type { Picture } from './paint/picture.js';
import { paintSolids } from './paint/ray-caster.js';
import type { Sheet } from './sheet.js';

export const WALK_FRAMES = 8;
export const WALK_FRAME_SECONDS = 0.08;

/** Gives the scene its villagers, and the sheet `<name>-walk-<facing>` and `<name>-idle-<facing>`. */
export function addPeople(scene: Scene, sheet: Sheet): void {
  for (const [name, costume] of Object.entries(COSTUMES)) {
    FACINGS.forEach((direction, facing) => {
      const paint = (phase: number | null): Picture =>
        paintSolids(figure(costume, facing, phase), [0, 0, 0], { blob: 9, outline: 1.8 });
      const walk = Array.from({ length: WALK_FRAMES }, (_, frame) => paint(frame / WALK_FRAMES));
      sheet.add(`${name}-walk@${direction}`, walk, WALK_FRAME_SECONDS);
      sheet.add(`${name}-idle@${direction}`, [paint(null)]);
      // After a quarter turn, a figure is seen as one that faces two eighths further round.
      const seenAs = (turn: number): string => FACINGS[(facing + 2 * turn) % FACINGS.length];
      for (const pose of [`${name}-walk`, `${name}-idle`]) {
        sheet.addViews(`${pose}-${direction}`, (turn) => `${pose}@${seenAs(turn)}`);
      }
    });
  }
  for (const [id, route] of Object.entries(VILLAGERS)) {
    const [x, y, z] = route[0];
    const position = [x + 0.5, y + 0.5, z] as const;
    scene.add({
      id,
      image: `${id}-idle-s`,
      position,
      size: [0.4375, 0.4375, 2.25],
      data: { route },
    });
  }
}
