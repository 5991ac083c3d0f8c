/** What Aseprite adds to the TexturePacker format. Both refer to frames by their position. */
import { describe, type Fields } from '../fields.js';
import { layersOf, type PlacedTag, placeTags, spritesOf } from './aseprite-sprites.js';
import { type AtlasAnimation, type AtlasFrame, DEFAULT_FRAME_SECONDS } from './atlas.js';

const MAX_REPEATS = 1000;

/**
 * Each tag is an animation of its name, and later ones of that name are "walk 2" and on. In a sheet
 * of several sprites it is also "title/tag".
 */
export function readTags(meta: Fields, frames: AtlasFrame[]): AtlasAnimation[] {
  const tags = meta.children('frameTags').map((entry) => {
    const name = entry.string('name');
    const fields = meta.within(entry.values, `tag ${describe(name)}`);
    const from = fields.integer('from', { min: 0 });
    return { name, from, to: fields.integer('to', { min: from }), fields };
  });
  const hasSeveral = tags.length > 0 && spritesOf(frames).length > 1;
  const reserved = new Set(tags.map(({ name }) => name));
  const counts = new Map<string, number>();
  const unique = (name: string): string => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && reserved.has(`${name} ${count}`)) count++;
    counts.set(name, count);
    return count === 1 ? name : `${name} ${count}`;
  };
  return placeTags(tags, frames).flatMap((placed) => {
    const [{ name }, { title }] = [placed.tag, placed.sprite];
    const needsTitle = hasSeveral && title !== '' && !name.startsWith(`${title}/`);
    const clip = play(placed);
    return [name, ...(needsTitle ? [`${title}/${name}`] : [])].map((one) => ({
      name: unique(one),
      ...clip,
    }));
  });
}

function play({ tag: { fields }, frames }: PlacedTag): Omit<AtlasAnimation, 'name'> {
  const directions = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
  const direction = fields.choice('direction', directions);
  const repeats = fields.integer('repeat', { fallback: 0, min: 0, max: MAX_REPEATS });
  const pass = direction.endsWith('reverse') ? frames.toReversed() : frames;
  const played = direction.startsWith('pingpong')
    ? bounce(pass, repeats)
    : Array.from({ length: repeats || 1 }, () => pass).flat();
  return {
    frames: played.map((frame) => ({
      frame: frame.name,
      duration: frame.duration ?? DEFAULT_FRAME_SECONDS,
    })),
    loop: repeats === 0,
  };
}

/** Each change of direction counts as a repeat, and the frame at the turn shows once. */
function bounce(pass: AtlasFrame[], repeats: number): AtlasFrame[] {
  const back = pass.toReversed();
  if (repeats === 0) return [...pass, ...back.slice(1, -1)];
  return Array.from({ length: repeats }, (_, turn) =>
    (turn % 2 === 0 ? pass : back).slice(turn === 0 ? 0 : 1),
  ).flat();
}

/**
 * The first slice that has a pivot gives the anchors, or one for each sprite if there are just as
 * many. A key holds until the next one.
 */
export function applySlicePivots(meta: Fields, frames: AtlasFrame[]): void {
  const slices = meta
    .children('slices')
    .map((slice) => slice.children('keys').filter((key) => key.has('pivot')))
    .filter((pivots) => pivots.length > 0);
  if (slices.length === 0) return;
  const sprites = spritesOf(frames);
  const owners = sprites.length > 1 && sprites.length === slices.length ? sprites : [{ frames }];
  owners.forEach((owner, index) => {
    const layers = layersOf(owner.frames);
    for (const key of slices[index]) {
      const [bounds, pivot] = [key.child('bounds'), key.child('pivot')];
      const x = bounds.number('x') + pivot.number('x');
      const y = bounds.number('y') + pivot.number('y');
      const first = key.integer('frame', { min: 0 });
      for (const layer of layers) for (const frame of layer.slice(first)) frame.anchor = [x, y];
    }
  });
}
