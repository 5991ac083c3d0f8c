// Paints the demo's art and writes it, with the village, into assets/. Run it with `npm run art`.
import { writeFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { makeVillage } from './village.js';

/** JSON with a line for each frame, entity and row of cells, so that a change makes a short diff. */
function toLines(value: unknown, depth: number, indent = ''): string {
  if (depth === 0 || typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(([key, item]) => {
    const text = toLines(item, key === 'terrain' ? depth : depth - 1, `${indent}  `);
    return `${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}${text}`;
  });
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

const { images, documents } = makeVillage();
for (const [name, { width, height, data }] of Object.entries(images)) {
  const png = Object.assign(new PNG({ width, height }), { data: Buffer.from(data) });
  // Flat pixel art compresses best unfiltered, with deflate's ordinary strategy.
  const bytes = PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 });
  await writeFile(new URL(`../${name}`, import.meta.url), bytes);
}
for (const [name, document] of Object.entries(documents)) {
  await writeFile(new URL(`../${name}`, import.meta.url), `${toLines(document, 2)}\n`);
}
