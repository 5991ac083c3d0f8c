import { Cuts } from '../../geometry/cutaway/cuts.js';
import { interiorOf } from '../../geometry/cutaway/interior.js';
import { COURSE } from '../../geometry/pieces/particles/course.js';
import { Flight } from '../../geometry/pieces/particles/flight.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { LATTICE } from '../../geometry/surface/piece.js';
import { wallsOf } from '../../geometry/walls/wall-map.js';
import type { WallMap } from '../../geometry/walls/wall-map.js';
import { LIMITS } from '../../math/checks.js';
import { FloatList } from '../../math/lists.js';
import { clearEdges, emptyBox, emptyEdges, EVERYWHERE, include } from '../../math/shapes.js';
import { holds, touches, widen } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import { tickAt } from '../../scene/particles/swarm.js';
import type { ActorSet, Damage } from '../actors/actor-set.js';
import { FEATURE } from '../gpu/features.js';
import type { ParticleTable } from '../gpu/sprite-tables.js';
import { Table } from '../gpu/table.js';
import { MOST_TRACKED } from '../sprites/sprite-damage.js';
import { ParticleOrder } from './particle-order.js';
import { RECORD, WALLS } from './swarm-block.js';
import type { SwarmBlock } from './swarm-block.js';
import { SwarmBlocks } from './swarm-blocks.js';

const edges = emptyEdges();
const box = emptyBox();

/**
 * The particles in view. Each is sent once, at birth, and the GPU flies it. A frame only sorts them,
 * and finds where each is only if they are few, or walls or a cut-away concern them.
 */
export class Particles implements ParticleTable {
  readonly table: Table;
  readonly order: ParticleOrder;
  tick = 0;
  hasSolid = false;
  hasSoft = false;
  /** It rises when a draw list may have changed. */
  revision = 0;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly damage: Damage;
  private readonly flight: Flight;
  private readonly cuts = new Cuts();
  private readonly blocks: SwarmBlocks;
  /** How far any has reached from its feet. */
  private readonly reach = emptyEdges();
  /** Where they were last drawn: four edges for each, unless they were too many. */
  private readonly drawn = new FloatList();
  private isEverywhere = false;
  /** What that was for. */
  private sceneRevision = -1;
  private readonly area = emptyEdges();

  constructor(source: PieceSource, actors: ActorSet, damage: Damage) {
    const { records } = actors;
    this.source = source;
    this.actors = actors;
    this.damage = damage;
    this.order = new ParticleOrder(records);
    this.flight = new Flight(records.device.origin);
    this.table = new Table(
      records.device,
      (words) => `more than ${words / COURSE} particles are in view`,
    );
    this.blocks = new SwarmBlocks(this.table, source, actors);
    records.particles = this;
    records.features |= FEATURE.PARTICLES;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.blocks.forget();
    this.order.list.length = this.drawn.length = 0;
    this.sceneRevision = -1;
  }

  update(area: Edges): void {
    const { scene, viewpoint } = this.source;
    const tick = tickAt(viewpoint.time) | 0;
    const isSame = tick === this.tick && scene.changes.revision === this.sceneRevision;
    if (isSame && holds(this.area, area)) return;
    this.tick = tick;
    this.sceneRevision = scene.changes.revision;
    widen(area, 0, this.area);
    const hadAny = this.order.list.length > 0;
    this.invalidateDrawn();
    this.drawn.length = 0;
    this.findBlocks();
    this.sort();
    this.invalidateDrawn();
    if (hadAny || this.order.list.length > 0) this.revision++;
  }

  recordOf(particle: number): number {
    return this.table.words[particle * COURSE + RECORD];
  }

  edgesOf(particle: number, target: Edges): Edges {
    this.flight.follow(this.table.words, particle * COURSE, this.tick);
    return this.flight.edgesOf(this.reach, target);
  }

  private findBlocks(): void {
    const { blocks, flight } = this;
    const { swarms } = this.source.scene;
    const { turn } = this.source.viewpoint;
    blocks.begin();
    for (let i = 0; i < swarms.length; i++) {
      if (swarms[i].length === 0) continue;
      swarms[i].followArt();
      if (touches(flight.boundsOf(swarms[i], turn, edges), this.area)) blocks.add(swarms[i]);
    }
    blocks.finish();
  }

  private sort(): void {
    const { blocks, order, cuts } = this;
    const { scene, viewpoint } = this.source;
    const walls = wallsOf(scene, viewpoint.turn);
    const isTracking = this.beginOrder() <= MOST_TRACKED;
    cuts.follow(scene.cutaway, interiorOf(scene)?.sections, viewpoint.turn);
    for (let i = 0; i < blocks.count; i++) {
      const block = blocks.items[i];
      const leans = block.swarm.leans && walls.hasWalls();
      if (isTracking || leans || cuts.isOn) this.addEach(block, leans ? walls : null, isTracking);
      else this.addAll(block);
    }
    order.finish();
    this.isEverywhere = !isTracking && order.list.length > 0;
  }

  /** Allows for the depths that they can have in view. Returns how many there may be. */
  private beginOrder(): number {
    const { blocks, reach, area } = this;
    const { records } = this.actors;
    const { x, y, projection } = records.device.origin;
    let farthest = Infinity;
    let nearest = -Infinity;
    let most = 0;
    clearEdges(reach);
    this.hasSolid = this.hasSoft = false;
    for (let i = 0; i < blocks.count; i++) {
      const { swarm, hasSolid, hasSoft } = blocks.items[i];
      const { x0, y0, z0, x1, y1, z1 } = turnFootprint(
        this.source.viewpoint.turn,
        Object.assign(box, swarm.bounds),
      );
      // A point's nearness is its ray's v and its lift. There is a cell to spare, for rounding.
      const top = (area.top - swarm.reach.bottom) / projection.halfHeight - 1;
      const bottom = (area.bottom - swarm.reach.top) / projection.halfHeight + 1;
      const lowest = Math.max(Math.max(z0, -2 * LIMITS.height) * projection.rise, x0 + y0 - bottom);
      const highest = Math.min(Math.min(z1, 2 * LIMITS.height) * projection.rise, x1 + y1 - top);
      farthest = Math.min(farthest, Math.max(x0 + y0 - 1, top + lowest));
      nearest = Math.max(nearest, Math.min(x1 + y1 + 1, bottom + highest));
      records.allowFor(swarm.reach, lowest, highest);
      include(reach, swarm.reach);
      most += swarm.length;
      this.hasSolid ||= hasSolid;
      this.hasSoft ||= hasSoft;
    }
    this.order.begin((farthest - x - y) * LATTICE, (nearest - x - y) * LATTICE);
    return most;
  }

  /** Its ring is one run of the table, or two. */
  private addAll({ swarm: { start, length, capacity }, first }: SwarmBlock): void {
    const { order, table, tick } = this;
    order.add(table.words, first + start, first + Math.min(start + length, capacity), tick);
    order.add(table.words, first, first + start + length - capacity, tick);
  }

  private addEach({ swarm, first }: SwarmBlock, walls: WallMap | null, isTracking: boolean): void {
    const { order, table, tick, flight, cuts } = this;
    const { records } = this.actors;
    const { turn } = this.source.viewpoint;
    for (let index = 0; index < swarm.length; index++) {
      const particle = first + swarm.placeOf(index);
      const at = particle * COURSE;
      if (!flight.follow(table.words, at, tick)) continue;
      if (!touches(flight.edgesOf(swarm.reach, edges), this.area)) continue;
      if (cuts.isOn || walls !== null) flight.locate(table.words, at);
      if (flight.isCutAway(cuts, turn)) continue;
      order.add(table.words, particle, particle + 1, tick);
      if (isTracking) this.noteDrawn(edges);
      const address =
        walls === null ? 0 : records.walls.addressOf(flight.findWalls(swarm, walls, cuts));
      if (address === table.words[at + WALLS]) continue;
      table.touch(at, at + COURSE);
      table.words[at + WALLS] = address;
      records.features |= FEATURE.WALLS;
    }
  }

  private noteDrawn({ left, top, right, bottom }: Edges): void {
    this.drawn.push(left);
    this.drawn.push(top);
    this.drawn.push(right);
    this.drawn.push(bottom);
  }

  private invalidateDrawn(): void {
    const { data, length } = this.drawn;
    if (this.isEverywhere) this.damage.invalidate(EVERYWHERE);
    for (let at = 0; at < length; at += 4) {
      edges.left = data[at];
      edges.top = data[at + 1];
      edges.right = data[at + 2];
      edges.bottom = data[at + 3];
      this.damage.invalidate(edges);
    }
  }
}
