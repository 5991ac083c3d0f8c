import { FieldError } from '../../math/checks.js';

/** The checked values of one field over a block of cells, row by row. Equal neighbours are one run. */
export interface CellRuns {
  /** For each run, the place of the first cell after it. */
  ends: number[];
  values: unknown[];
}

/** Checks each run of an array once. An error names the item. */
export function checkRuns(
  field: string,
  items: ArrayLike<unknown>,
  check: (item: unknown) => unknown,
): CellRuns {
  const runs: CellRuns = { ends: [], values: [] };
  let at = 0;
  try {
    while (at < items.length) {
      runs.values.push(check(items[at]));
      runs.ends.push((at = endOfRun(items, at)));
    }
  } catch (error) {
    // The place is spelled only now, since that costs more than the check.
    throw error instanceof FieldError ? new FieldError(`${field}[${at}]`, error.reason) : error;
  }
  return runs;
}

function endOfRun(items: ArrayLike<unknown>, first: number): number {
  const item = items[first];
  const { length } = items;
  let end = first + 1;
  while (end < length && items[end] === item) end++;
  return end;
}
