import { emptyEdges } from '../../math/shapes.js';
import type { Edges, Point2 } from '../../math/shapes.js';
import { paintOrder } from '../order/paint-order.js';
import { sortRange } from '../../math/sort-range.js';
import { goesByDepth } from '../order/draw-mode.js';
import type { DrawMode } from '../order/draw-mode.js';
import { PieceSource } from '../pieces/piece-source.js';
import { LATTICE, Piece, SUBPIXELS } from '../surface/piece.js';
import { Ray } from '../surface/ray.js';
import { GROUND_SINK, Sample, samplePiece } from '../surface/sample.js';
import type { Scene } from '../../scene/scene.js';
import { ACTOR, GROUND } from '../surface/bands.js';
import { compareCards } from '../surface/ties.js';
import { leastAlpha, mayHit } from './options.js';
import type { PickOptions } from './options.js';

/** Behind every band: the actors that lie under opaque ground. */
const SUNK = GROUND - 1;

/** A piece that a ray meets, with what decides its place among the others. */
export class Surface extends Sample {
  readonly piece = new Piece();
  band = 0;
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
  private readonly source: PieceSource;
  private readonly ray: Ray;
  private readonly area = emptyEdges();
  private readonly spare: Surface[] = [];
  private options: PickOptions = {};
  private groundIsOpaque = false;

  constructor(scene: Scene) {
    this.scene = scene;
    this.source = new PieceSource(scene);
    this.source.isForPicks = true;
    this.ray = new Ray(scene.projection);
  }

  find(point: Point2, options: PickOptions): this {
    const { scene, area, offer } = this;
    this.ray.aim(point.x, point.y);
    areaAround(scene, point, area);
    this.options = options;
    this.count = 0;
    this.groundIsOpaque = false;
    this.source.viewpoint.aim(scene, options.turn, options.parallaxCenter);
    this.source.visitAll(area, offer);
    this.placeActors(options.mode ?? 'zbuffer');
    sortRange(this.items, this.spare, this.count, frontFirst);
    return this;
  }

  private readonly offer = (piece: Piece): void => {
    if (!samplePiece(piece, this.ray, sample)) return;
    const wanted = mayHit(piece, this.options);
    if (piece.band === GROUND && wanted && sample.alpha === 255) this.groundIsOpaque = true;
    if (!wanted || sample.alpha < leastAlpha(this.options)) return;
    const surface = (this.items[this.count] ??= new Surface());
    surface.piece.copy(piece);
    surface.depth = sample.depth;
    surface.face = sample.face;
    surface.overhang = sample.overhang;
    surface.band = piece.band;
    surface.nearness = 0;
    surface.rank = this.count++;
  };

  private placeActors(mode: DrawMode): void {
    if (!goesByDepth(mode)) return this.placePainted(mode);
    for (let i = 0; i < this.count; i++) {
      const surface = this.items[i];
      if (surface.band !== ACTOR) continue;
      surface.nearness = surface.depth;
      if (this.groundIsOpaque && surface.depth < this.ray.v - GROUND_SINK) surface.band = SUNK;
    }
  }

  /** Things under one point all overlap, so a graph joins each pair and needs no others. */
  private placePainted(mode: Exclude<DrawMode, 'zbuffer' | 'exact'>): void {
    const found = this.items.slice(0, this.count).filter(({ band }) => band === ACTOR);
    const actors = new Map(found.map((one) => [one.piece, one]));
    const painted = paintOrder([...actors.keys()], mode, this.scene.projection, this.ray.screenX);
    for (const [turn, piece] of painted.entries()) (actors.get(piece) as Surface).nearness = turn;
  }
}

function frontFirst(a: Surface, b: Surface): number {
  return (
    b.band - a.band || b.nearness - a.nearness || compareCards(b.piece, a.piece) || b.rank - a.rank
  );
}
