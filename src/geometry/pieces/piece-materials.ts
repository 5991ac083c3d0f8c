import { emptyEdges, widen } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { Material } from '../../scene/materials/registry.js';
import { useOf } from '../../scene/materials/use.js';
import { NO_TOP } from '../surface/piece.js';
import type { Piece } from '../surface/piece.js';
import type { Drawable } from './drawable.js';

/** Gives pieces their materials, and room for their art to move in. Only the renderer has one. */
export class PieceMaterials {
  /** No art is moved farther than this, in art pixels. */
  readonly mostReach: number;
  /** How far the art of cells and layers may lie outside its usual place. */
  cellMargin = 0;
  private readonly scene: Drawable;
  private readonly edges = emptyEdges();
  private tilesReach = false;
  private seenTiles = -1;

  constructor(scene: Drawable) {
    this.scene = scene;
    this.mostReach = Math.min(Math.ceil(scene.projection.tileWidth), 1023);
  }

  /** To be called before each frame. */
  follow(): void {
    const { tiles, layers } = this.scene;
    if (this.seenTiles !== tiles.revision + tiles.count) {
      this.seenTiles = tiles.revision + tiles.count;
      this.tilesReach = tiles.kinds.some(({ settings }) => reaches(settings.material));
    }
    let mayReach = this.tilesReach;
    for (let i = 0; i < layers.length; i++) {
      const { type, settings } = layers[i];
      mayReach ||= type === 'objects' ? settings.band !== 'actor' : reaches(settings.material);
    }
    this.cellMargin = mayReach ? this.mostReach : 0;
  }

  /** Where the art of cells that usually lies within some edges may lie. It is only lent. */
  around(edges: Edges): Edges {
    return widen(edges, this.cellMargin, this.edges);
  }

  assign(piece: Piece): void {
    const material = this.materialOf(piece);
    piece.material = material && useOf(material);
    piece.reach = 0;
    if (piece.material === null) return;
    piece.artHeight = this.heightOf(piece);
    if (piece.stamp === null) return;
    piece.reach = Math.min(Math.ceil(piece.material.reach * piece.artHeight), this.mostReach);
    widen(piece, piece.reach, piece);
  }

  /** That of its entity or its tile, or else that of its layer. */
  private materialOf({ entity, layer, gridX, gridY, flags }: Piece): Material | null {
    if (entity !== null) {
      return entity.settings.material ?? entity.ownLayer?.settings.material ?? null;
    }
    const { terrain, tiles } = this.scene;
    const ofTerrain = flags & NO_TOP ? terrain.cliffs : terrain.tops;
    const cells = layer === null ? ofTerrain : layer instanceof TileLayer && layer.cells;
    const id = cells ? cells.get(gridX, gridY) & TILE_ID_MASK : 0;
    const own = id === 0 ? null : tiles.kinds[id - 1].settings.material;
    return own ?? layer?.settings.material ?? null;
  }

  /** An entity has one for all its parts and frames, so that they move as one. */
  private heightOf(piece: Piece): number {
    const { index, projection } = this.scene;
    const { entity, x0, y0, x1, y1, z0, top, bottom } = piece;
    let height = bottom - top;
    if (entity !== null) height = index.screenHeightOf(entity.slot);
    else if (piece.layer?.type !== 'image')
      height = projection.screenY((x0 + x1) / 2, (y0 + y1) / 2, z0) - top;
    return Math.min(Math.max(Math.round(height), 1), 4095);
  }
}

function reaches(material: Material | null): boolean {
  return material !== null && useOf(material).reach > 0;
}
