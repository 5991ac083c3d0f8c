const NONE = 0;
const SUB = 1;
const UP = 2;
const AVERAGE = 3;
const PAETH = 4;

/**
 * A PNG stores each byte as its difference from a guess. This adds the guesses back, in place.
 * `above` is the row before, and `step` the bytes from one pixel to the next.
 */
export function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  switch (filter) {
    case NONE:
      return;
    case SUB:
      for (let i = step; i < length; i++) row[i] += row[i - step];
      return;
    case UP:
      for (let i = 0; i < length; i++) row[i] += above[i];
      return;
    case AVERAGE:
      for (let i = 0; i < step; i++) row[i] += above[i] >> 1;
      for (let i = step; i < length; i++) row[i] += (row[i - step] + above[i]) >> 1;
      return;
    case PAETH:
      for (let i = 0; i < step; i++) row[i] += above[i];
      for (let i = step; i < length; i++) row[i] += paeth(row[i - step], above[i], above[i - step]);
      return;
    default:
      throw new Error(`a row has the unknown filter ${filter}`);
  }
}

/** The neighbour that is nearest to `left + up - corner`. */
function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}
