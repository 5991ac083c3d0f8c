import type { Visit } from '../geometry/pieces/visit.js';
import { CARD, LATTICE } from '../geometry/surface/piece.js';
import type { Polygon } from '../geometry/surface/polygon.js';
import type { Projection } from '../math/projection.js';
import type { Box, Point3 } from '../math/shapes.js';
import { turnedX, turnedY } from '../math/turn.js';
import type { Entity } from '../scene/entities/entity.js';
import type { LineSettings } from '../scene/marks/line.js';
import type { Part } from './carriers.js';
import { cutTo, emitPainted, polygonOf } from './paint.js';
import type { Paint, Run } from './paint.js';
import { lengthOf } from './polyline.js';
import { footprintOf } from './quad.js';
import { strokeOf } from './stroke.js';

/** In cells on the screen. It is longer for a line that would have more cards than `MOST_CARDS`. */
const CARD_LENGTH = 1 / 4;
const MOST_CARDS = 256;

interface Card {
  box: Box;
  polygon: Polygon;
}

/** A line that is not level. It faces the camera, as a row of short cards, each at its own depth. */
export class Ribbon implements Part {
  readonly box: Box;
  /** By turn. */
  private readonly cards: Card[][] = [];

  constructor(
    private readonly path: readonly Point3[],
    private readonly style: LineSettings,
    private readonly paint: Paint,
    projection: Projection,
  ) {
    const reach = Math.max(2 * style.width, (style.arrowSize ?? 0.1 + 3 * style.width) / 2);
    const levels = footprintOf(path.map(({ z }) => ({ x: z, y: 0 })));
    const margin = reach * Math.max(1, projection.halfWidth / projection.halfHeight);
    this.box = { ...footprintOf(path, margin), z0: levels.x0, z1: levels.x1 };
  }

  visit(visit: Visit, carrier: Entity): void {
    const { piece, viewpoint } = visit;
    const { projection } = visit.scene;
    const cards = (this.cards[viewpoint.turn] ??= this.cut(viewpoint.turn, projection));
    for (let i = 0; i < cards.length; i++) {
      piece.reset(cards[i].box).fitBox(projection);
      piece.flags = CARD;
      cutTo(piece, cards[i].polygon, projection);
      emitPainted(visit, carrier, this.paint);
    }
  }

  /** It is stroked on the screen, in units of a cell's length there, with its nearness for a third coordinate. */
  private cut(turn: number, { halfWidth, halfHeight, rise }: Projection): Card[] {
    const uPerX = Math.SQRT2;
    const vPerY = (Math.SQRT2 * halfWidth) / halfHeight;
    const points = this.path.map((point) => {
      const x = turnedX(turn, point.x, point.y);
      const y = turnedY(turn, point.x, point.y);
      return { x: (x - y) / uPerX, y: (x + y - point.z * rise) / vPerY, z: x + y };
    });
    const longest = Math.max(CARD_LENGTH, lengthOf(points) / MOST_CARDS);
    return strokeOf(points, this.style, longest).map(({ corners, middle, along }) => {
      const us = corners.map(({ x }) => x * uPerX);
      const vs = corners.map(({ y }) => y * vPerY);
      const [u, v] = [middle.x * uPerX, middle.y * vPerY];
      const reaches = us.map((one, i) => Math.abs(one - u) + Math.abs(vs[i] - v));
      const reach = Math.max(...reaches) / 2 + 4 / LATTICE;
      const z = (middle.z - v) / rise;
      const feet = { x: (middle.z + u) / 2, y: (middle.z - u) / 2 };
      const run: Run | null = along && [
        along.perX * corners[0].x + along.perY * corners[0].y + along.constant,
        along.perX / uPerX,
        along.perY / vPerY,
      ];
      const box = { ...footprintOf([feet], reach), z0: z, z1: z };
      return { box, polygon: polygonOf(us, vs, run, this.paint) };
    });
  }
}
