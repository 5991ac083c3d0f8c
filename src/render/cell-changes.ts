import { emptyEdges } from '../math/shapes.js';
import type { Edges } from '../math/shapes.js';
import { TERRAIN_SOURCE } from '../changes/change-log.js';
import type { Band } from '../cells/layer.js';
import { reachOfLayer } from '../pieces/layer-pieces.js';
import { reachOfTerrain } from '../pieces/terrain-pieces.js';
import type { Scene } from '../scene/scene.js';
import type { TileLayer } from '../cells/tile-layer.js';

const edges = emptyEdges();

/** Reads a scene's log of changed cells as the screen areas of one band that they may affect. */
export class CellChanges {
  private readonly scene: Scene;
  private readonly band: Band;
  private seen = 0;
  private look = -1;

  constructor(scene: Scene, band: Band) {
    this.scene = scene;
    this.band = band;
  }

  /** Visits the changes since the last call. Returns false if anything may have changed. */
  read(visit: (edges: Edges) => void): boolean {
    const { cells, look } = this.scene.changes;
    const known = look === this.look && cells.holdsSince(this.seen);
    for (let change = this.seen; known && change < cells.end; change++) {
      const at = cells.offsetOf(change);
      if (this.locate(cells.entries[at], cells.entries[at + 1], cells.entries[at + 2]))
        visit(edges);
    }
    this.seen = cells.end;
    this.look = look;
    return known;
  }

  private locate(x: number, y: number, source: number): boolean {
    const { scene, band } = this;
    const { halfWidth, halfHeight } = scene.projection;
    const isTerrain = source === TERRAIN_SOURCE;
    const layer = isTerrain ? null : (scene.layers[source] as TileLayer);
    let reach: Edges;
    if (layer === null && band !== 'cover') reach = reachOfTerrain(scene, band);
    else if (layer?.settings.band === band) reach = reachOfLayer(layer);
    else return false;
    // A column also makes or unmakes the cliffs between it and its neighbours.
    const around = isTerrain ? 1 : 0;
    edges.left = (x - y - around) * halfWidth + reach.left;
    edges.right = (x - y + around) * halfWidth + reach.right;
    edges.top = (x + y - around) * halfHeight + reach.top;
    edges.bottom = (x + y + around) * halfHeight + reach.bottom;
    return true;
  }
}
