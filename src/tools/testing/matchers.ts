import { basename, dirname, join, resolve } from 'node:path';
import {
  judge,
  leaveEvidence,
  matchBaseline,
  type BaselineOptions,
  type MatchOptions,
} from './baseline.js';
import { localPath } from './files.js';
import { readImage } from './images.js';
import type { Pixels } from './picture.js';

declare module 'vitest' {
  // oxlint-disable-next-line typescript/no-explicit-any -- must repeat Vitest's own declaration
  interface Matchers<T = any> {
    /**
     * Holds a picture to a stored PNG, named from the test file's folder, or to another picture.
     * It is exact by default, and must be awaited.
     */
    toMatchPicture(expected: string | URL | Pixels, options?: MatchOptions): Promise<void>;
  }
}

/** The part of Vitest's matcher state that is used here, so that Vitest stays optional. */
interface MatcherState {
  isNot: boolean;
  testPath?: string;
  currentTestName?: string;
  snapshotState: object;
}

interface SnapshotState {
  /** Vitest 4 has the first; earlier versions only the second. */
  snapshotUpdateState?: BaselineOptions['update'];
  _updateSnapshot: BaselineOptions['update'];
}

interface MatcherResult {
  pass: boolean;
  message: () => string;
}

function assertPixels(value: unknown): asserts value is Pixels {
  if (ArrayBuffer.isView((value as Partial<Pixels> | undefined)?.data)) return;
  const found = value instanceof Promise ? 'a promise; await it first' : typeof value;
  throw new TypeError(`toMatchPicture needs a picture, but got ${found}`);
}

async function toMatchPicture(
  this: MatcherState,
  actual: unknown,
  expected: string | URL | Pixels,
  options: MatchOptions = {},
): Promise<MatcherResult> {
  assertPixels(actual);
  const { isNot, testPath = 'test', currentTestName = '' } = this;
  const target = expected instanceof URL ? localPath(expected) : expected;
  const folder = dirname(testPath);

  if (typeof target === 'string' && !isNot) {
    const snapshots = this.snapshotState as SnapshotState;
    const update = snapshots.snapshotUpdateState ?? snapshots._updateSnapshot;
    const match = await matchBaseline(actual, resolve(folder, target), { ...options, update });
    const advice = 'If the new picture is right, run Vitest with --update and commit the baseline.';
    return { pass: match.pass, message: () => `${match.message}\n${advice}` };
  }

  const other = typeof target === 'string' ? await readImage(resolve(folder, target)) : target;
  assertPixels(other);
  const verdict = judge(actual, other, options);
  const name = `${basename(testPath)} ${currentTestName}`.replace(/[^\p{L}\p{N}.]+/gu, '-');
  const { pass, message } = isNot
    ? verdict
    : await leaveEvidence(join(folder, name.slice(0, 120)), verdict);
  return { pass, message: () => message };
}

/** For Vitest: `expect.extend(matchers)` adds `toMatchPicture`. */
export const matchers: { toMatchPicture: typeof toMatchPicture } = { toMatchPicture };
