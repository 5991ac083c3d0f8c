/** Groups a pack's pictures into things, by their names and, where those leave a doubt, their outlines. */
import type { Pair } from '../../scene/fields/kinds.js';
import type { Feet } from './feet.js';
import { type Fit, fitShape } from './fit-shape.js';
import { type Clip, type NamedViews, namesSayViews, singlesOf } from './names.js';
import { type Outline, overlapOf } from './outline.js';
import type { Sighting } from './sighting.js';

export interface Thing extends NamedViews {
  fit: Fit;
}

/** A pack's pictures, by name. */
export interface Pack {
  outlines: ReadonlyMap<string, Outline>;
  anchors: ReadonlyMap<string, Pair>;
  feet: Feet;
}

/** Orders of four views, after that of their names and its reverse. */
const SHUFFLES = [
  [0, 2, 1, 3],
  [0, 3, 1, 2],
  [0, 1, 3, 2],
  [0, 2, 3, 1],
];
/** The difference in loss that tells two orders apart. */
const DECISIVE = 0.03;
/** The least overlap of one frame with the next: of a figure, and of a box or a floor. */
const [ALIKE, SAME] = [0.4, 0.92];
/** The most by which one frame's mean colour differs from the next's. */
const SAME_COLOR = 24;
const MOST_FRAMES = 240;

export function findThings(
  runs: readonly Clip[],
  setsOf: (clips: Clip[]) => NamedViews[],
  pack: Pack,
  onProgress: (done: number, total: number) => void,
): Thing[] {
  const turning = runsOfViews(runs, pack);
  const clips = runs.flatMap((run) => {
    if (turning.has(run)) return [];
    return run.frames.length === 1 || isAnimation(run, pack) ? run : singlesOf(run);
  });
  const sets = [
    ...[...turning].map((run) => ({ name: run.name, views: singlesOf(run) })),
    ...setsOf(clips),
  ];
  const ordered: [named: Thing, reversed: Thing][] = [];
  const things: Thing[] = [];
  for (const [index, set] of sets.entries()) {
    if (set.views.length === 4) ordered.push(bothWays(set, pack));
    else things.push(...withFewViews(set, pack));
    onProgress(index + 1, sets.length);
  }
  // A thing that looks alike both ways round goes the way that the pack's others do.
  const lead = ([named, reversed]: Thing[]): number => {
    const gain = named.fit.loss - reversed.fit.loss;
    const isShape = (gain > 0 ? reversed : named).fit.kind !== 'card';
    return isShape && Math.abs(gain) > DECISIVE ? Math.sign(gain) : 0;
  };
  const usual = ordered.reduce((sum, ways) => sum + lead(ways), 0);
  things.push(...ordered.map((ways) => ways[(lead(ways) || usual) > 0 ? 1 : 0]));
  const fits = new Map(things.map(({ name, fit }) => [name, fit]));
  return things.map((thing) => {
    // The leaves of `doorOpen` hide the opening that `door` shows.
    const doorway = fits.get(thing.name.replace(/[-_ ]?open(ed)?$/i, ''));
    return doorway?.shape.parts ? { ...thing, fit: doorway } : thing;
  });
}

export function sightingOf({ outlines, anchors, feet }: Pack, picture: string, turn = 0): Sighting {
  return feet.sighting(outlines.get(picture)!, turn, anchors.get(picture));
}

function thingOf(name: string, views: Clip[], pack: Pack): Thing {
  const turns = views.length === 2 ? [...views, ...views] : views;
  const fit = fitShape(turns.map(({ frames }, turn) => sightingOf(pack, frames[0], turn)));
  return { name, views, fit };
}

function bothWays({ name, views }: NamedViews, pack: Pack): [named: Thing, reversed: Thing] {
  const inOrder = (order: number[]): Thing =>
    thingOf(
      name,
      order.map((i) => views[i]),
      pack,
    );
  const ways: [Thing, Thing] = [inOrder([0, 1, 2, 3]), inOrder([0, 3, 2, 1])];
  const loss = Math.min(ways[0].fit.loss, ways[1].fit.loss);
  const isSettled = ways.some(({ fit }) => fit.kind !== 'card') && loss < 0.2;
  // Only if each view alone is a shape can another order do better.
  if (isSettled || views.some((view) => thingOf(name, [view], pack).fit.kind === 'card'))
    return ways;
  const [best] = SHUFFLES.map(inOrder).sort((a, b) => a.fit.loss - b.fit.loss);
  return best.fit.kind !== 'card' && best.fit.loss < loss / 2 ? [best, best] : ways;
}

/** Two views alternate, which suits only what looks the same after half a turn. Three are no set. */
function withFewViews({ name, views }: NamedViews, pack: Pack): Thing[] {
  if (views.length === 1) return [thingOf(name, views, pack)];
  const apart = views.map((view) => thingOf(view.name, [view], pack));
  if (views.length === 3) return apart;
  const together = thingOf(name, views, pack);
  const isShape = together.fit.kind !== 'card';
  return isShape && together.fit.loss < apart[0].fit.loss + apart[1].fit.loss + DECISIVE
    ? [together]
    : apart;
}

/** Four numbered pictures are views if they differ as a shape's do, or if the pack's other fours are. */
function runsOfViews(runs: readonly Clip[], pack: Pack): Set<Clip> {
  const open = runs.filter((run) => namesSayViews(run) === undefined);
  const proves = (run: Clip): boolean =>
    Math.min(...stepsOf(run, pack).map(([a, b]) => overlapOf(a, b))) < SAME &&
    bothWays({ name: run.name, views: singlesOf(run) }, pack).some(
      ({ fit }) => fit.kind !== 'card' && fit.loss < 0.2,
    );
  const fours = runs.filter(({ frames }) => frames.length === 4);
  const isAllFours = fours.length > 1 && fours.length === runs.length;
  const areViews = isAllFours || open.some(proves);
  return new Set(runs.filter((run) => namesSayViews(run) ?? areViews));
}

/** Numbered pictures may as well be different things, as `tile_001` and `tile_002` are. */
function isAnimation(run: Clip, pack: Pack): boolean {
  const steps = stepsOf(run, pack);
  const isAlike = ([a, b]: Outline[]): boolean =>
    a.color.every((channel, i) => Math.abs(channel - b.color[i]) <= SAME_COLOR);
  if (run.frames.length > MOST_FRAMES || !steps.every(isAlike)) return false;
  const overlap = Math.min(...steps.map(([a, b]) => overlapOf(a, b)));
  if (overlap < ALIKE || overlap >= SAME) return overlap >= SAME;
  const isCard = (frame: string): boolean => fitShape([sightingOf(pack, frame)]).kind === 'card';
  return run.frames.filter(isCard).length > run.frames.length / 2;
}

function stepsOf({ frames }: Clip, { outlines }: Pack): [Outline, Outline][] {
  return frames.slice(1).map((frame, i) => [outlines.get(frames[i])!, outlines.get(frame)!]);
}
