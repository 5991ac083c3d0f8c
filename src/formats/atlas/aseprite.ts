/** What Aseprite adds to the TexturePacker format. Both refer to frames by their position. */
import { describe, type Fields } from '../fields.js';
import { type AtlasAnimation, type AtlasFrame, DEFAULT_FRAME_SECONDS } from './atlas.js';

const MAX_REPEATS = 1000;

/** Each tag is an animation of its name. */
export function readTags(meta: Fields, frames: AtlasFrame[]): AtlasAnimation[] {
  const seen = new Set<string>();
  return meta.children('frameTags').map((entry) => {
    const name = entry.string('name');
    const tag = meta.within(entry.values, `tag ${describe(name)}`);
    if (seen.has(name)) throw tag.error('two tags have this name');
    seen.add(name);
    const from = tag.integer('from', { min: 0, max: frames.length - 1 });
    const to = tag.integer('to', { min: from, max: frames.length - 1 });
    const direction = tag.choice('direction', [
      'forward',
      'reverse',
      'pingpong',
      'pingpong_reverse',
    ]);
    const repeats = tag.integer('repeat', { fallback: 0, min: 0, max: MAX_REPEATS });
    const pass = frames.slice(from, to + 1);
    if (direction.endsWith('reverse')) pass.reverse();
    const played = direction.startsWith('pingpong')
      ? bounce(pass, repeats)
      : Array.from({ length: repeats || 1 }, () => pass).flat();
    return {
      name,
      frames: played.map((frame) => ({
        frame: frame.name,
        duration: frame.duration ?? DEFAULT_FRAME_SECONDS,
      })),
      loop: repeats === 0,
    };
  });
}

/** Each change of direction counts as a repeat, and the frame at the turn shows once. */
function bounce(pass: AtlasFrame[], repeats: number): AtlasFrame[] {
  const back = pass.toReversed();
  if (repeats === 0) return [...pass, ...back.slice(1, -1)];
  return Array.from({ length: repeats }, (_, turn) =>
    (turn % 2 === 0 ? pass : back).slice(turn === 0 ? 0 : 1),
  ).flat();
}

/** The first slice that has a pivot gives the anchors. A key holds until the next one. */
export function applySlicePivots(meta: Fields, frames: AtlasFrame[]): void {
  const keys = meta
    .children('slices')
    .map((slice) => slice.children('keys').filter((key) => key.has('pivot')))
    .find((pivots) => pivots.length > 0);
  for (const key of keys ?? []) {
    const bounds = key.child('bounds');
    const pivot = key.child('pivot');
    const x = bounds.number('x') + pivot.number('x');
    const y = bounds.number('y') + pivot.number('y');
    for (const frame of frames.slice(key.integer('frame', { min: 0 }))) frame.anchor = [x, y];
  }
}
