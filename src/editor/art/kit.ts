// The art that the editor comes with. Its names start with `kit/`.
import { fetchFiles, type CellRange, type Projection, type Scene } from 'dimetric';
import { Refusal } from '../refusal.js';
import { packOf, type Pack } from './pack.js';

const TILE_WIDTH = 64;
const GRASS = Array.from({ length: 8 }, (_, i) => `kit/ground/grass/${i}`);
/** Bit n of a patch's number says that it joins the nth of these. */
const PATCH_SIDES = ['+x', '+x+y', '+y', '-x+y', '-x', '-x-y', '-y', '+x-y'];

export const KIT = {
  cliff: 'kit/part/cliff',
  gable: 'kit/part/gable',
  fence: 'kit/fence',
  lamp: 'kit/lamp',
  figure: { idle: 'kit/part/idle-{facing}', walk: 'kit/part/walk-{facing}' },
  /** The piece that tops a slope of roof. */
  ridgeOf: (roof: string): string => `${roof.replace('kit/', 'kit/part/')}-ridge`,
};

export const hasKit = (scene: Scene): boolean => scene.art.has(KIT.cliff);

/** Its files, scaled to a projection. */
export async function kitFor({ tileWidth, tileHeight }: Projection): Promise<Pack> {
  if (tileWidth !== 2 * tileHeight) {
    throw new Refusal(`Our art is drawn for 2:1 cells, and these are ${tileWidth}×${tileHeight}.`);
  }
  const { ATLASES, IMAGES } = await import('./kit-files.js');
  const files = new Map<string, Uint8Array>();
  for (const [name, url] of Object.entries(IMAGES)) files.set(name, await fetchFiles().read(url));
  for (const [name, text] of Object.entries(ATLASES)) {
    const atlas = JSON.parse(text) as { meta: object };
    const projection = { tileWidth, tileHeight, unitZ: tileHeight / 2 };
    const meta = { ...atlas.meta, scale: TILE_WIDTH / tileWidth, projection };
    files.set(name, new TextEncoder().encode(JSON.stringify({ ...atlas, meta })));
  }
  return packOf('kit', files, Object.keys(ATLASES));
}

/** One of several, which depends on the cell alone. */
export function variantAt<T>(variants: readonly T[], x: number, y: number): T {
  const mixed = Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y + 7, 0x85ebca6b), 0xc2b2ae35);
  return variants[(mixed >>> 16) % variants.length];
}

export function layKitGround(scene: Scene, { minX, minY, maxX, maxY }: CellRange): void {
  for (let y = minY; y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      scene.terrain.set(x, y, { tile: variantAt(GRASS, x, y), cliff: KIT.cliff });
    }
  }
}

/** Gives the scene the kinds of tile of one of the kit's patches, which is then a set for autotiling. */
export function addPatchTiles(scene: Scene, set: string): void {
  const terrain = set.replace(/^.*\//, '');
  for (let mask = 0; mask < 256; mask++) {
    const image = `${set}/${mask}`;
    if (!scene.art.has(image)) continue;
    const sides = PATCH_SIDES.filter((_, bit) => (mask >> bit) & 1).map((side) => [side, terrain]);
    scene.tiles.add({ image, joins: { [set]: { center: terrain, ...Object.fromEntries(sides) } } });
  }
}
