// Paints the demo's art and writes it, with the village, into assets/. Run it with `npm run art`.
import { writeFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { toLines } from './lines.js';
import { makeVillage } from './village.js';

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
