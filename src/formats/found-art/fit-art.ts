import { checkFunction, checkObject } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import { PROJECTION_CHECKS } from '../../math/projection.js';
import { tableOf } from '../../math/rules.js';
import { checkPixels } from '../../scene/art/art.js';
import type { ArtShape } from '../../scene/art/shape-fields.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { checkPair, type Pair } from '../../scene/fields/kinds.js';
import type { Scene } from '../../scene/scene.js';
import type { AtlasProjection } from '../atlas/atlas.js';
import { findDiamond } from './diamond.js';
import { Feet, feetOfCard } from './feet.js';
import { type ArtKind, LOW } from './fit-shape.js';
import { type Clip, compassSets, loneViews, numberedRuns, singlesOf } from './names.js';
import { Outline } from './outline.js';
import { findThings, type Pack, sightingOf, type Thing } from './things.js';

export interface FitArtOptions {
  /** The size of a cell's diamond, where the pictures do not show it. */
  tileWidth?: number;
  tileHeight?: number;
  /** The feet of pictures that are known, in their pixels. */
  anchors?: Readonly<Record<string, Pair>>;
  /** Each picture is a thing of its own, as the numbered cells of a sheet are. */
  ignoreNames?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** One thing that the pictures show. */
export interface FittedThing {
  name: string;
  kind: ArtKind;
  /** The pictures or animations that show it at each turn. */
  views: string[];
  shape: ArtShape;
  /** For a card that is nearly something else: why it was not taken for that. */
  doubt?: string;
}

export interface FittedArt {
  projection: AtlasProjection;
  /** Whether the pictures look best with smooth edges, as pixel art does not. */
  antialias: boolean;
  art: FittedThing[];
  /** The feet of each picture. */
  anchors: Record<string, Pair>;
  /** The pictures of each animation. */
  animations: Record<string, string[]>;
  /** The sets of views, and the shapes, that a scene or an atlas needs. */
  views: Record<string, string[]>;
  shapes: Record<string, ArtShape>;
  warnings: string[];
}

/** The least height of a card that stands in the way, in levels. */
const OBSTACLE = 0.5;

/** Finds the projection, the feet, the views, the animations and the shapes of bare pictures, given by name. */
export function fitArt(
  pictures: Readonly<Record<string, Pixels>>,
  options: FitArtOptions = {},
): FittedArt {
  checkSpelling(options, ['tileWidth', 'tileHeight', 'anchors', 'ignoreNames', 'onProgress']);
  for (const key of ['tileWidth', 'tileHeight'] as const) {
    if (options[key] !== undefined) PROJECTION_CHECKS[key](key, options[key]);
  }
  checkFunction('onProgress', options.onProgress);
  const anchors = new Map(Object.entries(tableOf(checkPair)('anchors', options.anchors ?? {})));
  const names = Object.keys(checkObject('pictures', pictures)).sort();
  const outlines = new Map(
    names.map((name) => [name, new Outline(checkPixels(pictures[name], name))]),
  );

  const diamond = findDiamond(
    [...outlines.values()].filter(({ area }) => area > 0),
    options,
  );
  const runs = options.ignoreNames ? singlesOf({ name: '', frames: names }) : numberedRuns(names);
  const setsOf = options.ignoreNames ? loneViews : compassSets;
  const likelyViews = setsOf(runs).map(({ views }) =>
    (views.length === 1 && views[0].frames.length === 4 ? singlesOf(views[0]) : views).map(
      ({ frames }) => outlines.get(frames[0])!,
    ),
  );
  const pack = { outlines, anchors, feet: new Feet(diamond, likelyViews) };
  const things = findThings(runs, setsOf, pack, options.onProgress ?? (() => {}));
  const { tileWidth, tileHeight, cells } = diamond;
  const isGuess = cells.length === 0 && options.tileWidth === undefined;
  const softCount = [...outlines.values()].filter(({ isSoft }) => isSoft).length;
  return {
    projection: { tileWidth, tileHeight, unitZ: tileHeight / 2 },
    antialias: 2 * softCount > outlines.size || tileWidth > 128,
    ...describe(things, pack),
    warnings: isGuess
      ? [`no picture fills a cell, so ${tileWidth}×${tileHeight} tiles are a guess`]
      : [],
  };
}

/** Gives a scene the pictures that `fitArt` was given, with all that it found. */
export function addFittedArt(
  { art }: Scene,
  pictures: Readonly<Record<string, Pixels>>,
  fitted: FittedArt,
): void {
  for (const [name, anchor] of Object.entries(fitted.anchors)) {
    art.setImage(name, pictures[name]);
    art.setFrame(name, { image: name, anchor });
  }
  for (const [name, frames] of Object.entries(fitted.animations))
    art.setAnimation(name, { frames });
  for (const [name, views] of Object.entries(fitted.views)) art.setViews(name, views);
  for (const [name, shape] of Object.entries(fitted.shapes)) art.setShape(name, shape);
}

function describe(
  things: Thing[],
  pack: Pack,
): Omit<FittedArt, 'projection' | 'antialias' | 'warnings'> {
  const taken = new Set(pack.outlines.keys());
  const freeName = (wanted: string): string => {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`;
    taken.add(name);
    return name;
  };
  const anchors: [string, Pair][] = [];
  const animations: [string, string[]][] = [];
  const views: [string, string[]][] = [];
  const shapes: [string, ArtShape][] = [];
  const nameOf = ({ name, frames }: Clip): string => {
    if (frames.length === 1) return frames[0];
    animations.push([freeName(name), frames]);
    return animations.at(-1)![0];
  };
  const art = things
    .sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1))
    .map((thing): FittedThing => {
      const { kind, doubt } = thing.fit;
      const shown = thing.views.map(nameOf);
      const isSet = shown.length > 1 || thing.name !== thing.views[0].name;
      const name = isSet ? freeName(thing.name) : shown[0];
      const shape = kind === 'card' && isObstacle(thing, pack) ? { solid: true } : thing.fit.shape;
      if (isSet) views.push([name, shown]);
      shapes.push([name, shape]);
      // Numbered floors and walls may be variants, to be placed one by one.
      const [{ frames }] = thing.views;
      if (kind !== 'card' && frames.length > 1)
        shapes.push(...frames.map((frame): [string, ArtShape] => [frame, shape]));
      for (const clip of thing.views) anchors.push(...anchorsOf(clip, kind, pack));
      return { name, kind, views: shown, shape, ...(doubt && { doubt }) };
    });
  return {
    art,
    anchors: Object.fromEntries(anchors),
    animations: Object.fromEntries(animations),
    views: Object.fromEntries(views),
    shapes: Object.fromEntries(shapes),
  };
}

/** Puts `tile 9` before `tile 10`. */
function sortKey(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
}

/** Frames on canvases of one size share their feet, or an animation would shake. */
function anchorsOf({ frames }: Clip, kind: ArtKind, pack: Pack): [string, Pair][] {
  const first = pack.outlines.get(frames[0])!;
  return frames.map((frame) => {
    const own = pack.outlines.get(frame)!;
    const leader = own.width === first.width && own.height === first.height ? frames[0] : frame;
    const { outline, x, y } = sightingOf(pack, leader);
    const feet: Pair =
      kind === 'card' && !pack.feet.isPlaced(outline) ? feetOfCard(outline) : [x, y];
    return [frame, pack.anchors.get(frame) ?? feet];
  });
}

/** A card that stands still over its feet, as a barrel or a tree does. */
function isObstacle({ views }: Thing, pack: Pack): boolean {
  return views.every((clip) => {
    const { outline, halfWidth, halfHeight } = sightingOf(pack, clip.frames[0]);
    const [[, [x, y]]] = anchorsOf(clip, 'card', pack);
    // What is as wide as the cell may be a floor, whose far corner lies a level up the screen.
    const least = outline.right - outline.left > 1.8 * halfWidth ? 1 + LOW : OBSTACLE;
    const isTall = y - outline.top >= least * halfHeight;
    const over = outline.within(Math.floor(x), y - halfHeight, y);
    return clip.frames.length === 1 && isTall && over > 0 && outline.bottom < y + 0.8 * halfHeight;
  });
}
