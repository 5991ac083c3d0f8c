import { TopologicalSorter } from '../../geometry/order/topological-sorter.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { ACTOR } from '../../geometry/surface/bands.js';
import { PieceList } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import type { Records } from '../gpu/records.js';
import { fillSilhouette } from './silhouettes.js';

const strip = { left: 0, top: -Infinity, right: 0, bottom: Infinity };

/** The `topological` mode. One move can reorder anything, so each frame starts afresh. */
export class GraphPainter {
  /** How many pieces of tiles and terrain the last frame visited. */
  visited = 0;
  private readonly pieces = new PieceList();
  private sorter: TopologicalSorter | null = null;

  /** Writes records from number 0 on, and lists them in the passes. Returns when they expire. */
  paint(
    source: PieceSource,
    raster: Raster,
    records: Records,
    pass: QuadPass,
    silhouettes: QuadPass,
  ): number {
    const { pieces } = this;
    pieces.count = this.visited = 0;
    const expires = source.visitBand(ACTOR, raster.area, this.add);
    this.sorter ??= new TopologicalSorter();
    const draws = this.sorter.sort(pieces.items, pieces.count, source.scene.projection);
    for (let draw = 0; draw < draws.length; draw++) {
      records.write(draw, pieces.items[draws.node(draw)]);
      strip.left = raster.edgeBefore(draws.clipLeft(draw));
      strip.right = raster.edgeBefore(draws.clipRight(draw));
      records.clip(draw, strip);
      pass.push(draw);
      if (fillSilhouette(records, draw, pieces.items[draws.node(draw)])) silhouettes.push(draw);
    }
    return expires;
  }

  private readonly add = (piece: Piece): void => {
    if (piece.entity === null) this.visited++;
    this.pieces.push(piece);
  };
}
