import { clearEdges, emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { listFacets, listWhole } from '../../geometry/surface/facets.js';
import { Piece } from '../../geometry/surface/piece.js';
import { boundsOfTexels, placeTexels } from '../../geometry/surface/texel-bounds.js';
import { Volume, VolumeList } from '../../geometry/surface/volume.js';
import type { Origin } from '../gpu/origin.js';
import { EDGE_MARGIN } from '../gpu/raster.js';

/** Farther than this from the origin, in cells, the GPU's depths are too coarse to lie on a plane. */
const EXACT_REACH = 200;
const COARSE = 1 / 256;

const seen = new Volume();

/** The translucent texels of an actor, or else its solid ones: their screen bounds and their facets. */
export class Texels implements Edges {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  private readonly actor: Actor;
  private readonly soft: boolean;
  private readonly list = new VolumeList();
  private isListed = false;

  constructor(actor: Actor, soft: boolean) {
    this.actor = actor;
    this.soft = soft;
  }

  /** Most solid things are near nothing translucent, so facets are listed only when asked for. */
  get facets(): VolumeList {
    if (!this.isListed) this.listFacets();
    return this.list;
  }

  measure(): void {
    const { piece, edges } = this.actor;
    this.isListed = false;
    if (!(this.soft ? piece.hasSoft : piece.hasSolid)) return void clearEdges(this);
    const stamp = piece.material === null ? piece.stamp : null;
    const own = stamp ? placeTexels(piece, boundsOfTexels(piece, stamp, this.soft), this) : piece;
    this.left = Math.max(own.left - EDGE_MARGIN, edges.left);
    this.top = Math.max(own.top - EDGE_MARGIN, edges.top);
    this.right = Math.min(own.right + EDGE_MARGIN, edges.right);
    this.bottom = Math.min(own.bottom + EDGE_MARGIN, edges.bottom);
  }

  private listFacets(): void {
    const { list, soft } = this;
    const { piece, origin } = this.actor;
    this.isListed = true;
    list.count = 0;
    if (this.left > this.right) return;
    seen.behind(this, origin.projection);
    if (isNear(piece, origin)) return listFacets(piece, soft, seen, origin.projection, list);
    listWhole(piece, soft, seen, origin.projection, list);
    for (let axis = 0, { low, high } = list.items[0]; axis < low.length; axis++) {
      low[axis] -= COARSE;
      high[axis] += COARSE;
    }
  }
}

/** What `exact` keeps of one record. */
export class Actor {
  readonly record: number;
  readonly origin: Origin;
  readonly piece = new Piece();
  /** Those of its record, which may be clipped. They are empty while it has none. */
  readonly edges = emptyEdges();
  readonly soft: Texels = new Texels(this, true);
  readonly solid: Texels = new Texels(this, false);
  isChanged = false;
  /** Its place in the tie order. */
  rank = 0;
  /** Whether its translucent texels show on any solid one at the very same depth. */
  winsTies = false;

  constructor(record: number, origin: Origin) {
    this.record = record;
    this.origin = origin;
  }
}

function isNear(piece: Piece, { x, y, projection }: Origin): boolean {
  const across = Math.max(x - piece.x0, piece.x1 - x, y - piece.y0, piece.y1 - y);
  const upward = Math.max(-piece.z0, piece.z1) * projection.rise;
  return across < EXACT_REACH && upward < 2 * EXACT_REACH;
}

/** The first `count` of some actors, in tie order. */
export class Troupe {
  readonly items: Actor[] = [];
  count = 0;
}
