import { emptyBox, emptyEdges } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { interiorOf } from '../cutaway/interior.js';
import type { Section } from '../cutaway/section.js';
import { hasCards } from '../walls/find-walls.js';
import { wallsOf } from '../walls/wall-map.js';
import type { WallMap } from '../walls/wall-map.js';
import { reachOfLayer } from './layer-shift.js';
import type { Drawable } from './drawable.js';
import type { StaleListener } from './stale-listener.js';
import type { Viewpoint } from './viewpoint.js';

/** A card lies this far off a wall at most, in cells. */
const MARGIN = 1 / 8;
const NO_SECTIONS: readonly Section[] = [];
const box = emptyBox();
const [edges, reach] = [emptyEdges(), emptyEdges()];

/** Tells of the actors that have changed for the sake of others: beside a wall that has, or in an opened building. */
export class StaleStructure {
  private readonly scene: Drawable;
  private readonly viewpoint: Viewpoint;
  private readonly listener: StaleListener;
  private walls: WallMap | null = null;
  private place = 0;
  private sections = NO_SECTIONS;

  constructor(source: { scene: Drawable; viewpoint: Viewpoint }, listener: StaleListener) {
    this.scene = source.scene;
    this.viewpoint = source.viewpoint;
    this.listener = listener;
  }

  /** Unless all else `isKnown`, it only catches up. Returns false if anything may have changed. */
  read(isKnown: boolean): boolean {
    const { turn } = this.viewpoint;
    const sections = interiorOf(this.scene)?.sections ?? NO_SECTIONS;
    const walls = wallsOf(this.scene, turn);
    const { log } = walls;
    isKnown &&= walls === this.walls && log.knowsSince(this.place);
    for (; isKnown && this.place < log.end; this.place++) this.tell(log.at(this.place), hasCards);
    if (isKnown && sections !== this.sections) {
      const buildings = new Set([...this.sections, ...sections].map(({ building }) => building));
      for (const { bounds } of buildings)
        this.tell(turnFootprint(turn, Object.assign(box, bounds)), hasActorTiles);
    }
    this.walls = walls;
    this.place = log.end;
    this.sections = sections;
    return isKnown;
  }

  /** Of all that is over and beside a box. */
  private tell(
    { x0, y0, z0, x1, y1 }: Readonly<Box>,
    isConcerned: (layer: Layer) => boolean,
  ): void {
    const { projection, changes, layers } = this.scene;
    box.x0 = x0 - MARGIN;
    box.y0 = y0 - MARGIN;
    box.z0 = Math.min(z0, changes.minZ);
    box.x1 = x1 + MARGIN;
    box.y1 = y1 + MARGIN;
    box.z1 = changes.maxZ + this.highestTile();
    projection.silhouette(box, edges);
    this.listener.invalidateEntities?.(edges);
    if (layers.some(isConcerned)) this.listener.invalidate(edges);
  }

  /** In levels. */
  private highestTile(): number {
    const { layers, projection } = this.scene;
    let highest = 0;
    for (let i = 0; i < layers.length; i++) {
      if (!hasActorTiles(layers[i])) continue;
      const { top } = reachOfLayer(layers[i] as TileLayer, this.viewpoint, reach);
      highest = Math.max(highest, -top / projection.unitZ);
    }
    return highest;
  }
}

function hasActorTiles(layer: Layer): boolean {
  return layer instanceof TileLayer && layer.settings.band === 'actor';
}
