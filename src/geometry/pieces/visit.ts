import { emptyBox, emptyEdges, touches, widen } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { ArtRef } from '../../scene/art/art-ref.js';
import type { Frame } from '../../scene/art/frame.js';
import { Placement } from '../../scene/art/placement.js';
import type { TileKind } from '../../scene/cells/tiles.js';
import { EntityList } from '../../scene/entities/entity-list.js';
import type { Entity } from '../../scene/entities/entity.js';
import { Cuts } from '../cutaway/cuts.js';
import { ACTOR } from '../surface/bands.js';
import { CARD, Piece } from '../surface/piece.js';
import type { PieceVisitor } from '../surface/piece.js';
import { WallRule } from '../walls/wall-rule.js';
import type { WallFinder } from '../walls/wall.js';
import type { Sampling } from '../surface/sampling.js';
import { CellWalk } from './cell-walk.js';
import type { Drawable } from './drawable.js';
import { FadeTarget } from './fade-target.js';
import type { PieceMaterials } from './piece-materials.js';
import { Sheet } from './slopes/sheet.js';
import type { Viewpoint } from './viewpoint.js';

/** One call of a piece source: what was asked for, and all the scratch that answering it needs. */
export class Visit {
  readonly scene: Drawable;
  readonly viewpoint: Viewpoint;
  /** Pieces that touch `wanted` are handed over. They are looked for in `area`. See `lookIn`. */
  wanted: Edges = emptyEdges();
  area: Edges = emptyEdges();
  private readonly widened = emptyEdges();
  materials: PieceMaterials | null = null;
  visitor: PieceVisitor = () => {};
  /** The scene time at which the first animation that was met moves on. */
  expires = Infinity;
  readonly fade = new FadeTarget();
  readonly cuts = new Cuts();
  /** With `null`, cards are not told of their walls. */
  walls: WallFinder | null = null;
  isForLight = false;
  isForPicks = false;
  sampling: Sampling | null = null;
  /** It is of an entity's likeness, which stands nowhere: nothing hides, cuts or tilts it. */
  isOfLikeness = false;

  readonly piece = new Piece();
  private readonly adapted = new Piece();
  readonly placement = new Placement();
  readonly box = emptyBox();
  readonly uncapped = new Piece();
  private readonly rule: WallRule;
  readonly reach = emptyEdges();
  readonly shift = { x: 0, y: 0 };
  /** The terrain's column that is being described, in the turned grid and in its own. */
  readonly column = { x: 0, y: 0, gridX: 0, gridY: 0, height: 0, facet: 0 };
  /** The top of the cell that is being sloped or draped. */
  readonly sheet = new Sheet();
  readonly walk = new CellWalk();
  /** The entities near the area, in tie order, once a band has needed them. */
  near: EntityList | null = null;
  readonly found = new EntityList();
  readonly objects = new EntityList();

  constructor(scene: Drawable, viewpoint: Viewpoint) {
    this.scene = scene;
    this.viewpoint = viewpoint;
    this.rule = new WallRule(scene.projection);
  }

  /** Asks for the pieces that touch some edges. Materials may move art there from farther off. */
  lookIn(edges: Edges): void {
    const margin = this.materials?.cellMargin ?? 0;
    this.wanted = edges;
    this.area = margin === 0 ? edges : widen(edges, margin, this.widened);
  }

  /** The frame that art shows, if it faces `direction`. An entity has a clock of its own. */
  frameOf(named: ArtRef | null, direction = 0, entity: Entity | null = null): Frame | null {
    if (named === null) return null;
    const { turn, time } = this.viewpoint;
    const art = named.view(turn + direction);
    if (!art.animated) return art.frame;
    const seconds = entity ? entity.animationAt(time) : time;
    const once = entity?.settings.animationOnce;
    const next = art.nextChange(seconds, once);
    this.expires = Math.min(this.expires, entity ? entity.timeOfAnimation(next) : next);
    return art.frameAt(seconds, once);
  }

  /** The direction that chooses a view. The mirror image of a shape turns the other way. */
  facing(direction: number, isMirrored: boolean): number {
    return isMirrored ? direction + 2 * this.viewpoint.turn : direction;
  }

  frameOfTile({ art, settings }: TileKind): Frame | null {
    return this.frameOf(art, settings.direction);
  }

  /** The id 0 is no tile. */
  frameOfTileId(id: number): Frame | null {
    return id === 0 ? null : this.frameOfTile(this.scene.tiles.kinds[id - 1]);
  }

  /** The quarter turns that a tile's or an entity's art has no view for. */
  turnsLeftFor({ art, settings }: TileKind | Entity): number {
    return art?.turns ? 0 : (this.viewpoint.turn + settings.direction) & 3;
  }

  /** Hands over the piece, if it can show. */
  emit(): void {
    const { piece, walls } = this;
    this.materials?.assign(piece);
    if (!(piece.opacity > 0 && touches(piece, this.wanted))) return;
    if (walls !== null && piece.flags & CARD && piece.band === ACTOR) this.findWalls(walls);
    this.hand();
  }

  private findWalls(walls: WallFinder): void {
    const { piece, rule, scene } = this;
    rule.x = (piece.x0 + piece.x1) / 2;
    rule.y = (piece.y0 + piece.y1) / 2;
    rule.z = piece.z0;
    rule.top = piece.entity === null ? piece.z1 : scene.index.topOf(piece.entity);
    const middle = scene.projection.screenX(rule.x, rule.y);
    rule.halfWidth = Math.max(middle - piece.left, piece.right - middle) - piece.reach;
    piece.walls = rule.findWalls(walls, this.cuts);
  }

  /** Hands over the piece, as its picture samples it. */
  hand(): void {
    const { piece, sampling } = this;
    this.visitor(sampling === null ? piece : sampling.adapt(piece, this.adapted));
  }
}
