/**
 * Aseprite counts a tag's frames within its own sprite, and lists every tag of every sprite,
 * whatever was exported. Only the frames' names tell which frames a tag means.
 */
import { describe, type Fields } from '../fields.js';
import type { AtlasFrame } from './atlas.js';

/** `{title} ({layer}) #{tag} {frame}.{extension}`, the default, in which only the title must be. */
const FRAME_NAME = /^(.+?)( \([^()]*\))?(?: #([^#]+?))?(?: (\d+))?\.(?:ase|aseprite)$/i;
const MAX_NAME = 512;

export interface Tag {
  name: string;
  from: number;
  to: number;
  fields: Fields;
}

/** The frames of one of the files that a sheet was made from. */
export interface SheetSprite {
  title: string;
  frames: AtlasFrame[];
  /** Of an export by tag: the frames of each. */
  clips: { tag: string; frames: AtlasFrame[] }[];
}

export interface PlacedTag {
  tag: Tag;
  sprite: SheetSprite;
  frames: AtlasFrame[];
}

/** Of a sprite whose layers are split, the first layer counts. Other names give one sprite. */
export function spritesOf(frames: AtlasFrame[]): SheetSprite[] {
  const sprites: SheetSprite[] = [];
  let firstLayer: string | undefined;
  for (const frame of frames) {
    const match = frame.name.length <= MAX_NAME && FRAME_NAME.exec(frame.name);
    if (!match) return [{ title: '', frames, clips: [] }];
    const [, title, layer, tag, number = '0'] = match;
    if (title !== sprites.at(-1)?.title) {
      sprites.push({ title, frames: [], clips: [] });
      firstLayer = layer;
    }
    if (layer !== firstLayer) continue;
    const sprite = sprites.at(-1)!;
    sprite.frames.push(frame);
    if (tag !== undefined && Number(number) === 0) sprite.clips.push({ tag, frames: [] });
    const clip = sprite.clips.at(-1);
    if (tag !== undefined && tag === clip?.tag) clip.frames.push(frame);
  }
  return sprites;
}

/** The frames of each split layer. All of them count from 0. */
export function layersOf(frames: AtlasFrame[]): AtlasFrame[][] {
  const layers = new Map<string | undefined, AtlasFrame[]>();
  for (const frame of frames) {
    const layer = FRAME_NAME.exec(frame.name.slice(0, MAX_NAME))?.[2];
    if (!layers.has(layer)) layers.set(layer, []);
    layers.get(layer)!.push(frame);
  }
  return [...layers.values()];
}

/** The frames of each tag that was exported. `all` are those of the whole sheet. */
export function placeTags(tags: Tag[], all: AtlasFrame[]): PlacedTag[] {
  if (tags.length === 0) return [];
  const sprites = spritesOf(all);
  const isByTag = ({ frames, clips }: SheetSprite): boolean =>
    clips.reduce((sum, clip) => sum + clip.frames.length, 0) === frames.length;
  if (all.length > 0 && sprites.every(isByTag)) return matchClips(tags, sprites);

  const whole = { title: '', frames: all, clips: [] };
  const owners = sprites.length > 1 ? findOwners(tags, sprites) : undefined;
  const overrun = tags.find(({ to }) => to >= all.length);
  if (overrun) return [{ tag: exportedTag(tags, overrun, all.length), sprite: whole, frames: all }];
  return tags.map((tag, index) => {
    const sprite = owners?.[index] ?? whole;
    return { tag, sprite, frames: sprite.frames.slice(tag.from, tag.to + 1) };
  });
}

/** Each clip takes the first tag of its name that no earlier one took. */
function matchClips(tags: Tag[], sprites: SheetSprite[]): PlacedTag[] {
  const waiting = new Map<string, Tag[]>();
  for (const tag of tags.toReversed()) {
    if (!waiting.has(tag.name)) waiting.set(tag.name, []);
    waiting.get(tag.name)!.push(tag);
  }
  return sprites.flatMap((sprite) =>
    sprite.clips.flatMap(({ tag: name, frames }) => {
      const spellings = [name, ...['/', '_', '-', ' '].map((gap) => sprite.title + gap + name)];
      const tag = spellings
        .map((one) => waiting.get(one))
        .find((list) => list?.length)
        ?.pop();
      return tag ? [{ tag, sprite, frames }] : [];
    }),
  );
}

/** A sheet with fewer frames than its tags count holds one tag: the one that is just as long. */
function exportedTag(tags: Tag[], overrun: Tag, count: number): Tag {
  const { fields } = overrun;
  const fitting = tags.filter(({ from, to }) => to - from + 1 === count);
  if (fitting.length === 0) throw fields.mismatch('to', `${count - 1} or less`);
  const fileName = fields.file.replace(/^.*[/\\]/, '').toLowerCase();
  const named = fitting.filter(({ name }) => fileName.includes(name.toLowerCase()));
  const likely = named.length > 0 ? named : fitting;
  if (likely.length === 1) return likely[0];
  const choices = likely.slice(0, 5).map(({ name }) => describe(name));
  throw fields.error(
    `the sheet holds one tag, which may be ${choices.join(' or ')}; ` +
      'name the file after it, or export it with "Split Tags"',
  );
}

/** A way to deal the tags so far out among the sprites. */
interface Deal {
  sprite: SheetSprite;
  before: Deal | undefined;
  score: number;
  isTied: boolean;
}

/**
 * Sprites list their tags in turn, each in the order of its frames. Of the deals that fit, this
 * finds the likeliest. Nothing means that none fits, so the tags count through the whole sheet.
 */
function findOwners(tags: Tag[], sprites: SheetSprite[]): SheetSprite[] | undefined {
  let deals: (Deal | undefined)[] = [];
  tags.forEach((tag, index) => {
    const isInOrder = index > 0 && tag.from >= tags[index - 1].from;
    let earlier: Deal | undefined;
    deals = sprites.map((sprite, at) => {
      const extend = (before: Deal | undefined, opens: boolean): Deal => ({
        sprite,
        before,
        score: (before?.score ?? 0) + likelihood(tag, sprite, opens),
        isTied: before?.isTied ?? false,
      });
      const opening = index === 0 || earlier ? extend(earlier, true) : undefined;
      const continuing = isInOrder && deals[at] ? extend(deals[at], false) : undefined;
      earlier = better(earlier, deals[at]);
      return tag.to < sprite.frames.length ? better(opening, continuing) : undefined;
    });
  });
  const best = deals.reduce(better, undefined);
  if (best?.isTied) {
    throw tags[0].fields.error(
      'the sheet does not say which sprite each tag belongs to; ' +
        'export it with --tagname-format {title}/{tag}, or with "Split Tags"',
    );
  }
  const owners: SheetSprite[] = [];
  for (let deal = best; deal; deal = deal.before) owners.push(deal.sprite);
  return best && owners.reverse();
}

/** Tags tend to begin at a sprite's first frame and end at its last. Its title settles it. */
function likelihood(
  { name, from, to }: Tag,
  { title, frames }: SheetSprite,
  opens: boolean,
): number {
  const isTitled = name.startsWith(title) && !/[\p{L}\d]/u.test(name[title.length] ?? '');
  return 4 * Number(isTitled) + Number(opens && from === 0) + Number(to === frames.length - 1);
}

function better(a: Deal | undefined, b: Deal | undefined): Deal | undefined {
  if (!a || !b) return a ?? b;
  if (a.score === b.score) return { ...a, isTied: true };
  return a.score > b.score ? a : b;
}
