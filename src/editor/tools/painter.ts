import { Autotiler, type Scene, type TileLayer } from 'dimetric';
import type { Brush } from '../art/catalog.js';
import { addPatchTiles, variantAt } from '../art/kit.js';
import { addressOf, beside, keyOf, SIDES, type Cell } from '../grid.js';
import { Refusal } from '../refusal.js';

/** The most cells that one fill or rectangle paints. */
export const MAX_PAINTED = 2 ** 18;

/** Paints a tile layer, or with `null` the top of the land. */
export class Painter {
  private readonly tilers = new Map<string, Autotiler>();

  constructor(
    private readonly scene: Scene,
    private readonly layer: TileLayer | null,
  ) {}

  tileAt(cell: Cell): number | null {
    const [x, y] = addressOf(this.scene, cell);
    return this.layer ? (this.layer.getTile(x, y)?.id ?? null) : this.scene.terrain.get(x, y).tile;
  }

  /** `null` erases. */
  paint(given: Cell[], brush: Brush | null): void {
    const { scene, layer } = this;
    const cells = given.filter((cell) => this.holds(cell));
    const set = brush?.joins?.set;
    // What is painted over is erased first, so that its neighbours close their edges.
    for (const cell of cells) {
      const [old] = this.setsAt(cell);
      if (old !== undefined && old !== set) this.tiler(old).paint(...addressOf(scene, cell), null);
      if (set !== undefined || (old !== undefined && brush === null)) continue;
      const [x, y] = addressOf(scene, cell);
      const tile = brush && variantAt(brush.tiles, x, y);
      if (layer) layer.setTile(x, y, tile);
      else scene.terrain.set(x, y, { tile, color: tile === null ? '#7d9a5c' : null });
    }
    if (!brush?.joins || cells.length === 0) return;
    const addresses = cells.map((cell) => addressOf(scene, cell));
    this.tiler(brush.joins.set).paintCells(addresses, brush.joins.terrain);
  }

  /** The cells that are joined to one and look like it, by the families that `familyOf` puts tiles in. */
  region(start: Cell, familyOf: (tile: number | null) => unknown): Cell[] {
    const family = familyOf(this.tileAt(start));
    const bounds = this.layer?.bounds();
    const isWithin = (cell: Cell): boolean => {
      const [x, y] = addressOf(this.scene, cell);
      if (this.scene.terrain.heightAt(x, y) !== null) return true;
      return (
        !!bounds && x >= bounds.minX && x <= bounds.maxX && y >= bounds.minY && y <= bounds.maxY
      );
    };
    const seen = new Set([keyOf(start)]);
    const cells = [start];
    for (const cell of cells) {
      for (const next of SIDES.map((side) => beside(cell, side))) {
        if (seen.has(keyOf(next))) continue;
        seen.add(keyOf(next));
        if (isWithin(next) && familyOf(this.tileAt(next)) === family) cells.push(next);
      }
      if (cells.length > MAX_PAINTED) throw new Refusal(`That is over ${MAX_PAINTED} cells.`);
    }
    return cells;
  }

  /** Whether tiles here lie on the land, and so need some. */
  get isDraped(): boolean {
    return this.layer === null || this.layer.drape === true;
  }

  private holds(cell: Cell): boolean {
    return !this.isDraped || this.scene.terrain.heightAt(...addressOf(this.scene, cell)) !== null;
  }

  private setsAt(cell: Cell): string[] {
    const tile = this.tileAt(cell);
    return Object.keys((tile !== null && this.scene.tiles.get(tile)?.joins) || {});
  }

  private tiler(set: string): Autotiler {
    const { scene, tilers } = this;
    if (!tilers.has(set)) {
      const ids = Array.from({ length: scene.tiles.count }, (_, i) => i + 1);
      if (!ids.some((id) => scene.tiles.get(id)?.joins?.[set])) addPatchTiles(scene, set);
      tilers.set(set, new Autotiler(this.layer ?? scene.terrain, set, { nearest: true }));
    }
    return tilers.get(set)!;
  }
}
