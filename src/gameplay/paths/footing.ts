import { floorSnapped } from '../../math/shapes.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ANY_LEDGE, Scout } from '../movers/scout.js';
import type { Ledges } from '../movers/scout.js';
import { MOVER_FIELDS } from '../movers/settings.js';
import { MIN_SIDE, Surroundings } from '../movers/surroundings.js';
import { MAX_NODES, NONE } from './pages.js';
import type { FloorGraph } from './floor-graph.js';
import type { Rules } from './options.js';
import { feetOffset } from './places.js';
import { kindOf } from './trials.js';
import type { Verdicts } from './trials.js';
import type { Unit } from './unit.js';

/**
 * Where one query's walker can be, away from the middles of cells. The graph knows nothing of
 * that, so a scout tries it by the rule that movers go by.
 */
export class Footing {
  /** From the middle of a node's cell to the feet. */
  readonly offset: Point2;
  private ownScout: Scout | null = null;
  private verdicts: Verdicts | null = null;

  constructor(
    private readonly graph: FloorGraph,
    private readonly rules: Rules,
    private readonly unit: Unit,
    readonly entity: Entity | null,
  ) {
    this.offset = feetOffset(entity, rules.width, rules.length);
  }

  get scout(): Scout {
    return (this.ownScout ??= this.makeScout());
  }

  /** Drops what its scout has seen of the scene. */
  forget(): void {
    this.ownScout = null;
  }

  /** Where the feet are when it stands squarely on a grid cell. */
  middleOf({ x, y }: Point2): Point2 {
    return { x: x + 0.5 + this.offset.x, y: y + 0.5 + this.offset.y };
  }

  feetOn(node: number): Point3 {
    const { graph, unit } = this;
    return { ...this.middleOf({ x: graph.xOf(node), y: graph.yOf(node) }), z: unit.levelOn(node) };
  }

  cellUnder({ x, y, z }: Point3): Point3 {
    return { x: floorSnapped(x - this.offset.x), y: floorSnapped(y - this.offset.y), z };
  }

  /** Where a body that is put at a point comes to stand, or `null` over a hole. */
  restingPlace(point: Point3): Point3 | null {
    const { scout } = this;
    return scout.standAt(point) ? { x: scout.x, y: scout.y, z: scout.z } : null;
  }

  /** Where a straight walk ends, or `null` if something is in its way. */
  walk(from: Point3, to: Point2, ledges: Ledges): Point3 | null {
    const { scout } = this;
    if (!scout.standAt(from) || !scout.walkTo(to, ledges)) return null;
    return { x: to.x, y: to.y, z: scout.z };
  }

  /** As `walk`, with neither a hop nor a fall. */
  walkOnGround(from: Point3, to: Point2): Point3 | null {
    const end = this.walk(from, to, ANY_LEDGE);
    return this.scout.hasLeftGround ? null : end;
  }

  /** Whether the entity gets from one node to the next. With no entity there is no box to try. */
  takesStep(from: number, to: number): boolean {
    if (this.entity === null) return true;
    const { graph, rules, unit } = this;
    this.verdicts ??= graph.trials.of(kindOf(rules, this.entity));
    const survey = unit.surveyOf(from);
    let tried = this.verdicts.get(survey);
    if (tried === undefined) this.verdicts.set(survey, (tried = new Map()));
    const key = from * MAX_NODES + to;
    let isTaken = tried.get(key);
    if (isTaken === undefined) {
      const { scout } = this;
      isTaken = scout.standAt(this.feetOn(from)) && scout.stepTo(this.feetOn(to));
      isTaken &&= this.isScoutOn(to);
      tried.set(key, isTaken);
    }
    return isTaken;
  }

  /** The open floor of a grid cell to whose middle a straight walk leads, or `NONE`. */
  nodeAhead(from: Point3, cell: Point2, ledges: Ledges): number {
    const { graph, unit } = this;
    let node = graph.lowest(cell.x, cell.y);
    const end = node === NONE ? null : this.walk(from, this.middleOf(cell), ledges);
    if (end === null) return NONE;
    let nearest = NONE;
    for (; node !== NONE; node = graph.above(node)) {
      if (!unit.fits(node) || !this.isScoutOn(node)) continue;
      if (this.scout.hasHoppedPast(unit.levelOn(node))) continue;
      const distance = (one: number): number => Math.abs(unit.levelOn(one) - end.z);
      if (nearest === NONE || distance(node) < distance(nearest)) nearest = node;
    }
    return nearest;
  }

  /** The open floor that a body stands on, and can walk to the middle of, or `NONE`. */
  nodeUnder(feet: Point3): number {
    const { scout } = this;
    const cell = this.cellUnder(feet);
    scout.standAt(feet);
    const { floor } = scout.around;
    // On the edge of a ledge, its feet are over the cell below.
    if (floor !== null && this.rules.width * this.rules.length === 1) {
      if (feet.x < floor.x0) cell.x = Math.max(cell.x, Math.floor(floor.x0));
      if (feet.y < floor.y0) cell.y = Math.max(cell.y, Math.floor(floor.y0));
      if (feet.x >= floor.x1) cell.x = Math.min(cell.x, Math.ceil(floor.x1) - 1);
      if (feet.y >= floor.y1) cell.y = Math.min(cell.y, Math.ceil(floor.y1) - 1);
    }
    const node = this.nodeAhead(feet, cell, ANY_LEDGE);
    return scout.hasLeftGround ? NONE : node;
  }

  /** Whether the scout, in the middle of a node's cell, is on that floor and not over or under it. */
  private isScoutOn(node: number): boolean {
    const { unit } = this;
    const { around, x, y, z } = this.scout;
    return unit.standsOn(node, z) && around.ceilingOver(x, y, z) > unit.levelOn(node);
  }

  /** The entity's box, as far as `size` and `height` agree with it. Without one, the least box. */
  private makeScout(): Scout {
    const { entity, offset } = this;
    const { graph, rules } = this;
    const around = new Surroundings(graph.scene, null);
    around.presence = graph.counts;
    const { shape } = around;
    if (entity !== null) around.measure(entity);
    const within = (value: number, low: number): number =>
      Math.min(Math.max(value, low), low + 0.5 - MIN_SIDE);
    shape.x0 = within(shape.x0, -offset.x - 0.5);
    shape.y0 = within(shape.y0, -offset.y - 0.5);
    shape.x1 = -within(-shape.x1, offset.x + 0.5 - rules.width);
    shape.y1 = -within(-shape.y1, offset.y + 0.5 - rules.length);
    shape.z1 = Math.max(rules.height, MIN_SIDE);
    return new Scout(around, MOVER_FIELDS.defaults);
  }
}
