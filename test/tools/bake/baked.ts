// Reads a baked atlas as another engine would, and says by arithmetic what it should hold.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pixelAt, readImage } from 'dimetric/testing';
import type { Block } from './models.js';

export interface Texel {
  /** Its centre, in pixels from the feet. */
  sx: number;
  sy: number;
  rgba: number[];
  nearness: number;
  normal: number[];
}

export async function openAtlas(file: string) {
  const json = JSON.parse(readFileSync(file, 'utf8'));
  const { image, depth, normal } = json.meta;
  const [colors, depths, normals] = await Promise.all(
    [image, depth.src, normal].map((name) => readImage(join(dirname(file), name))),
  );
  const [low, high] = depth.range;

  /** Every texel of a frame, clear ones too. */
  function texelsOf(name: string): Texel[] {
    const { frame, spriteSourceSize: trim, sourceSize, anchor } = json.frames[name];
    return Array.from({ length: frame.w * frame.h }, (_, i) => {
      const [x, y] = [i % frame.w, Math.floor(i / frame.w)];
      const at = [frame.x + x, frame.y + y] as const;
      const [red, green] = pixelAt(depths, ...at);
      return {
        sx: trim.x + x + 0.5 - Math.round(anchor.x * sourceSize.w),
        sy: trim.y + y + 0.5 - Math.round(anchor.y * sourceSize.h),
        rgba: pixelAt(colors, ...at),
        nearness: low + ((256 * red + green) / 65535) * (high - low),
        normal: pixelAt(normals, ...at)
          .slice(0, 3)
          .map((byte) => byte / 127.5 - 1),
      };
    });
  }
  return { json, texelsOf };
}

export interface Tile {
  width: number;
  height: number;
}

/** The nearest face that a screen point's ray meets, once each block has grown by `slack`. */
export function rayMeets(blocks: Block[], sx: number, sy: number, tile: Tile, slack = 0) {
  const [u, v] = [sx / (tile.width / 2), sy / (tile.height / 2)];
  // Half tile heights to one unit of height.
  const rise = Math.SQRT2 / Math.tan(Math.asin(tile.height / tile.width));
  let nearest: { nearness: number; face: number } | null = null;
  for (const block of blocks) {
    const [x0, z0, y0, x1, z1, y1] = block.map((edge, i) => edge + (i < 3 ? -slack : slack));
    const faces = [2 * x1 - u, 2 * y1 + u, v + z1 * rise];
    const front = Math.min(...faces);
    if (front < Math.max(2 * x0 - u, 2 * y0 + u, v + z0 * rise)) continue;
    if (!nearest || front > nearest.nearness)
      nearest = { nearness: front, face: faces.indexOf(front) };
  }
  return nearest;
}

/** The +x face, the +y face and the top, as right, up and toward the viewer. */
function normalsAt({ width, height }: Tile): number[][] {
  const [sin, half] = [height / width, Math.SQRT1_2];
  const cos = Math.sqrt(1 - sin * sin);
  return [
    [half, -half * sin, half * cos],
    [-half, -half * sin, half * cos],
    [0, cos, sin],
  ];
}

/** A tenth of a pixel: the rasterizer rounds vertices to a sixteenth. */
const SLACK = 0.1;

/** Lists the texels whose cover, depth or normal is not that of the blocks. */
export function faultsOf(
  texels: Texel[],
  blocks: Block[],
  tile: Tile = { width: 64, height: 32 },
): string[] {
  const slack = (SLACK * Math.SQRT2) / tile.width;
  const byPlace = new Map(
    texels.filter(({ rgba }) => rgba[3] > 0).map((t) => [`${t.sx} ${t.sy}`, t]),
  );
  const faults: string[] = [];
  const reach = Math.round(1.5 * tile.width);
  for (let sy = 0.5 - reach; sy < reach; sy++) {
    for (let sx = 0.5 - reach; sx < reach; sx++) {
      const [least, most] = [-slack, slack].map((grown) => rayMeets(blocks, sx, sy, tile, grown));
      const place = `${sx} ${sy}`;
      const texel = byPlace.get(place);
      byPlace.delete(place);
      if (!texel && least) faults.push(`${place} is not covered`);
      if (!texel) continue;
      if (!most) faults.push(`${place} is covered`);
      else if (
        texel.nearness > most.nearness + 1e-3 ||
        texel.nearness < (least?.nearness ?? most.nearness - 0.05) - 1e-3
      ) {
        faults.push(`${place} has the depth ${texel.nearness}, not ${most.nearness}`);
      } else if (
        least?.face === most.face &&
        most.nearness - least.nearness < 0.05 &&
        normalsAt(tile)[most.face].some((n, i) => Math.abs(n - texel.normal[i]) > 0.01)
      ) {
        faults.push(`${place} has the normal ${texel.normal.join()}`);
      }
    }
  }
  return [...faults, ...Array.from(byPlace.keys(), (place) => `${place} is far out`)].slice(0, 5);
}
