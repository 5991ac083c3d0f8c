import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { diffPictures, type DiffOptions } from './diff.js';
import { readImage } from './images.js';
import type { Pixels } from './picture.js';
import { writePng } from './png.js';

export interface MatchOptions extends DiffOptions {
  /** How many pixels may differ. The default is 0. */
  maxDifferentPixels?: number;
}

export interface BaselineOptions extends MatchOptions {
  /** Which baselines are written: `none` (the default), `new` ones only, or `all` that fail. */
  update?: 'none' | 'new' | 'all';
}

export interface Match {
  pass: boolean;
  /** What differs and where the pictures are, or that all is well. */
  message: string;
}

const KINDS = ['actual', 'expected', 'diff'] as const;
type Evidence = Partial<Record<(typeof KINDS)[number], Pixels>>;

export interface Verdict extends Match {
  evidence: Evidence;
}

export function judge(actual: Pixels, expected: Pixels, options: MatchOptions): Verdict {
  const { differentPixels, largestDifference, bounds, diff } = diffPictures(
    actual,
    expected,
    options,
  );
  const [size, expectedSize] = [actual, expected].map(({ width, height }) => `${width}×${height}`);
  if (size === expectedSize && differentPixels <= (options.maxDifferentPixels ?? 0)) {
    return { pass: true, message: 'The pictures match', evidence: {} };
  }
  const message =
    size === expectedSize && bounds
      ? `${differentPixels} of ${size} pixels differ, by up to ${largestDifference}/255, ` +
        `within ${bounds.width}×${bounds.height} at (${bounds.x}, ${bounds.y})`
      : `The picture is ${size}, but ${expectedSize} was expected`;
  return { pass: false, message, evidence: { actual, expected, diff } };
}

/** Puts the verdict's pictures in `__failures__` beside `file`, in place of an earlier run's. */
export async function leaveEvidence(file: string, verdict: Verdict): Promise<Match> {
  const { evidence, ...match } = verdict;
  const stem = join(dirname(file), '__failures__', basename(file).replace(/\.png$/i, ''));
  for (const kind of KINDS) {
    const path = `${stem}.${kind}.png`;
    const pixels = evidence[kind];
    await (pixels ? writePng(path, pixels) : rm(path, { force: true }));
    if (pixels) match.message += `\n  ${`${kind}:`.padEnd(9)} ${path}`;
  }
  return match;
}

/** Holds a picture to a stored PNG. A failure leaves actual, expected and diff pictures. */
export async function matchBaseline(
  picture: Pixels,
  file: string,
  { update = 'none', ...options }: BaselineOptions = {},
): Promise<Match> {
  const exists = existsSync(file);
  // An update also replaces a baseline that is broken, as one left by a merge conflict is.
  const expected = await (exists
    ? readImage(file).catch((error) => (update === 'all' ? undefined : Promise.reject(error)))
    : undefined);
  const verdict: Verdict = expected
    ? judge(picture, expected, options)
    : { pass: false, message: 'There is no baseline yet', evidence: { actual: picture } };

  if (!verdict.pass && (update === 'all' || (update === 'new' && !exists))) {
    await writePng(file, picture);
    return leaveEvidence(file, { pass: true, message: `Wrote ${file}`, evidence: {} });
  }
  return leaveEvidence(file, { ...verdict, message: `${verdict.message}\n  baseline: ${file}` });
}
