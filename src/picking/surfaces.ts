import { emptyEdges } from '../math/shapes.js';
import type { Edges, Point2 } from '../math/shapes.js';
import { paintOrder } from '../order/paint-order.js';
import { sortRange } from '../math/sort-range.js';
import type { DrawMode } from '../order/draw-mode.js';
import { LATTICE, Piece, SUBPIXELS } from '../surface/piece.js';
import { Ray } from '../surface/ray.js';
import { GROUND_SINK, Sample, samplePiece } from '../surface/sample.js';
import { visitActors, visitCover, visitGround, visitOnTop } from '../pieces/visit.js';
import type { Scene } from '../scene/scene.js';
import { leastAlpha, mayHit } from './options.js';
import type { PickOptions } from './options.js';

/** From back to front. `SUNK` holds the actors that lie under opaque ground. */
const [SUNK, GROUND, ACTORS, COVER, ON_TOP] = [0, 1, 2, 3, 4];

/** A piece that a ray meets, with what decides its place among the others. */
export class Surface extends Sample {
  readonly piece = new Piece();
  pass = 0;
  nearness = 0;
  rank = 0;
}

const sample = new Sample();

/** The screen area that holds the ray through a point, which is moved a hair off it. */
export function areaAround({ projection }: Scene, { x, y }: Point2, area: Edges): Edges {
  const hair = 1 / SUBPIXELS + Math.max(projection.tileWidth, projection.tileHeight) / LATTICE;
  area.left = x - hair;
  area.right = x + hair;
  area.top = y - hair;
  area.bottom = y + hair;
  return area;
}

/** The pickable surfaces along one ray, front first. Only the first `count` are meant. */
export class Surfaces {
  readonly items: Surface[] = [];
  count = 0;
  private readonly scene: Scene;
  private readonly ray: Ray;
  private readonly area = emptyEdges();
  private readonly spare: Surface[] = [];
  private options: PickOptions = {};
  private pass = GROUND;
  private groundIsOpaque = false;

  constructor(scene: Scene) {
    this.scene = scene;
    this.ray = new Ray(scene.projection);
  }

  find(point: Point2, options: PickOptions): this {
    const { scene, area, offer } = this;
    this.ray.aim(point.x, point.y);
    areaAround(scene, point, area);
    this.options = options;
    this.count = 0;
    this.groundIsOpaque = false;
    this.pass = GROUND;
    visitGround(scene, area, offer);
    const firstActor = this.count;
    this.pass = ACTORS;
    visitActors(scene, area, offer);
    this.placeActors(firstActor, options.mode ?? 'zbuffer');
    this.pass = COVER;
    visitCover(scene, area, offer);
    this.pass = ON_TOP;
    visitOnTop(scene, area, offer);
    sortRange(this.items, this.spare, this.count, frontFirst);
    return this;
  }

  private readonly offer = (piece: Piece): void => {
    if (!samplePiece(piece, this.ray, sample)) return;
    const wanted = mayHit(piece, this.options);
    if (this.pass === GROUND && wanted && sample.alpha === 255) this.groundIsOpaque = true;
    if (!wanted || sample.alpha < leastAlpha(this.options)) return;
    const surface = (this.items[this.count] ??= new Surface());
    surface.piece.copy(piece);
    surface.depth = sample.depth;
    surface.face = sample.face;
    surface.overhang = sample.overhang;
    surface.pass = this.pass;
    surface.nearness = 0;
    surface.rank = this.count++;
  };

  private placeActors(first: number, mode: DrawMode): void {
    if (mode !== 'zbuffer') return this.placePainted(first, mode);
    for (let i = first; i < this.count; i++) {
      const surface = this.items[i];
      surface.nearness = surface.depth;
      if (this.groundIsOpaque && surface.depth < this.ray.v - GROUND_SINK) surface.pass = SUNK;
    }
  }

  /** Things under one point all overlap, so a graph joins each pair and needs no others. */
  private placePainted(first: number, mode: Exclude<DrawMode, 'zbuffer'>): void {
    if (this.count - first < 2) return;
    const actors = new Map(this.items.slice(first, this.count).map((one) => [one.piece, one]));
    const painted = paintOrder([...actors.keys()], mode, this.scene.projection, this.ray.screenX);
    for (const [turn, piece] of painted.entries()) (actors.get(piece) as Surface).nearness = turn;
  }
}

function frontFirst(a: Surface, b: Surface): number {
  return b.pass - a.pass || b.nearness - a.nearness || b.rank - a.rank;
}
