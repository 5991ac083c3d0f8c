// The wall rule and cut art: "The wall rule" in docs/depth.md, and "Seeing inside" in docs/buildings.md.
import { turned, type Eye } from './eye.js';
import { boxOn, clip, type Line, type Solid } from './solids.js';
import type { Thing } from './things.js';

/** A box that a card lies against, and whether it stands behind it. */
export interface Against {
  solid: Solid;
  isBehind: boolean;
}

const between = (low: number[], high: number[]) =>
  boxOn(
    [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]],
    high.map((value, axis) => value - low[axis]),
  );

/** The sides of the footprint round some solids. */
const sidesOf = (solids: Solid[]) =>
  [0, 1].map(
    (axis) =>
      Math.max(...solids.map(({ high }) => high[axis])) -
      Math.min(...solids.map(({ low }) => low[axis])),
  );

const isLong = (sides: number[]) => Math.max(...sides) >= 1.5 * Math.min(...sides);

/** Every upright box that is a wall, with the thing that it is of. */
function wallsIn(things: Thing[]) {
  return things.flatMap((thing) => {
    const { band, isCard, art, source, solids, slope, column, paint } = thing;
    if (band !== 'actor' || isCard || art?.image.depth || paint || source.isMesh) return [];
    if (source.id ? slope || Math.max(...sidesOf(solids)) < 0.9 : slope && !column) return [];
    const boxes = column ? [column] : solids;
    return boxes.filter(({ low, high }) => high[2] > low[2]).map((box) => ({ thing, box }));
  });
}

export function againstOf(card: Thing, things: Thing[], eye: Eye, tops: Set<string>): Against[] {
  const feet = turned(card.feet, eye.turn);
  // A tile is as high as a block that its art would fit.
  const [own] = card.solids;
  const head = card.source.id ? Math.max(own.high[2], feet[2] + 1) : artTopOf(card, own, eye);
  const near = wallsIn(things).flatMap(({ thing, box }) => {
    if (box.high[2] <= feet[2] || box.low[2] >= head) return [];
    const corners = [turned(box.low, eye.turn), turned(box.high, eye.turn)];
    const [low, high] = [Math.min, Math.max].map((of) =>
      [0, 1].map((axis) => of(corners[0][axis], corners[1][axis]) - feet[axis]),
    );
    // To the left of the feet, x falls and y rises.
    const hands = [0, 1].filter((own) => low[own] < 0 && high[1 - own] > 0);
    if (hands.length !== 1) return [];
    const [own] = hands;
    const [past, short] = [-high[own], low[1 - own]];
    const whole = sidesOf(thing.column ? [box] : thing.solids);
    const sides = turned(isLong(whole) ? whole : sidesOf([box]), eye.turn).map(Math.abs);
    const [thickness, length] = [sides[own], sides[1 - own]];
    return [{ thing, box, own, past, short, thickness, length, isBehind: false }];
  });
  const distanceOf = ({ past, short }) => Math.max(past, short);
  near.sort((a, b) => distanceOf(a) - distanceOf(b) || b.short - a.short || b.past - a.past);
  for (const wall of near) {
    const { box, past, short, thickness, length } = wall;
    const joined = near.filter((other) => {
      const overlaps = [0, 1].map(
        (i) => Math.min(box.high[i], other.box.high[i]) - Math.max(box.low[i], other.box.low[i]),
      );
      const adjoins = Math.min(...overlaps) >= -1 / 16 && Math.max(...overlaps) > 1 / 16;
      return adjoins && other.own === wall.own && distanceOf(other) < distanceOf(wall);
    });
    const highest = joined.toSorted((a, b) => b.box.high[2] - a.box.high[2])[0];
    if (past < 0 || short < 0) wall.isBehind = past < 0;
    else if (length >= 1.5 * thickness) wall.isBehind = false;
    else if (thickness >= 1.5 * length) wall.isBehind = true;
    else wall.isBehind = highest?.isBehind ?? short >= past;
  }
  return near.map(({ thing, box, isBehind }) => {
    const hasArt = !isBehind && (thing.art !== null || tops.has(thing.name));
    const off = hasArt ? Math.max(1 / 32, 2 / eye.tiles.tileHeight) : 1 / 512;
    const top = hasArt && thing.art && !thing.isCut ? artTopOf(thing, box, eye) : box.high[2];
    const raised = top + eye.tiles.tileHeight / 2 / eye.tiles.unitZ / 256 + 1e-7;
    const low = [box.low[0] - off, box.low[1] - off, box.low[2]];
    return { solid: between(low, [box.high[0] + off, box.high[1] + off, raised]), isBehind };
  });
}

/** The level that the art on a box reaches, over that box's far corner. */
function artTopOf({ art, solids }: Thing, box: Solid, eye: Eye): number {
  const corners = [box.low, box.high].flatMap(([x]) => [box.low, box.high].map(([, y]) => [x, y]));
  const far = Math.min(...corners.map((corner) => eye.screenOf(corner)[1]));
  const top = art!.topOfTexels((sx, sy) => ownerOf(solids, eye.rayAt(sx, sy)) === box);
  return Math.max(box.high[2], (far - top) / eye.tiles.unitZ);
}

export function nearnessAgainst(walls: Against[], own: number, ray: Line): number {
  const met = walls
    .map(({ solid, isBehind }) => ({ isBehind, ...clip(ray, solid.planes) }))
    .filter(({ enter, leave }) => leave >= enter);
  const fronts = met.filter(({ isBehind }) => !isBehind).map(({ leave }) => leave);
  const backs = met.filter(({ isBehind }) => isBehind).map(({ enter }) => enter);
  return Math.min(Math.max(own, ...fronts), ...backs);
}

/** The part that a ray meets first, or else misses least. */
export function ownerOf(solids: Solid[], ray: Line): Solid {
  if (solids.length === 1) return solids[0];
  const parts = solids.map((solid) => {
    const { enter, leave } = clip(ray, solid.planes);
    return { solid, miss: Math.max(0, enter - leave), leave };
  });
  const gap = (a: number, b: number) => (Math.abs(a - b) > 1e-9 ? a - b : 0);
  return parts.toSorted((a, b) => gap(b.miss, a.miss) || gap(a.leave, b.leave)).at(-1)!.solid;
}
