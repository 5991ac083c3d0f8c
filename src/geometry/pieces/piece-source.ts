import { emptyEdges, EVERYWHERE, widen } from '../../math/shapes.js';
import type { Edges, Point3, Rect } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import type { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import { Cuts } from '../cutaway/cuts.js';
import { interiorOf } from '../cutaway/interior.js';
import { ACTOR, bandOfEntity, bandOfLayer, BANDS, GROUND, ON_TOP } from '../surface/bands.js';
import type { PieceVisitor } from '../surface/piece.js';
import { wallsOf } from '../walls/wall-map.js';
import type { Sampling } from '../surface/sampling.js';
import { drawnBounds } from './bounds.js';
import type { Drawable } from './drawable.js';
import { DRAPE_LEVELS } from './entities/draped-entities.js';
import { visitEntity } from './entities/entity-pieces.js';
import { visitLayer } from './layer-pieces.js';
import { ParticlePieces } from './particles/particle-pieces.js';
import type { PieceMaterials } from './piece-materials.js';
import { visitTerrain } from './terrain/terrain-pieces.js';
import { Viewpoint } from './viewpoint.js';
import { Visit } from './visit.js';

/**
 * A scene seen from a viewpoint, and the only way to its pieces. They come in tie order: where
 * surfaces coincide, the later wins. Each visit returns the scene time at which an animation among
 * them moves on. Visits allocate nothing, and may be made from within a visitor.
 */
export class PieceSource {
  readonly scene: Drawable;
  readonly viewpoint: Viewpoint;
  /**
   * Its pieces are to cast shadows: no fade thins them, no building opens round a followed entity, and
   * slopes that face away are among them.
   */
  isForLight = false;
  /** Its pieces are what picks meet: hit areas, and lines and texts at a size that a pointer can find. */
  isForPicks = false;
  /** That of the picture which its pieces are for. With `null` they have their images' own texels. */
  sampling: Sampling | null = null;
  /** With `null` its pieces have no materials. */
  materials: PieceMaterials | null = null;
  private readonly idle: Visit[] = [];
  private particles: ParticlePieces | null = null;
  private readonly searched = emptyEdges();

  constructor(scene: Drawable, viewpoint: Viewpoint = new Viewpoint().aim(scene)) {
    this.scene = scene;
    this.viewpoint = viewpoint;
  }

  /** The pieces of every band that touch a screen area. */
  visitAll(area: Edges, visitor: PieceVisitor): number {
    const visit = this.begin(area, visitor);
    for (let i = 0; i < BANDS.length; i++) this.fill(visit, BANDS[i]);
    return this.end(visit);
  }

  visitBand(band: number, area: Edges, visitor: PieceVisitor): number {
    const visit = this.begin(area, visitor);
    this.fill(visit, band);
    return this.end(visit);
  }

  /** As `visitBand`, but as if the scene had no fade, and without particles. */
  visitUnfaded(band: number, area: Edges, visitor: PieceVisitor): void {
    const visit = this.begin(area, visitor);
    visit.fade.isOn = false;
    this.fill(visit, band, false);
    this.end(visit);
  }

  /** The actors that are not entities: raised terrain, and the tiles of actor layers. */
  visitActorCells(area: Edges, visitor: PieceVisitor): number {
    const visit = this.begin(area, visitor);
    visitTerrain(visit, ACTOR);
    visitLayers(visit, ACTOR);
    return this.end(visit);
  }

  visitParticles(area: Edges, visitor: PieceVisitor): void {
    const visit = this.begin(area, visitor);
    this.fillParticles(visit);
    this.end(visit);
  }

  /** All the pieces of one entity. */
  visitEntity(entity: Entity, visitor: PieceVisitor): number {
    const visit = this.begin(EVERYWHERE, visitor);
    visitEntity(visit, entity);
    return this.end(visit);
  }

  /** The piece of an entity's likeness, if its present frame has one. */
  visitLikeness(likeness: Entity, visitor: PieceVisitor): number {
    const visit = this.begin(EVERYWHERE, visitor);
    visit.isOfLikeness = true;
    visitEntity(visit, likeness);
    return this.end(visit);
  }

  /** Lists, in no stated order, the entities that may touch a screen area. */
  findEntities(area: Edges, found: EntityList): EntityList {
    return this.scene.index.search(this.reachOf(area), found, this.viewpoint.turn);
  }

  /** The area within which the scene's index has the entities that may touch another. It is only lent. */
  reachOf(area: Edges): Edges {
    const { scene, searched } = this;
    const margin = scene.terrain.isSloped ? DRAPE_LEVELS * scene.projection.unitZ : 0;
    widen(area, this.materials?.mostReach ?? 0, searched);
    searched.top -= margin;
    searched.bottom += margin;
    return searched;
  }

  /** The whole pixels that hold everything drawn. */
  bounds(): Rect | null {
    const visit = this.begin(EVERYWHERE, () => {});
    visit.walls = null;
    const bounds = drawnBounds(visit, () => this.fillParticles(visit));
    this.end(visit);
    return bounds;
  }

  private fill(visit: Visit, band: number, withParticles = !this.isForPicks): void {
    if (band === GROUND || band === ACTOR) visitTerrain(visit, band);
    if (band !== ACTOR && band !== ON_TOP) return visitLayers(visit, band);
    visit.near ??= this.findEntities(visit.area, visit.found).sortByTie();
    const { items, count } = visit.near;
    let i = 0;
    for (; i < count && precedesTiles(items[i]); i++) {
      if (bandOfEntity(items[i]) === band) visitEntity(visit, items[i]);
    }
    visitLayers(visit, band);
    for (; i < count; i++) if (bandOfEntity(items[i]) === band) visitEntity(visit, items[i]);
    if (band === ACTOR && withParticles) this.fillParticles(visit);
  }

  private fillParticles(visit: Visit): void {
    if (this.scene.swarms.length > 0)
      (this.particles ??= new ParticlePieces(this.scene)).visitAll(visit);
  }

  private begin(area: Edges, visitor: PieceVisitor): Visit {
    const { scene } = this;
    const { turn } = this.viewpoint;
    const visit = this.idle.pop() ?? new Visit(scene, this.viewpoint);
    visit.materials = this.materials;
    visit.lookIn(area);
    visit.visitor = visitor;
    visit.expires = Infinity;
    visit.near = null;
    visit.isOfLikeness = false;
    visit.fade.follow(scene, turn);
    visit.isForLight = this.isForLight;
    visit.isForPicks = this.isForPicks;
    visit.sampling = this.sampling;
    if (this.isForLight) visit.fade.isOn = false;
    const sections = this.isForLight ? undefined : interiorOf(scene)?.sections;
    visit.cuts.follow(scene.cutaway, sections, turn);
    const walls = this.isForLight ? null : wallsOf(scene, turn);
    visit.walls = walls?.hasWalls() ? walls : null;
    return visit;
  }

  private end(visit: Visit): number {
    this.idle.push(visit);
    return visit.expires;
  }
}

/** The whole pixels that hold everything that a scene now draws at a turn. */
export function sceneBounds(scene: Drawable, turn: Turn): Rect | null {
  return new PieceSource(scene, new Viewpoint().aim(scene, turn)).bounds();
}

const cuts = new Cuts();

/** Whether a scene's cut-away takes away what stands at a point of the grid. */
export function isCutAway(scene: Drawable, feet: Point3): boolean {
  return cuts.follow(scene.cutaway, interiorOf(scene)?.sections).takes(feet);
}

function visitLayers(visit: Visit, band: number): void {
  const { layers } = visit.scene;
  for (let i = 0; i < layers.length; i++) {
    if (bandOfLayer(layers[i]) === band) visitLayer(visit, layers[i]);
  }
}

/** Tiles tie as if they had layer 0 and zBias 0, and were added before every entity. */
function precedesTiles({ settings }: Entity): boolean {
  return settings.layer < 0 || (settings.layer === 0 && settings.zBias < 0);
}
