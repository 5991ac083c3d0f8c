import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { D, X, Y, Z } from '../../geometry/surface/volume.js';
import type { Volume } from '../../geometry/surface/volume.js';
import { CUT_RECORD, CUT_WORDS } from '../gpu/draw-list.js';
import type { Actor } from './actor.js';

/** A cut is four texels, which the piece shaders read: edges, record and tie, lows, and highs. */
const [EDGES, LOWS, HIGHS] = [0, 8, 12];
const FAR = 1e9;

const bounds = emptyEdges();

/** Parts of records, in the order of drawing: each within a screen rectangle, and perhaps a volume. */
export class Cuts {
  words = new Int32Array(CUT_WORDS);
  floats = new Float32Array(this.words.buffer);
  count = 0;

  /** Only `edges` parts pixels exactly, so it must lie between them. */
  add(actor: Actor, edges: Edges, volume: Volume | null, winsTies = actor.winsTies): void {
    const { origin } = actor;
    const within = volume?.toEdges(origin.projection, bounds) ?? actor.soft;
    const left = Math.max(edges.left, within.left);
    const top = Math.max(edges.top, within.top);
    const right = Math.min(edges.right, within.right);
    const bottom = Math.min(edges.bottom, within.bottom);
    if (left >= right || top >= bottom) return;
    const at = CUT_WORDS * this.count++;
    if (at === this.words.length) {
      this.words = withRoom(this.words, at + CUT_WORDS);
      this.floats = new Float32Array(this.words.buffer);
    }
    const { words, floats } = this;
    words[at + CUT_RECORD] = actor.record;
    words[at + CUT_RECORD + 1] = Number(winsTies);
    floats[at + EDGES] = left - origin.screenX;
    floats[at + EDGES + 1] = top - origin.screenY;
    floats[at + EDGES + 2] = right - origin.screenX;
    floats[at + EDGES + 3] = bottom - origin.screenY;
    for (let axis = X; axis <= D; axis++) {
      const start = axis === X ? 2 * origin.x : axis === Y ? 2 * origin.y : origin.x + origin.y;
      const offset = axis === Z ? 0 : start;
      floats[at + LOWS + axis - X] = volume ? volume.low[axis] - offset : -FAR;
      floats[at + HIGHS + axis - X] = volume ? volume.high[axis] - offset : FAR;
    }
  }
}
