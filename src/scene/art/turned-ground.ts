import type { Projection } from '../../math/projection.js';
import { emptyEdges } from '../../math/shapes.js';
import { Placement } from './placement.js';
import { blankRegion, copyDrawing, copyTexel, cutStamp, texelOffset } from './stamp.js';
import type { Stamp } from './stamp.js';

/** Ground art may reach this far above and below its diamond, in tile heights, and still be flat. */
const TUFTS = 0.25;
/** How deep inside the diamond its stepped edge ends, in texels. */
const RIM = 1.5;

interface Turned {
  readonly turn: number;
  readonly from: Placement;
  readonly stamp: Stamp | null;
  readonly to: Placement;
}

const known = new WeakMap<Stamp, Turned[]>();

/** Whether art lies in the diamond around the screen point (0, 0), and does not stand on it. */
export function liesFlat(stamp: Stamp, placement: Placement, { tileHeight }: Projection): boolean {
  const { originY, acrossY, downY } = placement;
  const middleX = stamp.offsetX + stamp.width / 2;
  const middleY = originY + middleX * acrossY + (stamp.offsetY + stamp.height / 2) * downY;
  const half = (Math.abs(stamp.width * acrossY) + Math.abs(stamp.height * downY)) / 2;
  return Math.abs(middleY) + half <= (0.5 + TUFTS) * tileHeight;
}

/**
 * Redraws ground art as it looks after some quarter turns about the screen point (0, 0), which is
 * the middle of its diamond. `placement` is changed to suit the new stamp. With no turn it is for
 * cutting to the exact diamond, so its rim is spread past that.
 */
export function turnGround(
  stamp: Stamp,
  placement: Placement,
  turn: number,
  projection: Projection,
): Stamp | null {
  let list = known.get(stamp);
  if (list === undefined) known.set(stamp, (list = []));
  let i = 0;
  while (i < list.length && !(list[i].turn === turn && list[i].from.equals(placement))) i++;
  list[i] ??= redraw(stamp, new Placement().copy(placement), turn, projection);
  placement.copy(list[i].to);
  return list[i].stamp;
}

function redraw(stamp: Stamp, from: Placement, turn: number, projection: Projection): Turned {
  const { halfWidth, halfHeight } = projection;
  const turned = new Placement().copy(from).turnOnGround(turn, projection);
  const edges = emptyEdges();
  turned.include(edges, stamp.offsetX, stamp.offsetY, stamp.width, stamp.height);
  // The new texels are as fine as the old, and lie on the same pixels.
  const to = new Placement();
  const side = (to.acrossX = to.downY = Math.abs(from.acrossX + from.downX));
  to.originX = from.originX + (Math.floor((edges.left - from.originX) / side) - 2) * side;
  to.originY = from.originY + (Math.floor((edges.top - from.originY) / side) - 2) * side;
  const width = Math.ceil((edges.right - to.originX) / side) + 2;
  const height = Math.ceil((edges.bottom - to.originY) / side) + 2;
  // Maps hold for one view only.
  const region = blankRegion({}, width, height, 0, 0);

  const texelAt = (x: number, y: number): number | null => {
    const { originX, originY, acrossX, acrossY, downX, downY } = turned;
    const inverse = 1 / (acrossX * downY - acrossY * downX);
    const [dx, dy] = [x - originX + 1e-6, y - originY + 1e-6];
    const i = Math.floor((dx * downY - dy * downX) * inverse) - stamp.offsetX;
    const j = Math.floor((dy * acrossX - dx * acrossY) * inverse) - stamp.offsetY;
    if (i < 0 || j < 0 || i >= stamp.width || j >= stamp.height) return null;
    const at = texelOffset(stamp, i, j);
    return stamp.pixels.data[at + 3] > 0 ? at : null;
  };
  const alphaOf = (at: number | null): number => (at === null ? 0 : stamp.pixels.data[at + 3]);
  const inner = 1 - (RIM * side) / halfHeight;
  const outer = turn === 0 ? 2 - inner : 1;
  for (let j = 0; j < height; j++) {
    for (let i = 0; i < width; i++) {
      const [x, y] = [to.originX + (i + 0.5) * side, to.originY + (j + 0.5) * side];
      const outward = Math.abs(x) / halfWidth + Math.abs(y) / halfHeight;
      let at = texelAt(x, y);
      if (outward > inner && outward <= outer) {
        // The edge's steps turn too, and would leave gaps between tiles.
        const inside = texelAt((x * inner) / outward, (y * inner) / outward);
        if (alphaOf(inside) > alphaOf(at)) at = inside;
      }
      if (at !== null) copyTexel(stamp, at, region, texelOffset(region, i, j));
    }
  }
  const { acrossX, acrossY, downX, downY } = turned;
  const left = turned.originX + stamp.offsetX * acrossX + stamp.offsetY * downX - to.originX;
  const top = turned.originY + stamp.offsetX * acrossY + stamp.offsetY * downY - to.originY;
  const [a, b, c, d, e, f] = [acrossX, acrossY, downX, downY, left, top].map((one) => one / side);
  copyDrawing(stamp, region, [a, b, c, d, e, f]);
  return { turn, from, stamp: cutStamp(region), to };
}
