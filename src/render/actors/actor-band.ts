import { EqualDepth, GreaterDepth, LessDepth, LessEqualDepth } from 'three';
import { emptyEdges } from '../../math/shapes.js';
import { goesByDepth } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import * as bands from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { ExactPasses } from '../exact/exact-passes.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import { MOST_ALPHA, pieceMaterial, SOFT_ALPHA, SOLID_ALPHA } from '../gpu/materials.js';
import type { PassOptions } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { FLOOR_LIFT, Records, WORDS } from '../gpu/records.js';
import { RENDER_ORDER } from '../render-order.js';
import { watchBand } from '../staleness.js';
import { CARD, Cast, ON_TOP, SILHOUETTE, SOFT, SOLID } from './cast.js';
import { CellActors } from './cell-actors.js';
import { EntityActors } from './entity-actors.js';
import { GraphPainter } from './graph-painter.js';
import { listHiders } from './silhouettes.js';
import type { SortedList } from './sorted-list.js';
import { sortCastByInsertion } from './insertion-sort.js';
import { Ties } from './ties.js';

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
  readonly cast: Cast;
  private readonly cells: CellActors;
  private readonly entities: EntityActors;
  private readonly readChanges: () => boolean;
  private ties: Ties | null = null;
  private readonly graph = new GraphPainter();
  readonly solid: QuadPass;
  readonly painted: QuadPass;
  readonly tied: QuadPass;
  readonly soft: QuadPass;
  private readonly hiders: QuadPass;
  readonly silhouettes: QuadPass;
  private readonly onTop: QuadPass;
  /** What the records were written for. A mode of `null` means that they are void. */
  mode: DrawMode | null = null;
  /** Whether the passes that test depth are in use, and not the painter's one. */
  byDepth = true;
  /** Whether `exact` has listed the tied and the translucent pass, as cuts. */
  isCut = false;
  /** Records are kept for this many pixels around the view. */
  margin = 0;
  private readonly area = emptyEdges();
  isLevelCards = false;
  private exact: ExactPasses | null = null;

  constructor(source: PieceSource, raster: Raster, art: ArtTexture) {
    this.source = source;
    this.raster = raster;
    this.records = new Records(source.scene.projection, art);
    this.cast = new Cast(this.records);
    this.cells = new CellActors(source, this.cast);
    this.entities = new EntityActors(source, this.cast);
    this.readChanges = watchBand(source, bands.ACTOR, {
      spoil: (edges) => this.cells.spoil(edges),
      spoilEntities: (edges) => this.entities.spoil(edges),
    });
    const { actor, onTop } = RENDER_ORDER;
    const writes = { depthFunc: LessEqualDepth, depthWrite: true, blends: false };
    const soft = { alpha: SOFT_ALPHA, depthFunc: LessDepth, late: true };
    const hidden = { alpha: MOST_ALPHA, depthFunc: GreaterDepth, late: true, asSilhouette: true };
    this.solid = this.addPass('solid', actor, { ...writes, alpha: SOLID_ALPHA });
    this.painted = this.addPass('painted', actor, {});
    this.tied = this.addPass('tied', actor + 0.25, { depthFunc: EqualDepth });
    this.soft = this.addPass('translucent', actor + 0.5, soft);
    this.hiders = this.addPass('hiders', actor + 0.6, {
      ...writes,
      alpha: SOLID_ALPHA,
      late: true,
    });
    this.hiders.onBeforeRender = () => void (this.hiders.material.colorWrite = false);
    this.silhouettes = this.addPass('silhouettes', actor + 0.75, hidden);
    this.onTop = this.addPass('on top', onTop, { late: true });
  }

  /** Makes the next update start afresh. */
  invalidate(): void {
    this.mode = null;
  }

  /** Leaves out the passes that a mode never uses. */
  showPassesOf(mode: DrawMode): void {
    const byDepth = goesByDepth(mode);
    this.solid.visible = this.tied.visible = this.soft.visible = byDepth;
    this.painted.visible = this.hiders.visible = !byDepth;
  }

  /** Lists the passes. `isAlone` says that nothing else is tested against their depths. */
  update(mode: DrawMode, variant: number, isAlone: boolean): void {
    const { records, passes, raster } = this;
    const moved = records.origin.follow(raster.area);
    if (!this.readChanges() || moved || mode !== this.mode) {
      this.cast.clear(mode);
      this.chooseExact(mode);
      this.cells.forget();
      this.entities.forget();
      for (let i = 0; i < passes.length; i++) passes[i].restart();
    }
    // Void until all is written, in case a limit is met on the way.
    this.mode = null;
    if (mode === 'topological') this.paintByGraph();
    else this.followCast(mode, isAlone);
    if (!goesByDepth(mode)) listHiders(records, this.silhouettes, this.painted, this.hiders);
    this.mode = mode;
    this.painted.visible = !this.byDepth;
    for (let i = 0; i < passes.length; i++) {
      if (!this.isCut) passes[i].cuts = null;
      passes[i].choose(variant | records.variant);
    }
  }

  /** Drops what the GPU holds. The next update sends it again. */
  release(): void {
    this.invalidate();
    this.records.dispose();
    this.exact?.release();
    for (const pass of this.passes) pass.forget();
  }

  private chooseExact(mode: DrawMode): void {
    const { cast, raster, tied, soft } = this;
    if (mode === 'exact') this.exact ??= new ExactPasses(cast, raster, tied, soft);
    this.exact?.forget();
    cast.follower = mode === 'exact' ? this.exact : null;
    this.isCut = false;
  }

  private paintByGraph(): void {
    const { source, raster } = this;
    this.byDepth = false;
    this.painted.restart();
    this.silhouettes.restart();
    const expires = this.graph.paint(source, raster, this.records, this.painted, this.silhouettes);
    this.onTop.restart();
    this.expires = Math.min(expires, source.visitBand(bands.ON_TOP, raster.area, this.addOnTop));
    this.visited = this.graph.visited;
  }

  private readonly addOnTop = (piece: Piece): void => {
    const record = this.painted.quads + this.onTop.quads;
    this.records.write(record, piece);
    this.onTop.push(record);
  };

  private followCast(mode: DrawMode, isAlone: boolean): void {
    const { cast, cells, entities, solid, tied, soft, painted } = this;
    if (this.ties === null) {
      this.ties = new Ties(cast);
      sortCastByInsertion(cast);
    }
    const area = this.raster.grownArea(this.margin, this.area);
    cells.update(area);
    entities.update(area);
    this.expires = Math.min(cells.expires, entities.expires);
    this.visited = cells.visited;
    const retied = cast.byTie.update();
    if (retied) this.survey();
    // Cards on one level are the same picture by depth as in their order of ties, drawn just once.
    const isPainted = this.isLevelCards && isAlone && this.records.lowest >= 0;
    const byDepth = goesByDepth(mode) && !isPainted;
    const switched = byDepth !== this.byDepth;
    const wasCut = this.isCut;
    this.byDepth = byDepth;
    this.isCut = false;
    if (switched) for (const pass of [solid, tied, soft, painted]) pass.restart();
    if (!goesByDepth(mode)) {
      if (cast.byTuple.update() || switched) this.list(painted, cast.byTuple, SOLID | SOFT);
      if (this.silhouettes.quads > 0) this.list(this.silhouettes, cast.byTuple, SILHOUETTE);
      return;
    }
    if (retied || switched)
      this.list(byDepth ? solid : painted, cast.byTie, byDepth ? SOLID : SOLID | SOFT);
    if (!byDepth) return;
    this.isCut = mode === 'exact' && (this.exact as ExactPasses).update(wasCut);
    if (this.isCut) return;
    if (cast.byTuple.update() || switched || wasCut) this.list(soft, cast.byTuple, SOFT);
    if (cast.softCount === 0) tied.restart();
    else if (this.ties) this.ties.list(tied, switched || wasCut);
    else this.list(tied, cast.byTie, SOLID | SOFT);
  }

  private survey(): void {
    const { records, silhouettes, onTop } = this;
    const { kinds, byTie } = this.cast;
    let level = NaN;
    this.isLevelCards = true;
    silhouettes.restart();
    onTop.restart();
    for (let i = 0; i < byTie.count; i++) {
      const record = byTie.items[i];
      if (kinds[record] & SILHOUETTE) silhouettes.push(record);
      if (kinds[record] & ON_TOP) onTop.push(record);
      else if (this.isLevelCards) {
        const lift = records.floats[record * WORDS + FLOOR_LIFT];
        const isPlainCard =
          (kinds[record] & (CARD | SILHOUETTE)) === CARD && !records.isSloped(record);
        this.isLevelCards = isPlainCard && (i === 0 || lift === level);
        level = lift;
      }
    }
  }

  private list(pass: QuadPass, { items, count }: SortedList, kind: number): void {
    const { kinds } = this.cast;
    pass.restart();
    for (let i = 0; i < count; i++) if (kinds[items[i]] & kind) pass.push(items[i]);
  }

  private addPass(name: string, renderOrder: number, options: PassOptions): QuadPass {
    const pass = new QuadPass(name, pieceMaterial(this.raster, this.records, options), renderOrder);
    this.passes.push(pass);
    return pass;
  }
}
