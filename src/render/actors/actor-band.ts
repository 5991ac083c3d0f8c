import { EqualDepth, GreaterDepth, LessDepth, LessEqualDepth } from 'three';
import type { DrawMode } from '../../order/draw-mode.js';
import type { PieceSource } from '../../pieces/piece-source.js';
import { StaleAreas } from '../../pieces/stale-areas.js';
import * as bands from '../../surface/bands.js';
import type { Piece } from '../../surface/piece.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import { MOST_ALPHA, pieceMaterial, SOFT_ALPHA, SOLID_ALPHA } from '../gpu/materials.js';
import type { PassOptions } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import { RENDER_ORDER } from '../render-order.js';
import { Cast, ON_TOP, SILHOUETTE, SOLID } from './cast.js';
import { EntityActors } from './entity-actors.js';
import { GraphPainter } from './graph-painter.js';
import { StaticActors } from './static-actors.js';
import { ON_ITS_TOP, Ties } from './ties.js';

/** Everything with depth, and the entities on top, as a few draw calls. */
export class ActorBand {
  readonly records: Records;
  readonly passes: QuadPass[] = [];
  /** The scene time at which an animation in view moves on. */
  expires = Infinity;
  /** How many pieces of tiles and terrain the last update visited. */
  visited = 0;
  private readonly source: PieceSource;
  private readonly raster: Raster;
  private readonly cast: Cast;
  private readonly statics: StaticActors;
  private readonly entities: EntityActors;
  private readonly stale: StaleAreas;
  private readonly ties: Ties;
  private readonly graph = new GraphPainter();
  private readonly solid: QuadPass;
  private readonly painted: QuadPass;
  private readonly tied: QuadPass;
  private readonly soft: QuadPass;
  private readonly silhouettes: QuadPass;
  private readonly onTop: QuadPass;
  /** What the records were written for. A mode of `null` means that they are void. */
  private mode: DrawMode | null = null;

  constructor(source: PieceSource, raster: Raster, art: ArtTexture) {
    this.source = source;
    this.raster = raster;
    this.records = new Records(source.scene.projection, art);
    this.cast = new Cast(this.records);
    this.statics = new StaticActors(source, this.cast);
    this.entities = new EntityActors(source, this.cast);
    this.stale = new StaleAreas(source, bands.ACTOR, {
      spoil: (edges) => this.statics.spoil(edges),
      spoilEntities: (edges) => this.entities.spoil(edges),
    });
    this.ties = new Ties(this.cast);
    const { actor, onTop } = RENDER_ORDER;
    const writes = { depthFunc: LessEqualDepth, depthWrite: true, blends: false };
    const soft = { alpha: SOFT_ALPHA, depthFunc: LessDepth, late: true };
    const hidden = { alpha: MOST_ALPHA, depthFunc: GreaterDepth, late: true, asSilhouette: true };
    this.solid = this.addPass('solid', actor, { ...writes, alpha: SOLID_ALPHA });
    this.painted = this.addPass('painted', actor, {});
    this.tied = this.addPass('tied', actor + 0.25, { depthFunc: EqualDepth });
    this.soft = this.addPass('translucent', actor + 0.5, soft);
    this.silhouettes = this.addPass('silhouettes', actor + 0.75, hidden);
    this.onTop = this.addPass('on top', onTop, { late: true });
  }

  /** Makes the next update start afresh. */
  invalidate(): void {
    this.mode = null;
  }

  /** Leaves out the passes that a mode never uses. */
  showPassesOf(mode: DrawMode): void {
    const byDepth = mode === 'zbuffer';
    this.solid.visible = this.tied.visible = this.soft.visible = byDepth;
    this.silhouettes.visible = byDepth;
    this.painted.visible = !byDepth;
  }

  update(mode: DrawMode, variant: number): void {
    const { records, passes, raster } = this;
    const moved = records.origin.follow(raster.area);
    if (!this.stale.read() || moved || mode !== this.mode) {
      this.cast.clear(mode);
      this.statics.forget();
      this.entities.forget();
      for (let i = 0; i < passes.length; i++) passes[i].restart();
    }
    // Void until all is written, in case a limit is met on the way.
    this.mode = null;
    if (mode === 'topological') this.paintByGraph();
    else this.followCast(mode);
    this.mode = mode;
    records.upload();
    for (let i = 0; i < passes.length; i++) {
      passes[i].finish();
      passes[i].material.choose(variant | records.variant);
    }
  }

  /** Drops what the GPU holds. The next update sends it again. */
  release(): void {
    this.invalidate();
    this.records.dispose();
    for (const pass of this.passes) pass.forget();
  }

  private paintByGraph(): void {
    const { source, raster } = this;
    this.painted.restart();
    const expires = this.graph.paint(source, raster, this.records, this.painted);
    this.onTop.restart();
    this.expires = Math.min(expires, source.visitBand(bands.ON_TOP, raster.area, this.addOnTop));
    this.visited = this.graph.visited;
  }

  private readonly addOnTop = (piece: Piece): void => {
    const record = this.painted.quads + this.onTop.quads;
    this.records.write(record, piece);
    this.onTop.push(record);
  };

  private followCast(mode: DrawMode): void {
    const { cast, statics, entities, raster } = this;
    statics.update(raster.area);
    entities.update(raster.area);
    this.expires = Math.min(statics.expires, entities.expires);
    this.visited = statics.visited;
    if (cast.byTie.update()) this.listByTie();
    if (cast.byTuple.update()) {
      const pass = mode === 'zbuffer' ? this.soft : this.painted;
      const { items, count } = cast.byTuple;
      pass.restart();
      for (let i = 0; i < count; i++) pass.push(items[i]);
    }
    if (mode !== 'zbuffer' || cast.softCount === 0) this.tied.restart();
    else this.listTied();
  }

  private listByTie(): void {
    const { solid, silhouettes, onTop } = this;
    const { kinds, byTie } = this.cast;
    solid.restart();
    silhouettes.restart();
    onTop.restart();
    for (let i = 0; i < byTie.count; i++) {
      const record = byTie.items[i];
      if (kinds[record] & SOLID) solid.push(record);
      if (kinds[record] & SILHOUETTE) silhouettes.push(record);
      if (kinds[record] & ON_TOP) onTop.push(record);
    }
  }

  private listTied(): void {
    const { cast, tied, ties } = this;
    const byLeft = cast.listByLeft();
    if (!byLeft.update()) return;
    ties.find(byLeft);
    tied.restart();
    for (let i = 0; i < cast.byTie.count; i++) {
      const record = cast.byTie.items[i];
      const mark = ties.marks[record];
      if (mark !== 0 && cast.kinds[record] !== ON_TOP) tied.push(record, mark === ON_ITS_TOP);
    }
  }

  private addPass(name: string, renderOrder: number, options: PassOptions): QuadPass {
    const pass = new QuadPass(name, pieceMaterial(this.raster, this.records, options), renderOrder);
    this.passes.push(pass);
    return pass;
  }
}
