import { expect, test } from 'vitest';
import { RadixSorter } from '../../src/math/radix-sort.js';
import { seededRandom } from '../geometry/order/ray-test.js';

test('it gives the order of a stable sort, for any count and any range of keys', () => {
  const [random, sorter] = [seededRandom(1), new RadixSorter()];
  for (const count of [0, 1, 2, 300, 5000, 70]) {
    for (const range of [1, 3, 256, 2 ** 11 + 1, 2 ** 19, 2 ** 30]) {
      const least = Math.floor(-range * random());
      const keys = Int32Array.from(
        { length: 2 * count },
        () => least + Math.floor(range * random()),
      );
      const items = Int32Array.from({ length: count }, (_, i) => count - 1 - i);
      const wanted = [...items].sort((a, b) => keys[2 * a + 1] - keys[2 * b + 1]);
      expect([...sorter.sort(items, count, keys, 2, 1).subarray(0, count)]).toEqual(wanted);
    }
  }
});

test('keys that drift, spread and gather between sorts come out in order', () => {
  const [random, sorter] = [seededRandom(2), new RadixSorter()];
  const items = Int32Array.from({ length: 200 }, (_, i) => i);
  for (let step = 0; step < 400; step++) {
    const range = 2 ** (10 + 9 * Math.sin(step / 40));
    const keys = items.map(() => 3000 * Math.sin(step / 9) + range * random());
    const wanted = [...items].sort((a, b) => keys[a] - keys[b]);
    expect([...sorter.sort(items, 200, keys).subarray(0, 200)]).toEqual(wanted);
  }
});
