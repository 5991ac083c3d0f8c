import { emptyEdges } from '../math/shapes.js';
import type { Edges, Point2 } from '../math/shapes.js';
import { TopologicalSorter } from '../order/topological-sorter.js';
import { sortRange } from '../math/sort-range.js';
import type { DrawMode } from '../scene/draw-mode.js';
import { LATTICE, Piece, SUBPIXELS } from '../scene/pieces/piece.js';
import { Ray } from '../scene/pieces/ray.js';
import { GROUND_SINK, Sample, samplePiece } from '../scene/pieces/sample.js';
import { visitActors, visitCover, visitGround, visitOnTop } from '../scene/pieces/visit.js';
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
  level = 0;
  rank = 0;
}

const sample = new Sample();
const sorter = new TopologicalSorter();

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
    surface.nearness = surface.level = 0;
    surface.rank = this.count++;
  };

  private placeActors(first: number, mode: DrawMode): void {
    if (mode === 'topological') return this.placeByGraph(first);
    for (let i = first; i < this.count; i++) {
      const surface = this.items[i];
      const { piece, depth } = surface;
      if (mode === 'zbuffer') {
        surface.nearness = depth;
        if (this.groundIsOpaque && depth < this.ray.v - GROUND_SINK) surface.pass = SUNK;
      } else {
        surface.nearness = mode === 'tuple' ? piece.feetSum : frontmostSum(piece);
        surface.level = piece.feetZ;
      }
    }
  }

  /** Things under one point all overlap, so the graph joins each pair and needs no others. */
  private placeByGraph(first: number): void {
    if (this.count - first < 2) return;
    const actors = this.items.slice(first, this.count);
    const pieces = actors.map(({ piece }) => piece);
    const draws = sorter.sort(pieces, pieces.length, this.scene.projection);
    const x = this.ray.screenX;
    for (let draw = 0; draw < draws.length; draw++) {
      const covers = draws.clipLeft(draw) <= x && x < draws.clipRight(draw);
      if (covers) actors[draws.node(draw)].nearness = draw;
    }
  }
}

function frontmostSum({ x0, y0, x1, y1 }: Piece): number {
  const { ceil, floor, max } = Math;
  return max(ceil(x1) - 1, floor(x0)) + max(ceil(y1) - 1, floor(y0));
}

function frontFirst(a: Surface, b: Surface): number {
  return b.pass - a.pass || b.nearness - a.nearness || b.level - a.level || b.rank - a.rank;
}
