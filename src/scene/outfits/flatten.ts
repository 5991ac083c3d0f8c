import { emptyEdges, include } from '../../math/shapes.js';
import { blankRegion, texelOffset } from '../art/stamp.js';
import type { DepthMap, Region } from '../art/stamp.js';

/** Surfaces that are closer than this, in cells, coincide: their maps were rounded apart. */
const SAME_DEPTH = 1 / 1024;
const FACING_THE_VIEWER = [128, 128, 255, 255];
const DEPTH_STEPS = 65535;

/** What one layer has at a texel. */
interface Sample {
  layer: Region;
  at: number;
  nearness: number;
}

/**
 * Makes one region of layers whose offsets count from the same corner. They lie from back to front,
 * unless depth maps say otherwise. It has the kinds of map in `maps`.
 */
export function flattened(
  layers: readonly Region[],
  maps: { depth: boolean; normal: boolean },
): Region {
  const flat = blankAround(layers, maps);
  const samples = layers.map((layer): Sample => ({ layer, at: 0, nearness: 0 }));
  for (let y = 0, at = 0; y < flat.height; y++) {
    for (let x = 0; x < flat.width; x++, at += 4) {
      const count = gather(layers, flat.offsetX + x, flat.offsetY + y, maps.depth, samples);
      if (count === 0) continue;
      blend(samples, count, flat, at);
      if (maps.depth || maps.normal) takeSurface(surfaceOf(samples, count), flat, at);
    }
  }
  if (flat.depth) spreadDepth(flat, flat.depth);
  return flat;
}

function blankAround(layers: readonly Region[], maps: { depth: boolean; normal: boolean }): Region {
  const edges = emptyEdges();
  for (const { offsetX: left, offsetY: top, width, height } of layers) {
    include(edges, { left, top, right: left + width, bottom: top + height });
  }
  // A layer with no map may lie at the feet.
  const ends = layers.flatMap(({ depth }) => depth?.range ?? [0, SAME_DEPTH]);
  const [{ pixels }] = layers;
  const range = [Math.min(...ends), Math.max(...ends)] as const;
  const like = {
    depth: maps.depth ? { pixels, range } : undefined,
    normal: maps.normal ? pixels : undefined,
  };
  const { left, top, right, bottom } = edges;
  return blankRegion(like, right - left, bottom - top, left, top);
}

/** Fills `samples` with the layers that cover a texel, from back to front, and gives their count. */
function gather(
  layers: readonly Region[],
  x: number,
  y: number,
  byDepth: boolean,
  samples: Sample[],
): number {
  let count = 0;
  for (const layer of layers) {
    const column = x - layer.offsetX;
    const row = y - layer.offsetY;
    if (column < 0 || row < 0 || column >= layer.width || row >= layer.height) continue;
    const at = texelOffset(layer, column, row);
    if (layer.pixels.data[at + 3] === 0) continue;
    const sample = samples[count];
    sample.layer = layer;
    sample.at = at;
    // With no map, it is painted on whatever came before it.
    if (byDepth && layer.depth) sample.nearness = nearnessAt(layer.depth, at);
    else sample.nearness = count > 0 ? samples[count - 1].nearness : 0;
    let place = count++;
    for (; place > 0 && samples[place - 1].nearness > sample.nearness + SAME_DEPTH; place--) {
      samples[place] = samples[place - 1];
    }
    samples[place] = sample;
  }
  return count;
}

function nearnessAt({ pixels: { data }, range }: DepthMap, at: number): number {
  return range[0] + ((256 * data[at] + data[at + 1]) / DEPTH_STEPS) * (range[1] - range[0]);
}

function blend(samples: Sample[], count: number, flat: Region, to: number): void {
  let red = 0;
  let green = 0;
  let blue = 0;
  let cover = 0;
  for (let i = count - 1; i >= 0 && cover < 1; i--) {
    const { layer, at } = samples[i];
    const { data } = layer.pixels;
    const share = (1 - cover) * (data[at + 3] / 255);
    red += share * data[at];
    green += share * data[at + 1];
    blue += share * data[at + 2];
    cover += share;
  }
  const { data } = flat.pixels;
  data[to] = Math.round(red / cover);
  data[to + 1] = Math.round(green / cover);
  data[to + 2] = Math.round(blue / cover);
  data[to + 3] = Math.round(255 * cover);
}

/** As in a baked model: the nearest that is at least half opaque, or else the nearest. */
function surfaceOf(samples: Sample[], count: number): Sample {
  for (let i = count - 1; i >= 0; i--) {
    if (samples[i].layer.pixels.data[samples[i].at + 3] >= 128) return samples[i];
  }
  return samples[count - 1];
}

function takeSurface({ layer, at, nearness }: Sample, { depth, normal }: Region, to: number): void {
  if (depth) {
    const [far, near] = depth.range;
    const steps = Math.round((DEPTH_STEPS * (nearness - far)) / (near - far || 1));
    depth.pixels.data[to] = steps >> 8;
    depth.pixels.data[to + 1] = steps & 255;
    depth.pixels.data[to + 3] = 255;
  }
  for (let i = 0; normal && i < 4; i++) {
    normal.data[to + i] = layer.normal?.data[at + i] ?? FACING_THE_VIEWER[i];
  }
}

/** A texel's slope comes from its neighbours, so the clear ones round the art repeat its edge. */
function spreadDepth({ pixels, width }: Region, { pixels: { data } }: DepthMap): void {
  const row = 4 * width;
  const steps = [4, -4, row, -row];
  for (let at = 0; at < data.length; at += 4) {
    if (pixels.data[at + 3] !== 0) continue;
    for (const step of steps) {
      const leavesRow = (step === 4 && (at + 4) % row === 0) || (step === -4 && at % row === 0);
      if (leavesRow || !pixels.data[at + step + 3]) continue;
      data.copyWithin(at, at + step, at + step + 4);
      break;
    }
  }
}
