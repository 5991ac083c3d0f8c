// Reads a scene file's JSON as docs/scene-format.md describes it.
import { Art, imageOf, type Image } from './art.js';
import type { Eye } from './eye.js';
import { adapt, boxAt, turnedSide, viewOf } from './turns.js';
import { drapedThings, drapeIfFlat, splitBySlope } from './slopes.js';
import { boxOn, cutBy, rampPlane, type Plane, type Solid, type Vector } from './solids.js';
import { againstOf, type Against } from './walls.js';

/** The JSON of a scene file, and the pixels of the images that it names. */
export interface Plan {
  file: any;
  images: Record<string, Image>;
}

/** A terrain cell, a tile, an image layer or an entity. */
export interface Thing {
  /** An entity's id, or a layer's name and a cell. */
  name: string;
  band: 'ground' | 'actor' | 'cover' | 'top';
  /** Its entry in the file: that of the entity or the layer. */
  source: any;
  feet: number[];
  solids: Solid[];
  art: Art | null;
  /** It is art with no stated shape. */
  isCard?: boolean;
  /** Red, green, blue and alpha from 0 to 1: a plain box's, or what art is multiplied by. */
  color: number[];
  /** Its own top, if it is a ramp. */
  slope?: Plane;
  /** For each solid, the top of the ramp that it stands on. */
  floors?: (Plane | undefined)[];
  /** For a cell of the terrain: its box, up to the lowest point of its top. */
  column?: Solid;
  /** For a card: its walls. */
  against?: Against[];
  /** The level at which its art is cut, and whether that is below its top. */
  cutAt?: number;
  isCut?: boolean;
  /** It lies on the tops of its solids, and has this colour at a point there, or none. */
  paint?: (point: Vector) => number[] | null;
}

const FLIP_X = 2 ** 31;
const FLIP_Y = 2 ** 30;

export function rgbaOf(hex = '#ffffff', opacity = 1): number[] {
  const bytes = `${hex}ff`.slice(1, 9).match(/../g)!;
  return bytes.map((byte, i) => (parseInt(byte, 16) / 255) * (i === 3 ? opacity : 1));
}

function cellsOf<T>(grid: T[][] = [], [left, top] = [0, 0]) {
  const cells = grid.flatMap((row, j) =>
    row.map((value, i) => ({ x: left + i, y: top + j, i, j, value })),
  );
  return cells.filter(({ value }) => value !== null);
}

/** Everything in a scene, in tie order. */
export function thingsOf(plan: Plan, eye: Eye): Thing[] {
  const { terrain = {}, layers = [], entities = [] } = plan.file;
  const rank = ({ source }: Thing) => [source.layer ?? 0, source.zBias ?? 0];
  const placed: Thing[] = [
    ...layers.flatMap((layer) => (layer.name === 'roads' ? [] : layerThings(layer, plan, eye))),
    ...entities.map((entity) => entityThing(entity, plan, eye)),
  ];
  placed.sort((a, b) => rank(a)[0] - rank(b)[0] || rank(a)[1] - rank(b)[1]);
  const cards = placed.filter(({ isCard }) => isCard);
  cards.sort((a, b) => eye.nearnessOf(a.feet) - eye.nearnessOf(b.feet) || a.feet[2] - b.feet[2]);
  const columns = terrainThings(terrain).flatMap((one) => splitBySlope(one, terrain.slopes));
  const land = [...columns, ...(terrain.slopes ? drapedThings(plan, columns, eye) : [])];
  const rest = placed.flatMap((thing) => (thing.isCard ? [] : drapeIfFlat(thing, columns, eye)));
  const things = [...cards, ...land, ...rest];
  for (const thing of things.filter(({ art, source, slope }) => art && source.id && !slope)) {
    thing.floors = thing.solids.map((solid) => rampUnder(solid, things));
  }
  const shown = things.filter(({ source }) => source.visible !== false);
  const cutAt = plan.file.cutaway?.z;
  if (cutAt !== undefined) for (const thing of shown) cutDown(thing, cutAt);
  const withTops = cellsOf<number>(terrain.tiles, terrain.origin);
  const tops = new Set(withTops.map(({ x, y }) => `terrain ${x},${y}`));
  const walls = [...columns, ...rest].map((thing) => asCut(thing));
  for (const card of cards) card.against = againstOf(card, walls, eye, tops);
  return shown;
}

/** A plain box is lowered at once. Art is cut as its rays meet it. */
function cutDown(thing: Thing, level: number): void {
  thing.cutAt = level;
  if (thing.art === null) thing.solids = asCut(thing).solids;
}

function asCut(thing: Thing): Thing {
  const { cutAt = Infinity, slope, solids } = thing;
  if (solids.every(({ high }) => high[2] < cutAt)) return thing;
  const lowered = solids.map((solid) => {
    const { low, high } = solid;
    if (slope || high[2] <= cutAt) return solid;
    const middle = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]];
    return boxOn(middle, [high[0] - low[0], high[1] - low[1], cutAt - low[2]]);
  });
  const isCut = solids.some(({ high }) => high[2] > cutAt);
  return { ...thing, isCut, solids: lowered.filter(({ low }) => low[2] < cutAt) };
}

function terrainThings(terrain): Thing[] {
  return cellsOf<number>(terrain.heights, terrain.origin).map(({ x, y, i, j, value: height }) => {
    const ramp = terrain.ramps?.find((entry) => entry[0] === x && entry[1] === y);
    const feet = [x + 0.5, y + 0.5, 0];
    const box = boxOn(feet, [1, 1, height + (ramp ? (ramp[3] ?? 1) : 0)]);
    return {
      name: `terrain ${x},${y}`,
      band: box.high[2] === 0 ? 'ground' : 'actor',
      source: {},
      feet,
      art: null,
      color: rgbaOf(terrain.colors[j][i]),
      column: boxOn(feet, [1, 1, height]),
      ...shapeOf(box, ramp?.[2], height),
    };
  });
}

function shapeOf(box: Solid, ramp?: string, from = box.low[2]) {
  const slope = ramp ? rampPlane(box, ramp, from) : undefined;
  return { solids: [slope ? cutBy(box, slope) : box], slope };
}

function layerThings(layer, { file, images }: Plan, eye: Eye): Thing[] {
  const { tileWidth, tileHeight, unitZ } = eye.tiles;
  const { offset = [0, 0], elevation = 0 } = layer;
  const band = 'elevation' in layer ? 'actor' : (layer.band ?? 'ground');
  const shared = { band, source: layer, color: rgbaOf(layer.tint, layer.opacity) };
  if (layer.type === 'image') {
    const art = new Art(imageOf(layer.image, file, images), [0, 0], offset);
    return [{ ...shared, name: layer.name, feet: [0, 0, 0], solids: [], art }];
  }
  // An elevation moves the box, so that the art stays where it is painted.
  const shift = 'elevation' in layer ? (offset[1] + elevation * unitZ) / tileHeight : 0;
  const cells = cellsOf<number>(layer.tiles, layer.origin);
  const key = ({ x, y }) => eye.nearnessOf([x, y]);
  const across = ({ x, y }) => eye.screenOf([x, y, 0])[0];
  cells.sort((a, b) => key(a) - key(b) || across(a) - across(b));
  return cells.map(({ x, y, value }) => {
    const tile = file.tiles[(value % FLIP_Y) - 1];
    const image = viewOf(tile, { file, images }, eye);
    const cell = [x + 0.5 + shift, y + 0.5 + shift, elevation];
    const pivot = eye.screenOf(cell).map((at, i) => at + ('elevation' in layer ? 0 : offset[i]));
    const [moveX, moveY] = tile.offset ?? [0, 0];
    const left = pivot[0] - tileWidth / 2 + moveX;
    const top = pivot[1] + tileHeight / 2 + moveY - image.height;
    const middle = [image.width / 2, image.height / 2];
    const flips = [value >= FLIP_X ? -1 : 1, value % FLIP_X >= FLIP_Y ? -1 : 1];
    const art = new Art(image, middle, [left + middle[0], top + middle[1]], flips);

    const { size = [1, 1], boxOffset = [0, 0], direction = 0 } = tile;
    const height = band === 'actor' ? (size[2] ?? layer.tileHeight ?? 1) : 0;
    const box = boxAt(cell, { offset: boxOffset, size: [size[0], size[1], height] }, direction);
    const isStated = tile.size || layer.tileHeight || 'elevation' in layer || image.depth;
    const isCard = band === 'actor' && !isStated;
    const isFlat = band !== 'actor' && image.height <= 1.25 * tileHeight;
    if (isFlat || (band === 'actor' && !isCard)) adapt(art, tile, file, eye, pivot, isFlat);
    const shape = shapeOf(box, band === 'actor' ? turnedSide(tile.ramp, direction) : undefined);
    return { ...shared, name: `${layer.name} ${x},${y}`, feet: cell, art, isCard, ...shape };
  });
}

function entityThing(entity, plan: Plan, eye: Eye): Thing {
  const { id, position: feet, size = [0.5, 0.5], parts, image, opacity, direction = 0 } = entity;
  const art = image ? artOf(entity, viewOf(entity, plan, eye), eye) : null;
  const tint = rgbaOf(entity.tint, opacity);
  const color = art ? tint : rgbaOf(entity.color).map((value, i) => value * tint[i]);
  const band = entity.onTop ? 'top' : 'actor';
  const isStated = !art || entity.size || parts || art.image.depth;
  const shared = { name: id, source: entity, feet, art, color, band } as const;
  const pivot = eye.screenOf(feet);
  const above = art && pivot[1] - Math.min(...art.corners().map(([, y]) => y));
  const height = size[2] ?? (art ? above / eye.tiles.unitZ : 1);
  if (art && isStated) adapt(art, entity, plan.file, eye, pivot, height === 0);
  if (parts) return { ...shared, solids: parts.map((part) => boxAt(feet, part, direction)) };
  const box = boxAt(feet, { offset: [0, 0], size: [size[0], size[1], height] }, direction);
  const isCard = band === 'actor' && !isStated;
  return { ...shared, isCard, ...shapeOf(box, turnedSide(entity.ramp, direction)) };
}

function artOf(entity, image: Image, eye: Eye): Art {
  const { position, size, scale = 1, flipX, flipY, rotation } = entity;
  let { anchor = [image.width / 2, image.height] } = entity;
  if (anchor === 'footprint') {
    const toFrontCorner = ((size[0] + size[1]) * eye.tiles.tileHeight) / 4;
    anchor = [image.width / 2, image.height - toFrontCorner / scale];
  }
  const scales = [flipX ? -scale : scale, flipY ? -scale : scale];
  return new Art(image, anchor, eye.screenOf(position), scales, rotation);
}

/** An upright entity's art has as its floor the nearest ramp that its base touches. */
function rampUnder(own: Solid, things: Thing[]) {
  const feet = [(own.low[0] + own.high[0]) / 2, (own.low[1] + own.high[1]) / 2, own.low[2]];
  const touched = things.flatMap(({ slope: top, solids: [ramp] }) => {
    if (!top || [0, 1].some((i) => own.high[i] <= ramp.low[i] || ramp.high[i] <= own.low[i])) {
      return [];
    }
    const [x, y] = [0, 1].map((i) => Math.min(Math.max(feet[i], ramp.low[i]), ramp.high[i]));
    const level = top.reach - top.normal[0] * x - top.normal[1] * y;
    const away = Math.abs(x - feet[0]) + Math.abs(y - feet[1]);
    return Math.abs(level - feet[2]) <= 1 / 16 ? [{ top, away }] : [];
  });
  return touched.toSorted((a, b) => a.away - b.away)[0]?.top;
}
