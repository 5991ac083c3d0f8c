/** One page of a TexturePacker or Aseprite file. */
import { describe, type Fields } from '../fields.js';
import { resolvePath } from '../paths.js';
import { type AtlasFrame, type AtlasPage, type DepthRange } from './atlas.js';

export function readPage(owner: Fields, meta: Fields): AtlasPage {
  if (!owner.has('frames')) throw owner.error('not a TexturePacker or Aseprite atlas', 'frames');
  const entries: [string, unknown][] = Array.isArray(owner.get('frames'))
    ? owner.children('frames').map((entry) => [entry.string('filename'), entry.values])
    : Object.entries(owner.child('frames').values);
  const path = (fields: Fields, key: string): string => resolvePath(owner.file, fields.string(key));
  const depth = meta.child('depth');
  // The second is TexturePacker's own.
  const normalKey = ['normal', 'normal_map'].find((key) => meta.get(key));
  return {
    image: meta.has('image') ? path(meta, 'image') : namesake(owner.file),
    resolution: meta.number('scale', { fallback: 1, min: 1 / 64, max: 64 }),
    ...(meta.has('depth') && { depth: { src: path(depth, 'src'), range: readRange(depth) } }),
    ...(normalKey && { normal: path(meta, normalKey) }),
    frames: entries.map(([name, value]) =>
      readFrame(name, owner.within(value, `frame ${describe(name)}`)),
    ),
  };
}

/** The image that lies beside a sheet's description, under the same name. */
export function namesake(file: string): string {
  return file.replace(/(\.(json|xml))?$/i, '.png');
}

function readRange(depth: Fields): DepthRange {
  const range = depth.list('range');
  if (range.length !== 2 || !range.every(Number.isFinite)) {
    throw depth.mismatch('range', 'two numbers');
  }
  return range as [number, number];
}

function readFrame(name: string, fields: Fields): AtlasFrame {
  const area = fields.child('frame');
  const trim = fields.child('spriteSourceSize');
  const source = fields.child('sourceSize');
  const padding = innerPadding(area, trim);
  const width = area.integer('w', { min: 0 }) - 2 * padding;
  const height = area.integer('h', { min: 0 }) - 2 * padding;
  const frame: AtlasFrame = {
    name,
    x: area.integer('x', { min: 0 }) + padding,
    y: area.integer('y', { min: 0 }) + padding,
    width,
    height,
    rotated:
      fields.get('rotated') === 'counterclockwise'
        ? 'counterclockwise'
        : fields.flag('rotated', false),
    trimX: trim.number('x', { fallback: 0 }),
    trimY: trim.number('y', { fallback: 0 }),
    sourceWidth: source.number('w', { fallback: width, min: 0 }),
    sourceHeight: source.number('h', { fallback: height, min: 0 }),
  };
  const anchorKey = ['anchor', 'pivot'].find((key) => fields.has(key));
  if (anchorKey) {
    const anchor = fields.child(anchorKey);
    frame.anchor = [
      toPixels(anchor.number('x'), frame.sourceWidth),
      toPixels(anchor.number('y'), frame.sourceHeight),
    ];
  }
  if (fields.has('duration')) frame.duration = fields.number('duration', { min: 1 }) / 1000;
  return frame;
}

/** Aseprite counts it in `frame` alone, so it shows as an equal excess in width and in height. */
function innerPadding(area: Fields, trim: Fields): number {
  const [across, down] = ['w', 'h'].map((key) => {
    const stored = area.integer(key, { min: 0 });
    return (stored - trim.number(key, { fallback: stored, min: 0 })) / 2;
  });
  return across === down && across > 0 && Number.isInteger(across) ? across : 0;
}

/** Packers round the fraction to a few digits, which must not move a whole-pixel anchor. */
function toPixels(fraction: number, size: number): number {
  return Math.round(fraction * size * 64) / 64;
}
