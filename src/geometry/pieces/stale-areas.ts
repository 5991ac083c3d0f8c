import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnCells } from '../../math/turn.js';
import type { ArtRef } from '../../scene/art/art-ref.js';
import { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { ART, DRAWN, SLOPE } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import { ACTOR, bandOfLayer, COVER, GROUND } from '../surface/bands.js';
import type { Piece } from '../surface/piece.js';
import { FadeTarget } from './fade-target.js';
import { hasParallax, isDraped, reachOfLayer } from './layer-shift.js';
import type { PieceSource } from './piece-source.js';
import type { StaleListener } from './stale-listener.js';
import { StaleStructure } from './stale-structure.js';
import { reachOfTerrain } from './terrain/terrain-pieces.js';
import { Viewpoint } from './viewpoint.js';

/** Reads the change log, and watches the viewpoint, for a cache of one band. */
export class StaleAreas {
  private readonly source: PieceSource;
  private readonly band: number;
  private readonly listener: StaleListener;
  private readonly changes: ChangeReader;
  private readonly structure: StaleStructure;
  private readonly edges = emptyEdges();
  private readonly block = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  /** How things were at the last look. */
  private readonly viewpoint = new Viewpoint();
  private artRevision = 0;
  private wasSloped = false;
  private fade = new FadeTarget();
  private fadeBefore = new FadeTarget();

  constructor(source: PieceSource, band: number, listener: StaleListener) {
    this.source = source;
    this.band = band;
    this.listener = listener;
    this.changes = new ChangeReader(source.scene.changes, DRAWN | SLOPE | ART);
    this.structure = new StaleStructure(source, listener);
  }

  /** Tells the listener what has changed since the last call. Returns false if anything may have. */
  read(): boolean {
    const { changes, source } = this;
    source.scene.index.followArt();
    let known = this.followViewpoint();
    while (known && changes.nextRun()) {
      if (changes.isEverywhere) known = !this.concernsAll(changes);
      else this.locate(changes);
    }
    changes.skip();
    this.artRevision = source.scene.art.revision;
    if (this.band === ACTOR && !source.isForLight) known = this.structure.read(known);
    this.followFade(known);
    return known;
  }

  private followViewpoint(): boolean {
    const { viewpoint: now, scene } = this.source;
    const before = this.viewpoint;
    const panned = now.parallaxX !== before.parallaxX || now.parallaxY !== before.parallaxY;
    const isSame =
      scene.terrain.isSloped === this.wasSloped &&
      now.turn === before.turn &&
      now.time >= before.time &&
      !(panned && scene.layers.some(this.shifts));
    before.copy(now);
    this.wasSloped = scene.terrain.isSloped;
    return isSame;
  }

  private readonly shifts = (layer: Layer): boolean => this.holds(layer) && hasParallax(layer);

  private holds(layer: Layer): boolean {
    const { band, source } = this;
    return bandOfLayer(layer) === band || (band === ACTOR && isDraped(source.scene, layer));
  }

  private concernsAll({ what, subject }: ChangeReader): boolean {
    const { tiles, terrain, layers, art } = this.source.scene;
    if (subject instanceof Layer) {
      // Entities take their object layer's look, and stand on the ramps of any layer.
      const mayDrape = subject.band === 'ground' && terrain.maxHeight > 0;
      const reachesActors = subject.type === 'objects' || mayDrape || (what & SLOPE) !== 0;
      return this.holds(subject) || (this.band === ACTOR && reachesActors);
    }
    if (what === ART ? this.artRevision === art.revision : subject === null) return what !== ART;
    if (what & SLOPE && this.band === ACTOR) return true;
    const isNew = (ref: ArtRef | null): boolean => ref !== null && ref.revision > this.artRevision;
    const anyChanged = (ids: ReadonlySet<number>): boolean =>
      [...ids].some((id) => tiles.kinds[id - 1] === subject || isNew(tiles.kinds[id - 1].art));
    const changed =
      (this.band !== COVER && (anyChanged(terrain.usedTops) || anyChanged(terrain.usedCliffs))) ||
      layers.some(
        (layer) =>
          this.holds(layer) &&
          (layer instanceof TileLayer ? anyChanged(layer.usedTiles) : isNew(layer.art)),
      );
    this.artRevision = art.revision;
    return changed;
  }

  private locate(change: ChangeReader): void {
    const { edges, band, listener, source } = this;
    const { scene, viewpoint } = source;
    const { subject } = change;
    const movesFloor = change.what & SLOPE || (subject === scene.terrain && scene.terrain.isSloped);
    if (movesFloor && listener.invalidateEntities) {
      const { minZ, maxZ } = scene.changes;
      const { unitZ, tileHeight, halfWidth } = scene.projection;
      edges.left = -halfWidth;
      edges.right = halfWidth;
      edges.top = -maxZ * unitZ;
      edges.bottom = tileHeight - minZ * unitZ;
      listener.invalidateEntities(this.spread(change, 0));
    }
    const isDrapedTile = subject instanceof Layer && band === ACTOR && isDraped(scene, subject);
    if ((subject === scene.terrain && band !== COVER) || isDrapedTile) {
      reachOfTerrain(scene, viewpoint, band, edges);
      // A column also makes or unmakes the cliffs between it and its neighbours.
      listener.invalidate(this.spread(change, 1));
    } else if (subject instanceof TileLayer && this.holds(subject)) {
      reachOfLayer(subject, viewpoint, edges);
      listener.invalidate(this.spread(change, 0, subject.shiftX, subject.shiftY));
    }
  }

  /** Grows `edges` from one cell's reach to that of a block of cells, less a shift. */
  private spread(cells: ChangeReader, around: number, shiftX = 0, shiftY = 0): Edges {
    const { edges } = this;
    const { projection } = this.source.scene;
    const { block } = this;
    block.minX = cells.minX - shiftX;
    block.maxX = cells.maxX - shiftX;
    block.minY = cells.minY - shiftY;
    block.maxY = cells.maxY - shiftY;
    const { minX, minY, maxX, maxY } = turnCells(this.source.viewpoint.turn, block, block);
    edges.left += projection.screenX(minX - around, maxY);
    edges.right += projection.screenX(maxX + around, minY);
    edges.top += projection.screenY(minX - around, minY, 0);
    edges.bottom += projection.screenY(maxX + around, maxY, 0);
    return edges;
  }

  /** Only the pieces that begin or cease to be faded are stale. */
  private followFade(known: boolean): void {
    const { source, band, fade: before, fadeBefore: now } = this;
    if (band === GROUND || (known && before.isCurrent(source.scene))) return;
    this.fade = now.follow(source.scene, source.viewpoint.turn);
    this.fadeBefore = before;
    if (!known) return;
    if (before.isOn) source.visitUnfaded(band, before.edges, this.compareFades);
    if (now.isOn) source.visitUnfaded(band, now.edges, this.compareFades);
  }

  private readonly compareFades = (piece: Piece): void => {
    const { listener } = this;
    const isTerrain = piece.entity === null && piece.layer === null;
    if (isTerrain || this.fade.opacityOf(piece) === this.fadeBefore.opacityOf(piece)) return;
    if (piece.entity !== null && listener.invalidateEntities) listener.invalidateEntities(piece);
    else listener.invalidate(piece);
  };
}
