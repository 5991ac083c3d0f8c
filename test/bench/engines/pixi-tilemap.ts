import { settings, Tilemap } from '@pixi/tilemap';
import { TILE_WIDTH } from '../page/atlas.js';
import { screenX, screenY } from '../page/workload.js';
import { CHUNK } from './culling.js';
import { pixiEngine } from './pixi-stage.js';

// There is one atlas, and a shader that chooses among sixteen is much slower.
settings.TEXTURES_PER_TILEMAP = 1;

export const engine = pixiEngine((left, top, tiles, workload) => {
  const node = new Tilemap(tiles[0].source);
  const cellX = (cell: number): number => left + (cell % CHUNK);
  const cellY = (cell: number): number => top + Math.floor(cell / CHUNK);
  const kinds = Uint8Array.from({ length: CHUNK ** 2 }, (_, cell) =>
    workload.groundKind(cellX(cell), cellY(cell)),
  );
  let stale = true;

  // A tilemap cannot change one tile; its documented way is to clear it and fill it again.
  function refresh(): void {
    if (!stale) return;
    stale = false;
    node.clear();
    for (let cell = 0; cell < kinds.length; cell++) {
      const [x, y] = [cellX(cell), cellY(cell)];
      node.tile(tiles[kinds[cell]], screenX(x, y) - TILE_WIDTH / 2, screenY(x, y));
    }
  }
  refresh();

  return {
    node,
    refresh,
    setTile(cell, kind) {
      kinds[cell] = kind;
      stale = true;
    },
  };
});
