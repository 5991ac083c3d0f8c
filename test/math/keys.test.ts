import { expect, test } from 'vitest';
import { checkKeys, checkSpelling } from '../../src/math/keys.js';

const known = ['height', 'color', 'tile', 'zBias', 'data', 'z'];

test.each([
  ['colour', 'color'],
  ['heigth', 'height'],
  ['hight', 'height'],
  ['tiles', 'tile'],
  ['zbias', 'zBias'],
  ['z_bias', 'zBias'],
  ['Z', 'z'],
])('%s is a slip for %s', (slip, meant) => {
  expect(() => checkSpelling({ [slip]: 1 }, known)).toThrow(
    `${slip}: no such option; did you mean ${meant}?`,
  );
  expect(() => checkSpelling({ [slip]: 1, [meant]: 1 }, known)).not.toThrow();
});

test("a program's own keys are refused only by the strict check", () => {
  const wider = { x: 1, weight: 2, title: 'Hall', date: 3, owner: 'me', _color: 4 };
  expect(() => checkSpelling(wider, known)).not.toThrow();
  expect(() => checkKeys(wider, known)).toThrow('x: no such option; there are height, color');
});
