import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { StaleAreas } from '../../geometry/pieces/stale-areas.js';
import { ACTOR } from '../../geometry/surface/bands.js';
import { emptyEdges, EVERYWHERE } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { ExactLister } from '../exact/exact-lister.js';
import type { Device } from '../gpu/device.js';
import { nextStep } from '../gpu/material-time.js';
import type { Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import { ParticleChain } from '../particles/particle-chain.js';
import { Particles } from '../particles/particles.js';
import { Sprites } from '../sprites/sprites.js';
import { ActorLister } from './actor-lister.js';
import { ActorLists } from './actor-lists.js';
import { ActorSet } from './actor-set.js';
import type { Damage } from './actor-set.js';
import { CellActors } from './cell-actors.js';
import { EntityActors } from './entity-actors.js';
import { TopologicalLister } from './topological-lister.js';

const edges = emptyEdges();

/** Keeps the draw lists of everything with depth, and of the entities on top, up to date with the scene. */
export class ActorBand {
  readonly records: Records;
  readonly lists: ActorLists;
  readonly sprites: Sprites;
  /** The scene time at which an animation in view moves on. */
  expires = Infinity;
  /** How many pieces of tiles and terrain the last update visited. */
  visited = 0;
  private readonly source: PieceSource;
  private readonly damage: Damage;
  private readonly actors: ActorSet;
  private readonly cells: CellActors;
  private readonly entities: EntityActors;
  private readonly changes: StaleAreas;
  private readonly lister: ActorLister;
  private particleChain: ParticleChain | null = null;
  private particles: Particles | null = null;
  private exact: ExactLister | null = null;
  private topological: TopologicalLister | null = null;
  /** What the records were written for. With `null` they are void. */
  private mode: DrawMode | null = null;
  /** What the lists were made from. */
  private listedRevision = -1;
  private listedMayPaint = false;
  /** That of the last frame. */
  private time = 0;

  constructor(device: Device, source: PieceSource, damage: Damage) {
    this.source = source;
    this.damage = damage;
    this.records = new Records(device, source);
    this.lists = new ActorLists(this.records);
    this.actors = new ActorSet(this.records, damage);
    this.cells = new CellActors(source, this.actors);
    this.sprites = new Sprites(source, this.actors, damage);
    this.entities = new EntityActors(source, this.actors, this.sprites);
    this.lister = new ActorLister(this.actors, this.sprites, this.lists);
    this.changes = new StaleAreas(source, ACTOR, {
      invalidate: (edges) => this.cells.invalidate(source.materials?.around(edges) ?? edges),
      invalidateEntities: (edges) => this.entities.invalidate(edges),
    });
  }

  /** The sum of their areas on the screen, where that is known. */
  get area(): number {
    return this.actors.area + this.sprites.looks.area;
  }

  /** Makes the next update start afresh. */
  invalidate(): void {
    this.mode = null;
  }

  /** `raster` holds `view`. `mayPaint` says that nothing else needs their depths. */
  update(mode: DrawMode, view: Raster, raster: Raster, mayPaint: boolean): void {
    const { cells, entities } = this;
    const isKnown = this.changes.read() && mode === this.mode && mode !== 'topological';
    if (!isKnown || this.records.walls.isOvergrown()) this.restart(mode);
    // Void until all is written, in case a limit is met on the way.
    this.mode = null;
    if (mode === 'topological') {
      this.topological ??= new TopologicalLister(this.source, this.lists);
      this.expires = this.topological.list(view);
      this.visited = this.topological.visited;
    } else {
      cells.update(raster.area);
      this.updateParticles(mode, raster.area);
      entities.update(raster.area);
      this.expires = Math.min(cells.expires, entities.expires);
      this.visited = cells.visited;
      this.list(mode, raster, mayPaint && this.records.lowest >= 0);
    }
    this.mode = mode;
  }

  /** Tells where dashes and materials have moved by a time, and has the picture expire when they next move. */
  followTime(time: number, ofDashes: Damage): void {
    const { polygons, materials } = this.records;
    if (polygons?.flowing.size) {
      for (const record of polygons.flowing)
        if (!this.followSteps(record, 1, time, ofDashes)) polygons.flowing.delete(record);
    }
    if (materials?.moving.size) {
      for (const record of materials.moving.keys()) {
        const period = materials.moving.get(record) as number;
        if (!this.followSteps(record, period, time, this.damage)) materials.moving.delete(record);
      }
    }
    this.time = time;
  }

  /** For a record that changes every so many ticks. Returns false if it has been freed. */
  private followSteps(record: number, period: number, time: number, damage: Damage): boolean {
    const { records, lists } = this;
    const listed = this.mode === 'topological' ? lists.painted.length + lists.onTop.length : 0;
    if (record >= listed && !this.actors.order.kinds[record]) return false;
    const next = nextStep(time, period);
    if (next !== nextStep(this.time, period)) damage.invalidate(records.edgesOf(record, edges));
    this.expires = Math.min(this.expires, next);
    return true;
  }

  private updateParticles(mode: DrawMode, area: Edges): void {
    const { source, actors } = this;
    const hasAny = source.scene.swarms.length > 0;
    if (takesSprites(mode)) {
      if (hasAny) this.particles ??= new Particles(source, actors, this.damage);
      this.particles?.update(area);
    } else {
      if (hasAny) this.particleChain ??= new ParticleChain(source, actors);
      this.particleChain?.update(area);
    }
  }

  private restart(mode: DrawMode): void {
    this.actors.clear(mode);
    this.records.walls.clear();
    this.cells.forget();
    this.entities.restart(takesSprites(mode));
    this.particleChain?.forget();
    this.particles?.forget();
    this.damage.invalidate(EVERYWHERE);
    if (mode === 'exact') (this.exact ??= new ExactLister(this.actors)).restart();
  }

  private list(mode: DrawMode, raster: Raster, mayPaint: boolean): void {
    const exact = mode === 'exact' ? this.exact : null;
    const revision = this.actors.revision + this.sprites.revision + (this.particles?.revision ?? 0);
    const isSame = revision === this.listedRevision && mayPaint === this.listedMayPaint;
    const hasNewPixels = exact?.follow(raster) ?? false;
    if (isSame && !hasNewPixels) return;
    this.listedRevision = revision;
    this.listedMayPaint = mayPaint;
    const particles = this.particles?.order.list.length ? this.particles : null;
    this.lister.list(mode, mayPaint, exact, particles);
  }
}

/** The other modes need each actor as a piece. */
function takesSprites(mode: DrawMode): boolean {
  return mode === 'zbuffer' || mode === 'tuple';
}
