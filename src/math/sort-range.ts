interface Indexed<T> {
  [index: number]: T;
}

/**
 * Sorts the first `count` items, stably and without allocating; `Array.sort` can do neither part of
 * an array nor that. Sorted stretches cost one comparison an item. `spare` is scratch space.
 */
export function sortRange<T>(
  items: Indexed<T>,
  spare: Indexed<T>,
  count: number,
  compare: (a: T, b: T) => number,
): void {
  let sorted = 1;
  while (sorted < count && compare(items[sorted - 1], items[sorted]) <= 0) sorted++;
  if (sorted >= count) return;
  for (let width = 1; width < count; width *= 2) {
    for (let start = 0; start + width < count; start += 2 * width) {
      const middle = start + width;
      if (compare(items[middle - 1], items[middle]) <= 0) continue;
      const end = Math.min(middle + width, count);
      for (let i = 0; i < width; i++) spare[i] = items[start + i];
      let left = 0;
      let right = middle;
      for (let to = start; left < width; to++) {
        const takeRight = right < end && compare(items[right], spare[left]) < 0;
        items[to] = takeRight ? items[right++] : spare[left++];
      }
    }
  }
}
