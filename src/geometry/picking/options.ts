import { checkChoice, checkFunction, checkNumber, unexpected } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { Point2 } from '../../math/shapes.js';
import { DRAW_MODES } from '../order/draw-mode.js';
import type { DrawMode } from '../order/draw-mode.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Piece } from '../surface/piece.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { checkTurn } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';
import type { Hit } from './hit.js';

/** A pick passes through whatever these options leave out. */
export interface PickOptions {
  /** The draw mode whose order to follow. Default `zbuffer`. */
  mode?: DrawMode;
  /** A texel is hit when its alpha × opacity is at least this. Default 0.5. */
  alphaThreshold?: number;
  /** `terrain` includes ground tiles and walkable tiles. `floors` adds walkable entities. */
  only?: 'terrain' | 'floors' | 'entities';
  /** Entities to leave out, with their children. */
  ignore?: Entity | readonly Entity[] | null;
  /** The turn of the view whose screen the point lies on. Default 0. */
  turn?: Turn;
  /** The screen point that the camera is on, for layers with parallax. Default no shift. */
  parallaxCenter?: Point2 | null;
  filter?: (hit: Hit) => boolean;
}

/** `analytic` walks the ray on the CPU, `raycast` asks three.js, and `id` reads the GPU. */
export type PickMethod = 'analytic' | 'raycast' | 'id';

export const PICK_METHODS: readonly PickMethod[] = ['analytic', 'raycast', 'id'];

const GROUPS = ['terrain', 'floors', 'entities'];
const KEYS = [
  'mode',
  'turn',
  'alphaThreshold',
  'only',
  'ignore',
  'parallaxCenter',
  'filter',
  'enclosed',
];
const FARTHEST = 1e12;

export function checkPick(point: Point2, options: PickOptions): void {
  checkSpelling(options, KEYS);
  const { mode, alphaThreshold, only, ignore, parallaxCenter, filter } = options;
  checkNumber('x', point.x, -FARTHEST, FARTHEST);
  checkNumber('y', point.y, -FARTHEST, FARTHEST);
  if (mode !== undefined) checkChoice('mode', mode, DRAW_MODES);
  checkTurn('turn', options.turn ?? 0);
  if (alphaThreshold !== undefined) checkNumber('alphaThreshold', alphaThreshold, 0, 1);
  if (only !== undefined) checkChoice('only', only, GROUPS);
  if (ignore && !(ignore instanceof Entity || Array.isArray(ignore))) {
    throw unexpected('ignore', 'an entity or a list of entities', ignore);
  }
  if (parallaxCenter) checkPoint('parallaxCenter', parallaxCenter);
  checkFunction('filter', filter ?? undefined);
}

/** The least alpha that is hit, from 0 to 255. */
export function leastAlpha({ alphaThreshold = 0.5 }: PickOptions): number {
  return alphaThreshold * 255;
}

/** Whether a piece may be hit, as far as can be told without the hit itself. */
export function mayHit(piece: Piece, { only, ignore }: PickOptions): boolean {
  if (piece.decoration) return false;
  const { entity } = piece;
  if (entity === null) return only === undefined || (only !== 'entities' && isGround(piece));
  const { walkable, ramp } = entity.shape;
  if (!entity.settings.pickable || only === 'terrain' || (only && entity.overlay)) return false;
  if (only === 'floors' && !walkable && ramp === null) return false;
  for (let link: Entity | null = entity; ignore && link !== null; link = link.parent) {
    if (ignore instanceof Entity ? ignore === link : ignore.includes(link)) return false;
  }
  return true;
}

function isGround({ layer, gridX, gridY }: Piece): boolean {
  if (!(layer instanceof TileLayer)) return layer === null;
  if (layer.settings.band !== 'actor') return layer.settings.band === 'ground';
  const tile = layer.scene.tiles.get(layer.cells.get(gridX, gridY) & TILE_ID_MASK);
  return tile?.walkable ?? (Boolean(tile?.ramp) || layer.settings.walkable === true);
}
