import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readImage } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { openExample } from '../support/examples.js';
import { tempFolder } from '../support/folders.js';
import { pixelsOf } from '../support/pages.js';
import { ROOT } from '../support/project.js';

const soon = { timeout: 60_000 };
/** As 0xAABBGGRR. */
const [HOVERED, CHOSEN, CHOSEN_LINK, INK, ZONE_NAME] = [
  0xfffedbbf, 0xff74bafd, 0xff0c58ea, 0xff3b291e, 0xffed3a7c,
];

test('the diagram is under 100 lines', () => {
  const source = readFileSync(join(ROOT, 'docs/examples/diagram/main.tsx'), 'utf8');
  expect(source.split('\n').length).toBeLessThan(100);
});

test('diagram: hover, select, drag, undo, save, reload and export', async () => {
  // The flow rests, so that frames on the CPU do not hold up the rest.
  const page = await openExample('diagram', { reducedMotion: 'reduce' });
  const button = (name: string) => page.getByRole('button', { name });
  const shows = (color: number) =>
    expect.poll(async () => (await pixelsOf(page)).includes(color), soon).toBe(true);
  /** The middle of a node's icon. */
  const placeOf = async (name: string) => {
    const { x, y, width, height } = (await button(name).boundingBox())!;
    return [x + width / 2, y + height + 16];
  };
  /** How far Search is from Orders, which does not change as the icons arrive. */
  const apart = async () => {
    const [search, orders] = [await placeOf('Search'), await placeOf('Orders')];
    return search.map((value, i) => Math.round(value - orders[i]));
  };
  async function drag(dx: number, dy: number) {
    const [x, y] = await placeOf('Search');
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 2 });
    await page.mouse.up();
  }

  await shows(ZONE_NAME);
  await expect
    .poll(async () => (await pixelsOf(page)).filter((one) => one === INK).length, soon)
    .toBeGreaterThan(600);
  const [x, y] = await placeOf('Search');
  await page.mouse.move(x, y);
  await shows(HOVERED);
  await page.mouse.click(x, y);
  await shows(CHOSEN);
  await shows(CHOSEN_LINK);
  await button('Ledger').press('Enter');
  await expect.poll(() => page.getByRole('status').textContent(), soon).toBe('Ledger is selected.');

  const first = await apart();
  await drag(-30, 15);
  await expect.poll(apart, soon).not.toEqual(first);
  const second = await apart();
  await drag(-30, 15);
  await expect.poll(apart, soon).not.toEqual(second);
  await button('Undo').click();
  await expect.poll(apart, soon).toEqual(second);
  await button('Save').click();
  await page.reload();
  await expect.poll(apart, soon).toEqual(second);

  await button('Turn').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Export').click()]);
  const file = join(tempFolder({}), download.suggestedFilename());
  await download.saveAs(file);
  const { data, width } = await readImage(file);
  const colors = new Set(new Uint32Array(Uint8Array.from(data).buffer));
  // The zones span 14.4 + 9 cells of 32 px, less their round corners, with 24 px on each side.
  expect(Math.abs(width / 2 - 48 - 23.4 * 32)).toBeLessThan(16);
  // The last is the border of a label.
  expect([ZONE_NAME, INK, 0xffe1d5cb].filter((color) => !colors.has(color))).toEqual([]);
});
