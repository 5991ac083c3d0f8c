import type { Comparison } from './compare-modes.js';
import type { ComparedPair } from './tally.js';

/** Which mode `reference` bears out at a pair's pixels. */
export function describeRight({ right }: ComparedPair, comparison: Comparison): string {
  return right === 'mode' || right === 'against' ? comparison[right] : right;
}

/** One sentence on how each mode fares against `reference`, or nothing if a side is that. */
export function describeVerdict({ mode, against, wrongPixels, bothWrong }: Comparison): string {
  if (mode === 'reference' || against === 'reference') return '';
  if (wrongPixels.mode + wrongPixels.against === 0) return 'Both are right.';
  const state = (wrong: number): string =>
    wrong === 0 ? 'right' : `wrong in ${wrong} pixel${wrong === 1 ? '' : 's'}`;
  const alike = bothWrong.pixels > 0 ? `; in ${bothWrong.pixels} they are wrong alike` : '';
  const each = `${mode} is ${state(wrongPixels.mode)} and ${against} is ${state(wrongPixels.against)}`;
  return `By reference, ${each}${alike}.`;
}

/** One sentence on what the pictures lack, or nothing. */
export function describeOmissions({ materialsLeftOut }: Comparison): string {
  if (materialsLeftOut.length === 0) return '';
  return `Both are drawn without materials: ${materialsLeftOut.join(', ')}.`;
}
