import { emptyEdges, touches } from '../../../math/shapes.js';
import type { Entity } from '../../../scene/entities/entity.js';
import { tickAt } from '../../../scene/particles/swarm.js';
import type { Swarm } from '../../../scene/particles/swarm.js';
import { PARTICLE, PARTICLE_LEVEL } from '../../surface/piece.js';
import type { Piece, PieceVisitor } from '../../surface/piece.js';
import { NEARLY_SOLID } from '../../surface/blend.js';
import type { WallChain } from '../../surface/wall-chain.js';
import type { Drawable } from '../drawable.js';
import { visitEntity } from '../entities/entity-pieces.js';
import type { Visit } from '../visit.js';
import { COURSE, writeCourse } from './course.js';
import type { CourseOrigin } from './course.js';
import { Flight } from './flight.js';

const course = new Float64Array(COURSE);
const edges = emptyEdges();

/** The opacity of a model with a tint of 0xRRGGBBAA. */
export function opacityOf(shade: number, { settings }: Entity): number {
  return Math.min((shade & 255) / 255, settings.blend === 'normal' ? 1 : NEARLY_SOLID);
}

/** Gives each particle as the piece of its model, moved to where it is. */
export class ParticlePieces {
  private readonly origin: CourseOrigin;
  private readonly flight: Flight;
  private visit!: Visit;
  private visitor!: PieceVisitor;
  private shade = 0;
  private walls: WallChain | null = null;

  constructor({ projection }: Drawable) {
    this.origin = { x: 0, y: 0, screenX: 0, screenY: 0, projection };
    this.flight = new Flight(this.origin);
  }

  visitAll(visit: Visit): void {
    const { flight } = this;
    this.visit = visit;
    const { swarms } = visit.scene;
    this.visitor = visit.visitor;
    visit.visitor = this.move;
    visit.isOfLikeness = true;
    for (let i = 0; i < swarms.length; i++) {
      if (swarms[i].length === 0) continue;
      swarms[i].followArt();
      if (touches(flight.boundsOf(swarms[i], visit.viewpoint.turn, edges), visit.wanted))
        this.visitSwarm(swarms[i]);
    }
    visit.isOfLikeness = false;
    visit.visitor = this.visitor;
  }

  private visitSwarm(swarm: Swarm): void {
    const { visit, flight } = this;
    const { cuts, walls } = visit;
    const { turn, time } = visit.viewpoint;
    const { models, shades } = swarm;
    for (let index = 0; index < swarm.length; index++) {
      writeCourse(course, swarm, swarm.placeOf(index), turn, this.origin);
      if (!flight.follow(course, 0, tickAt(time))) continue;
      if (!touches(flight.edgesOf(swarm.reach, edges), visit.wanted)) continue;
      flight.locate(course, 0);
      if (flight.isCutAway(cuts, turn)) continue;
      this.shade = shades[flight.shadeOf(shades.length)];
      this.walls = swarm.leans && walls !== null ? flight.findWalls(swarm, walls, cuts) : null;
      if ((this.shade & 255) > 0) visitEntity(visit, models[flight.modelOf(models.length)]);
    }
  }

  private readonly move = (piece: Piece): void => {
    const { screenX, screenY, feetSum, x, y, z } = this.flight;
    piece.x0 += x;
    piece.x1 += x;
    piece.y0 += y;
    piece.y1 += y;
    piece.z0 += z;
    piece.z1 += z;
    piece.left += screenX;
    piece.right += screenX;
    piece.originX += screenX;
    piece.top += screenY;
    piece.bottom += screenY;
    piece.originY += screenY;
    piece.feetSum = piece.mapBase = feetSum;
    piece.feetZ = PARTICLE_LEVEL;
    piece.flags |= PARTICLE;
    piece.walls = piece.isCard ? this.walls : null;
    piece.color = this.shade >>> 8;
    piece.opacity = opacityOf(this.shade, piece.entity as Entity);
    if (touches(piece, this.visit.wanted)) this.visitor(piece);
  };
}
