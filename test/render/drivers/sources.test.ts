// The rules at the top of shaders/prelude.glsl that can be read off the source.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../../..');
const read = (folder: string, ending: RegExp) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => ending.test(file))
    .map((file) => ({
      file,
      code: readFileSync(join(ROOT, folder, file), 'utf8').replaceAll(/\/\/.*/g, ''),
    }));
const shaders = read('shaders', /\.glsl$/);
const filesWith = (pattern: RegExp, sources = shaders) =>
  sources.filter(({ code }) => pattern.test(code)).map(({ file }) => file);

test('no shader has a struct, whose members some phones keep in 16 bits', () => {
  expect(shaders.length).toBeGreaterThan(10);
  expect(filesWith(/\b(struct|mediump|lowp)\b/)).toEqual([]);
});

test('a read that needs gradients stands only in the straight part of a main function', () => {
  for (const { file, code } of shaders) {
    const main = code.indexOf('void main()');
    for (const { index } of code.matchAll(/\b(texture|dFdx|dFdy|fwidth)\(/g)) {
      const before = code.slice(main, index);
      expect(main >= 0 && index > main, file).toBe(true);
      expect(before, file).not.toMatch(/\b(if|for|while|discard)\b(?<!#if)/);
    }
  }
});

test('no file asks what the driver is', () => {
  const asks = /debug_renderer_info|UNMASKED_|gl\.(RENDERER|VENDOR)\b/;
  expect(filesWith(asks, read('src', /\.tsx?$/))).toEqual([]);
});
