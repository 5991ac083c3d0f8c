// What the 2D engines leave to the game: deciding which sprites and chunks are in view.
import { TILE_HEIGHT, TILE_WIDTH } from '../page/atlas.js';
import { screenX, screenY, type Workload } from '../page/workload.js';

export const CHUNK = 16;

export interface SpriteHooks {
  attach(thing: number): void;
  detach(thing: number): void;
  place(thing: number, x: number, y: number): void;
}

/** Gives a step that keeps only the sprites in view on the stage, and touches no others. */
export function cullSprites(workload: Workload, hooks: SpriteHooks): () => void {
  const attached = new Uint8Array(workload.x.length);
  return () => {
    for (let i = 0; i < attached.length; i++) {
      const x = screenX(workload.x[i], workload.y[i]);
      const y = screenY(workload.x[i], workload.y[i]);
      const shown = workload.shows(x - 32, y - 80, x + 32, y + 16);
      if (shown && (!attached[i] || i >= workload.firstActor)) hooks.place(i, x, y);
      if (shown && !attached[i]) hooks.attach(i);
      if (!shown && attached[i]) hooks.detach(i);
      attached[i] = shown ? 1 : 0;
    }
  };
}

/** Whether the chunk whose first cell is (x, y) is in view. */
export function showsChunk(workload: Workload, x: number, y: number): boolean {
  const [middle, top] = [screenX(x, y), screenY(x, y)];
  const reach = (CHUNK * TILE_WIDTH) / 2;
  return workload.shows(middle - reach, top, middle + reach, top + CHUNK * TILE_HEIGHT);
}
