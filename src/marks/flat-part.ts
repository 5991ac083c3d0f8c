import type { Visit } from '../geometry/pieces/visit.js';
import { snap } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import type { Polygon } from '../geometry/surface/polygon.js';
import type { Box } from '../math/shapes.js';
import { frontage, heightOnPlane } from '../math/slope.js';
import { turnedX, turnedY } from '../math/turn.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Patch } from './bed.js';
import type { Part } from './carriers.js';
import { cutTo, emitPainted, polygonOf } from './paint.js';
import type { Paint, Run } from './paint.js';
import { describePatch, facetsOf } from './patch-pieces.js';

/** A patch of a line, a zone or an overlay. */
export class FlatPart implements Part {
  /** By facet and turn, and then the same for picks. */
  private readonly polygons: Polygon[] = [];

  constructor(
    private readonly patch: Patch,
    private readonly paint: Paint,
  ) {}

  get box(): Box {
    return boxOfPatch(this.patch);
  }

  visit(visit: Visit, carrier: Entity): void {
    const { patch, paint, polygons } = this;
    const { piece, viewpoint } = visit;
    const { projection } = visit.scene;
    for (let facet = 0; facet < facetsOf(visit, patch); facet++) {
      if (!describePatch(visit, patch, facet)) continue;
      const at = viewpoint.turn + 4 * facet + (visit.isForPicks ? 8 : 0);
      polygons[at] ??= this.project(piece, viewpoint.turn, projection.rise);
      cutTo(piece, polygons[at], projection);
      emitPainted(visit, carrier, paint);
    }
  }

  private project(piece: Piece, turn: number, rise: number): Polygon {
    const { corners, along } = this.patch.quad;
    const us: number[] = [];
    const vs: number[] = [];
    for (const corner of corners) {
      const x = snap(turnedX(turn, corner.x, corner.y));
      const y = snap(turnedY(turn, corner.x, corner.y));
      us.push(x - y);
      vs.push(x + y - snap(heightOnPlane(piece, x, y) * rise));
    }
    if (along === null) return polygonOf(us, vs, null, this.paint);
    const perX = turnedX(turn, along.perX, along.perY);
    const perY = turnedY(turn, along.perX, along.perY);
    // On its plane, x + y grows by so much with v, and with u.
    const withV = 1 / frontage(piece.slopeX, piece.slopeY, rise);
    const withU = ((piece.slopeX - piece.slopeY) * rise * withV) / 2;
    const run: Run = [
      along.perX * corners[0].x + along.perY * corners[0].y + along.constant,
      (perX * (withU + 1) + perY * (withU - 1)) / 2,
      ((perX + perY) * withV) / 2,
    ];
    return polygonOf(us, vs, run, this.paint);
  }
}

export function boxOfPatch({ x0, y0, x1, y1, floor }: Patch): Box {
  return { x0, y0, x1, y1, z0: floor.low, z1: floor.high };
}
