/** The `.atlas` text of libGDX and Spine, in its older and its newer form. */
import { describe, Fields } from '../fields.js';
import { InputError } from '../input-error.js';

/** A line with a name, and the `key: value` lines under it. */
interface Entry {
  name: string;
  fields: Fields;
}

/** By `rotate`, which counts degrees counterclockwise. */
const ROTATIONS = {
  false: false,
  0: false,
  true: 'counterclockwise',
  90: 'counterclockwise',
  270: true,
};

/** Rewrites one in the shape of TexturePacker's JSON, so that one reader checks both. */
export function parseLibgdx(text: string, file: string): object {
  const pages = readPages(text, file);
  const regions = pages.flatMap((entries) => entries.slice(1));
  if (regions.length === 0) throw new InputError('expected a page with regions', { file });
  const textures = pages.map(([{ name, fields }, ...own]) => {
    if (fields.flag('pma', false)) {
      throw fields.error('premultiplied alpha is not supported; pack it without', 'pma');
    }
    return { image: name, scale: fields.get('scale'), frames: own.map(frameOf) };
  });
  return { textures, animations: animationsOf(regions) };
}

/** Each page is its own entry and then its regions. A blank line ends it. */
function readPages(text: string, file: string): Entry[][] {
  const pages: Entry[][] = [[]];
  // Keys that come before the first page are a header, which nothing reads.
  let values: Record<string, string> = {};
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const colon = line.indexOf(':');
    const name = line.trim();
    if (name === '') pages.push([]);
    else if (colon >= 0) values[line.slice(0, colon).trim()] = line.slice(colon + 1).trim();
    else {
      values = {};
      const fields = new Fields(values, file, `line ${index + 1}: ${describe(name)}`);
      pages[pages.length - 1].push({ name, fields });
    }
  }
  return pages.filter((entries) => entries.length > 0);
}

function frameOf(region: Entry): object {
  const { fields } = region;
  const numbers = (key: string, count: number, fallback?: number[]): number[] => {
    if (fallback && !fields.has(key)) return fallback;
    const parts = fields.string(key, '').split(',');
    if (parts.length === count && parts.every((part) => /^\s*-?\d+\s*$/.test(part))) {
      return parts.map(Number);
    }
    throw fields.mismatch(key, `${count} whole numbers`);
  };
  const [x, y, w, h] = fields.has('xy')
    ? [...numbers('xy', 2), ...numbers('size', 2)]
    : numbers('bounds', 4);
  const older = [...numbers('offset', 2, [0, 0]), ...numbers('orig', 2, [0, 0])];
  const [left, bottom, fullWidth, fullHeight] = numbers('offsets', 4, older);
  const size = { w: fullWidth || w, h: fullHeight || h };
  return {
    filename: frameName(region),
    frame: { x, y, w, h },
    rotated: ROTATIONS[fields.choice('rotate', ['false', 'true', '0', '90', '270'])],
    spriteSourceSize: { x: left, y: size.h - h - bottom },
    sourceSize: size,
  };
}

function indexOf({ fields }: Entry): number {
  return fields.integer('index', { fallback: -1, min: -1 });
}

/** The packer takes the index off the end of a file's name, and this puts it back. */
function frameName(region: Entry): string {
  return indexOf(region) < 0 ? region.name : `${region.name}_${indexOf(region)}`;
}

function animationsOf(regions: Entry[]): Record<string, string[]> {
  const taken = new Set(regions.map(frameName));
  const animations = new Map<string, string[]>();
  for (const region of regions.toSorted((a, b) => indexOf(a) - indexOf(b))) {
    if (taken.has(region.name)) continue;
    const frames = animations.get(region.name) ?? [];
    frames.push(frameName(region));
    animations.set(region.name, frames);
  }
  return Object.fromEntries(animations);
}
