import { TopologicalSorter } from '../../geometry/order/topological-sorter.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { ACTOR, ON_TOP } from '../../geometry/surface/bands.js';
import { PieceList } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Raster } from '../gpu/raster.js';
import type { ActorLists } from './actor-lists.js';
import { fillSilhouette, listHiders } from './silhouettes.js';

const strip = { left: 0, top: -Infinity, right: 0, bottom: Infinity };

/** The `topological` mode. One move can reorder anything, so each frame writes and lists all afresh. */
export class TopologicalLister {
  /** How many pieces of tiles and terrain the last frame visited. */
  visited = 0;
  private readonly source: PieceSource;
  private readonly lists: ActorLists;
  private readonly pieces = new PieceList();
  private readonly sorter = new TopologicalSorter();

  constructor(source: PieceSource, lists: ActorLists) {
    this.source = source;
    this.lists = lists;
  }

  /** Returns the scene time at which an animation among them moves on. */
  list(view: Raster): number {
    const { source, pieces, lists } = this;
    const { records } = lists.painted;
    lists.clear();
    pieces.count = this.visited = 0;
    const expires = source.visitBand(ACTOR, view.area, this.add);
    const draws = this.sorter.sort(pieces.items, pieces.count, source.scene.projection);
    for (let draw = 0; draw < draws.length; draw++) {
      const piece = pieces.items[draws.node(draw)];
      records.write(draw, piece);
      strip.left = view.edgeBefore(draws.clipLeft(draw));
      strip.right = view.edgeBefore(draws.clipRight(draw));
      records.clip(draw, strip);
      lists.painted.add(draw);
      if (fillSilhouette(records, draw, piece)) lists.silhouettes.add(draw);
    }
    listHiders(lists);
    return Math.min(expires, source.visitBand(ON_TOP, view.area, this.addOnTop));
  }

  private readonly add = (piece: Piece): void => {
    if (piece.entity === null) this.visited++;
    this.pieces.push(piece);
  };

  private readonly addOnTop = (piece: Piece): void => {
    const { painted, onTop } = this.lists;
    const record = painted.length + onTop.length;
    onTop.records.write(record, piece);
    onTop.add(record);
  };
}
