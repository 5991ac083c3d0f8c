import { cells, type Model } from '../models/model.js';
import { faceCoordinates, masonry, plain, planks, roofTiles, thatch } from '../paint/materials.js';
import { noise, wrap } from '../paint/noise.js';
import { CLAY, GLOW, PLASTER, RED, SLATE, STONE, STRAW, WOOD } from '../paint/palette.js';
import { ball, block, type Material, type Plane, type Solid } from '../paint/solids.js';

const [LONG, THICK, HIGH] = [32, 4, 48];
const WALL = cells(1, THICK / LONG, 3);
/** How far a roof rises over one cell. */
const RISE = 20;

const plaster: Material = (point, normal) => {
  const [along, up] = faceCoordinates(point, normal);
  return [PLASTER, 0.35 + noise(along / 6, up / 4, 2) * 0.28];
};

const timbered: Material = (point, normal) => {
  const [x, , z] = point;
  const isBeam = x < 2 || x >= 30 || z < 3 || z >= 45 || Math.abs(normal[1]) < 0.5;
  return isBeam ? [WOOD, -0.7 + noise(x / 2, z / 5, 1) * 0.25] : plaster(point, normal);
};

const STYLES: Record<string, Material> = {
  timber: timbered,
  stone: masonry(0, 6, 8),
  plank: planks(4),
};

/** A wall with a hole from `left` to `right` and from `bottom` to `top`, in a wooden frame. */
function pierced(material: Material, [left, right, bottom, top]: number[]): Solid[] {
  const framed: Material = (point, normal) => {
    const [x, , z] = point;
    const isFrame = x > left - 2 && x < right + 2 && z > bottom - 2 && z < top + 2;
    return isFrame ? [WOOD, -0.4] : material(point, normal);
  };
  return [
    block([0, 0, 0], [left, THICK, HIGH], framed),
    block([right, 0, 0], [LONG, THICK, HIGH], framed),
    block([left, 0, top], [right, THICK, HIGH], framed),
    ...(bottom > 0 ? [block([left, 0, 0], [right, THICK, bottom], framed)] : []),
  ];
}

function wallsOf(style: string, material: Material): [string, Model][] {
  const doorway = pierced(material, [5, 27, 0, 40]);
  const leaf = block([5, 1, 0], [27, 3, 40], planks(4, RED, -0.6));
  const knobs = [0.8, 3.2].map((y) => ball([23, y, 19], 1.2, plain(GLOW)));
  const bars = [
    block([15.5, 1.5, 16], [16.5, 2.5, 36], plain(WOOD, -0.4)),
    block([8, 1.5, 26], [24, 2.5, 27], plain(WOOD, -0.4)),
  ];
  const models = {
    wall: [block(...WALL, material)],
    window: [...pierced(material, [8, 24, 16, 36]), ...bars],
    door: [...doorway, leaf, ...knobs],
    'door-open': doorway,
  };
  return Object.entries(models).map(([name, solids]) => [
    `${style}-${name}`,
    { solids, box: WALL },
  ]);
}

export const WALLS: Record<string, Model> = Object.fromEntries(
  Object.entries(STYLES).flatMap(([style, material]) => wallsOf(style, material)),
);

const slab = (material: Material): Model => ({
  solids: [block(...cells(1, 1, 0.125), material)],
  box: cells(1, 1, 0.125),
});

const flagstones: Material = ([x, y]) => {
  const isJoint = wrap(x, 16) < 1 || wrap(y, 16) < 1;
  return [STONE, isJoint ? -0.9 : noise(x / 8, y / 8, 4, 4) * 0.4 - 0.1];
};

export const FLOORS: Record<string, Model> = {
  'plank-floor': slab(planks(8, WOOD, 0.1)),
  'stone-floor': slab(flagstones),
};

const COVERS = { tile: roofTiles(CLAY), slate: roofTiles(SLATE), thatch: thatch(STRAW) };

/** A cell of roof under some planes: its cover, over a gable of plaster. */
function roofUnder(planes: Plane[], rise: number, cover: Material): Model {
  const material: Material = (point, normal) => {
    if (normal[2] > 0.3) return cover(point, normal);
    // A sliver of the side under the next piece up may show.
    if (planes.length > 0 && Math.abs(normal[1]) > 0.5) return cover(point, [0, 0, 1]);
    const isVerge = planes.some(([[, y, z], limit]) => limit - y * point[1] - z * point[2] < 3);
    return isVerge ? [WOOD, -0.7] : plaster(point, normal);
  };
  const box = cells(1, 1, rise / 16);
  return { solids: [block(...box, material, planes)], box };
}

const towardMinusY: Plane = [[0, RISE / LONG, 1], RISE];
const towardPlusY: Plane = [[0, -RISE / LONG, 1], 0];

/** A slope rises toward -y, and a ridge runs along x. */
export const ROOFS: Record<string, Model> = Object.fromEntries([
  ...Object.entries(COVERS).flatMap(([name, cover]) => [
    [`${name}-roof`, roofUnder([towardMinusY], RISE, cover)],
    [`part/${name}-roof-ridge`, roofUnder([towardMinusY, towardPlusY], RISE / 2, cover)],
  ]),
  ['part/gable', roofUnder([], RISE, plaster)],
]);
