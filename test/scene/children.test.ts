import { Scene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { seeded } from '../gameplay/random-world.js';

function family(count: number) {
  const scene = new Scene();
  const parent = scene.add();
  const children = Array.from({ length: count }, () => scene.add({ parent }));
  return { scene, parent, children };
}

test.each(['first', 'last', 'rejoining'])(
  'children leave, %s first, at no cost to the rest',
  (way) => {
    const { scene, parent, children } = family(2000);
    // Every read or write of the list counts, and so a move of the rest does.
    const own = (parent as any).ownChildren;
    let touches = 0;
    own.list = new Proxy(own.list, { get: (list, key) => (touches++, list[key]) });
    for (const child of way === 'last' ? children.toReversed() : children) {
      if (way === 'rejoining') child.set({ parent: null }).set({ parent });
      else scene.remove(child);
    }
    expect(touches).toBeLessThan(10 * 2000);
    expect(parent.children.length).toBe(way === 'rejoining' ? 2000 : 0);
  },
);

test('children are listed in the order of their adoption, whenever the list is read', () => {
  const random = seeded(0);
  const { parent, children } = family(6);
  let expected = [...children];
  for (let round = 0; round < 2000; round++) {
    const child = random.of(children);
    const leaves = child.parent !== null;
    child.parent = leaves ? null : parent;
    expected = leaves ? expected.filter((each) => each !== child) : [...expected, child];
    const ids = (list) => list.map(({ id }) => id).join();
    if (random.chance(0.3)) expect(ids(parent.children)).toBe(ids(expected));
  }
});
