// What the 2D engines leave to the game: which sprites a place shows, and in what order.
import { CLIFF, FRAMES, GROUND, TILE_HEIGHT, TILE_WIDTH, type AtlasFrame } from '../page/atlas.js';
import type { Setting } from '../page/measure.js';
import { screenX, screenY, UNIT_Z, type Edges, type Workload } from '../page/workload.js';
import { loadFlareLevel } from './flare-level.js';
import type { SpriteList } from './sprite-list.js';

/** A sprite that never moves, but is sorted with the actors by `nearness`, its x + y. */
export interface Standing {
  frame: AtlasFrame;
  x: number;
  y: number;
  nearness: number;
}

export interface Level {
  atlas: HTMLCanvasElement;
  frames: AtlasFrame[];
  standing: Standing[];
  /** How far a cell's ground may be drawn from the cell's middle. */
  reach: number;
  /** Adds what a cell has that no actor can be behind. */
  addGround(x: number, y: number, area: Edges, list: SpriteList): void;
  setGround?(x: number, y: number, kind: number): void;
}

export function loadLevel(setting: Setting): Level | Promise<Level> {
  const { map } = setting.workload.scene;
  return map ? loadFlareLevel(`tiled/${map}`, setting.atlas) : makeLevel(setting);
}

/** Visits, from back to front, the cells whose middles lie within `reach` of an area. */
export function forCellsNear(
  area: Edges,
  reach: number,
  size: number,
  visit: (x: number, y: number) => void,
): void {
  const firstColumn = Math.ceil((area.left - reach) / (TILE_WIDTH / 2));
  const lastColumn = Math.floor((area.right + reach) / (TILE_WIDTH / 2));
  const lastRow = Math.floor((area.bottom + reach) / (TILE_HEIGHT / 2)) - 1;
  for (let row = Math.ceil((area.top - reach) / (TILE_HEIGHT / 2)) - 1; row <= lastRow; row++) {
    const last = Math.min(size - 1, row, (row + lastColumn) >> 1);
    for (let x = Math.max(0, row - size + 1, (row + firstColumn + 1) >> 1); x <= last; x++) {
      visit(x, row - x);
    }
  }
}

function makeLevel({ workload, atlas }: Setting): Level {
  const { size, hills } = workload.scene;
  const kinds = new Uint8Array(size * size);
  for (let i = 0; i < kinds.length; i++) kinds[i] = workload.groundKind(i % size, (i / size) | 0);
  const standing = hills ? rimsOfHills(workload) : [];
  for (let i = 0; i < workload.firstActor; i++) {
    const [x, y] = [workload.x[i], workload.y[i]];
    const at = { x: screenX(x, y), y: screenY(x, y) - UNIT_Z * workload.z[i] };
    standing.push({ frame: workload.frameOf(i), ...at, nearness: x + y });
  }
  return {
    atlas,
    frames: FRAMES,
    standing,
    reach: hills ? 8 * UNIT_Z : TILE_WIDTH / 2,
    addGround(x, y, area, list) {
      const height = workload.heightAt(x, y);
      const middleY = screenY(x + 0.5, y + 0.5) - UNIT_Z * height;
      if (height > Math.min(workload.heightAt(x + 1, y), workload.heightAt(x, y + 1))) {
        list.add(CLIFF, screenX(x, y), middleY, area);
      }
      list.add(GROUND[kinds[y * size + x]], screenX(x, y), middleY, area);
    },
    setGround: (x, y, kind) => void (kinds[y * size + x] = kind),
  };
}

/** Hills are baked with the ground. Only the tops that can hide something are drawn again. */
function rimsOfHills(workload: Workload): Standing[] {
  const rims: Standing[] = [];
  for (let y = 1; y < workload.scene.size; y++) {
    for (let x = 1; x < workload.scene.size; x++) {
      const height = workload.heightAt(x, y);
      const behind = Math.min(workload.heightAt(x - 1, y), workload.heightAt(x, y - 1));
      if (height <= Math.min(behind, workload.heightAt(x - 1, y - 1))) continue;
      const at = { x: screenX(x, y), y: screenY(x + 0.5, y + 0.5) - UNIT_Z * height };
      rims.push({ frame: GROUND[workload.groundKind(x, y)], ...at, nearness: x + y });
    }
  }
  return rims;
}
