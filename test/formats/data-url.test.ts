import { expect, test } from 'vitest';
import { readDataUrl } from '../../src/formats/data-url.js';

test.each([
  'data:,',
  'data:image/png;base64,AP+A/w==',
  'DATA:;BASE64,AP%2BA /w',
  'data:image/svg+xml;charset=utf-8,<a b="é, 100%">%ff%23?c d</a>#fragment',
])('%s is read as fetch reads it', async (url) => {
  expect(readDataUrl(url)).toEqual(new Uint8Array(await (await fetch(url)).arrayBuffer()));
});

test('a bad one is refused', () => {
  expect(() => readDataUrl('data:text/plain')).toThrow('it has no comma');
  expect(() => readDataUrl('data:;base64,@')).toThrow('its Base64 is damaged');
});
