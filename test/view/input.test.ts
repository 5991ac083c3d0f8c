// The browser itself makes every event here, from a real mouse, fingers and keys.
import type { CellCursor, IsoView, IsoViewOptions } from 'dimetric';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { bundledOnce, openPage, pixelsOf } from '../support/pages.js';

declare const view: IsoView;
declare const cursor: CellCursor;
declare const log: unknown[];
declare const start: (options: unknown) => void;
declare const Minimap: typeof import('dimetric').Minimap;

const pageUrl = bundledOnce('test/view/page.html');
const noInertia = { controls: { inertia: false } };
const soon = { timeout: 30_000 };

async function open(options: IsoViewOptions = noInertia, context?: BrowserContextOptions) {
  const page = await openPage(await pageUrl(), context);
  await page.evaluate((given) => start(given), options as object);
  return page;
}

const poseOf = (page: Page) =>
  page.evaluate(() => ({ ...view.camera.center, zoom: view.camera.zoom }));
const logOf = (page: Page, start = '') =>
  page.evaluate((prefix) => log.filter((line) => String(line).startsWith(prefix)), start);
const makeScrollable = (page: Page) =>
  page.evaluate(() => void (document.body.style.height = '3000px'));

/** Where the middle of a cell is on the canvas. */
const cellAt = (x: number, y: number) => [320 + 32 * (x - y), 40 + 16 * (x + y + 1)] as const;

async function drag(page: Page, [x, y]: readonly number[], dx: number, dy: number) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 5 });
  await page.mouse.up();
}

/** Each finger goes from its first point to its second. */
async function touch(page: Page, ...fingers: [number, number, number, number][]) {
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 8; step++) {
    const touchPoints = fingers.map(([x0, y0, x1, y1], id) => ({
      id,
      x: x0 + ((x1 - x0) * step) / 8,
      y: y0 + ((y1 - y0) * step) / 8,
    }));
    const type = step === 0 ? 'touchStart' : 'touchMove';
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

describe('a mouse', () => {
  test('hovers and clicks, with its button and modifiers', async () => {
    const page = await open();
    await page.mouse.click(...cellAt(7, 3));
    await page.mouse.click(320, 100);
    await page.mouse.move(700, 500);
    await expect
      .poll(() => logOf(page), soon)
      .toEqual(['hover 7,3', 'tileclick 7,3', 'hover crate', 'entityclick crate', 'hover null']);

    await page.evaluate(() =>
      view.on('click', ({ button, shiftKey, atHeight }) =>
        log.push([button, shiftKey, atHeight(2)]),
      ),
    );
    await page.keyboard.down('Shift');
    await page.mouse.click(320, 200, { button: 'right' });
    expect(await logOf(page)).toContainEqual([2, true, { x: 6, y: 6, z: 2 }]);
  });

  test('drags the map, and that is no click', async () => {
    const page = await open();
    await drag(page, cellAt(7, 3), -60, 30);
    expect(await poseOf(page)).toEqual({ x: 60, y: 130, zoom: 1 });
    expect(await logOf(page, 'tileclick')).toEqual([]);
  });

  test('leaves the camera alone when a handler claims the drag, or controls are off', async () => {
    const page = await open();
    await page.evaluate(() => {
      view.on('dragstart', ({ hit, claim }) => hit?.entity && claim());
      view.on('dragend', ({ claimed, rect }) => log.push([claimed, rect]));
    });
    await drag(page, [320, 100], -60, 30);
    expect(await logOf(page)).toContainEqual([true, { x: 260, y: 100, width: 60, height: 30 }]);
    await page.evaluate(() => view.controls.set(false));
    await drag(page, cellAt(7, 3), -60, 30);
    await page.mouse.wheel(0, -400);
    await page.keyboard.press('+');
    expect(await poseOf(page)).toEqual({ x: 0, y: 160, zoom: 1 });
  });

  test('flings the map, which coasts on', async () => {
    const page = await open({ manual: true });
    const session = await page.context().newCDPSession(page);
    const now = Date.now() / 1000;
    const steps = [
      'mousePressed',
      'mouseMoved',
      'mouseMoved',
      'mouseMoved',
      'mouseReleased',
    ] as const;
    for (const [i, type] of steps.entries()) {
      const at = { x: 400 - 10 * Math.min(i, 3), y: 200, timestamp: now + i / 60 };
      await session.send('Input.dispatchMouseEvent', {
        type,
        button: 'left',
        clickCount: 1,
        ...at,
      });
    }
    expect((await poseOf(page)).x).toBe(30);
    await page.evaluate(() => view.step(3));
    expect((await poseOf(page)).x).toBeGreaterThan(80);
    expect(await page.evaluate(() => view.rig.moving)).toBe(false);
  });

  test('zooms about the pointer with its wheel, and a trackpad pans', async () => {
    const page = await open();
    await page.mouse.move(420, 260);
    await page.mouse.wheel(0, -400);
    await expect.poll(() => poseOf(page), soon).toEqual({ x: 50, y: 190, zoom: 2 });
    await page.mouse.wheel(40, 20);
    await expect.poll(() => poseOf(page), soon).toEqual({ x: 70, y: 200, zoom: 2 });
  });

  test.each([
    ['a notch of its wheel eases', -100, 'no-preference', true],
    ['a notch jumps for a user who prefers reduced motion', -100, 'reduce', false],
    ['a trackpad zooms at once', -20, 'no-preference', false],
  ] as const)('%s', async (_, travel, reducedMotion, isEased) => {
    const page = await open({ manual: true }, { reducedMotion });
    const zooms = await page.evaluate((deltaY) => {
      const at = { clientX: 420, clientY: 260, cancelable: true };
      return [0, 0.05, 1].map((seconds, i) => {
        if (i < 2) view.canvas.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY }));
        view.step(seconds);
        return view.camera.zoom;
      });
    }, travel);
    const step = 2 ** (-travel / 400);
    expect(zooms[0]).toBeCloseTo(isEased ? 1 : step);
    expect(zooms[1] > 1 && zooms[1] < zooms[2]).toBe(isEased);
    // Both steps count, and the point under the pointer stays there.
    expect(zooms[2]).toBeCloseTo(step ** 2);
    expect((await poseOf(page)).x).toBeCloseTo(100 - 100 / step ** 2);
  });

  test('scrolls a page that can scroll, and zooms there only with Control', async () => {
    const page = await open();
    await makeScrollable(page);
    await page.mouse.move(320, 200);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY === 100);
    expect((await poseOf(page)).zoom).toBe(1);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -400);
    await expect.poll(async () => (await poseOf(page)).zoom, soon).toBe(2);
  });

  test('moves the camera by a click on the minimap', async () => {
    const page = await open();
    await page.evaluate(() => {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      Object.assign(canvas, { width: 160, height: 80 }).style.display = 'block';
      new Minimap(canvas, view);
    });
    // The map is 640 × 320, so four of its pixels go to one of the minimap's.
    await page.mouse.click(120, 400 + 30);
    const { x, y } = await poseOf(page);
    expect([Math.abs(x - 160) <= 4, Math.abs(y - 120) <= 4]).toEqual([true, true]);
  });
});

describe('fingers', () => {
  test('tap, drag and pinch', async () => {
    const page = await open(noInertia, { hasTouch: true });
    await page.touchscreen.tap(...cellAt(3, 7));
    await expect.poll(() => logOf(page, 'tileclick'), soon).toEqual(['tileclick 3,7']);
    await touch(page, [300, 300, 300, 220]);
    await expect.poll(() => poseOf(page), soon).toEqual({ x: 0, y: 240, zoom: 1 });
    await touch(page, [280, 200, 240, 200], [360, 200, 400, 200]);
    const near = (value: number) => expect.closeTo(value, 1);
    await expect.poll(() => poseOf(page), soon).toEqual({ x: near(0), y: 240, zoom: near(2) });
    expect(await logOf(page, 'tileclick')).toHaveLength(1);
  });

  test('scroll a page that can scroll', async () => {
    const page = await open(noInertia, { hasTouch: true });
    await makeScrollable(page);
    await touch(page, [300, 350, 300, 100]);
    await page.waitForFunction(() => scrollY > 100);
    expect(await poseOf(page)).toEqual({ x: 0, y: 160, zoom: 1 });
  });
});

test('a keyboard pans and zooms, and clicks a cell with the cursor', async () => {
  const page = await open(noInertia, { reducedMotion: 'reduce' });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Enter', 'ArrowRight', 'ArrowUp', 'Enter');
  expect(await logOf(page)).toEqual(['tileclick 6,4']);
  expect(await page.getByRole('status').textContent()).toBe('Cell 6, 4, level 0');
  await page.evaluate(() => cursor.moveTo({ x: 2, y: 2 }));
  await press('Space', 'Escape', 'ArrowLeft', '+', '+');
  expect(await logOf(page, 'entityclick')).toEqual(['entityclick crate']);
  expect(await poseOf(page)).toEqual({ x: -80, y: 160, zoom: expect.closeTo(2) });
  expect(await page.getByLabel('Isometric map').count()).toBe(1);
});

test('clicks land on a scrolled page, under a CSS transform', async () => {
  const page = await open();
  await makeScrollable(page);
  await page.evaluate(() => {
    const { style } = document.querySelector('div')!;
    style.cssText =
      'transform-origin: 0 0; transform: translate(600px, 500px) rotate(90deg) scale(0.5)';
    scrollTo(0, 400);
  });
  const [x, y] = cellAt(8, 1);
  await page.mouse.click(600 - y / 2, 100 + x / 2);
  expect(await logOf(page, 'tileclick')).toEqual(['tileclick 8,1']);
});

test('clicks land under CSS zoom, on a canvas that stays sharp', async () => {
  const page = await open();
  await page.evaluate(() => {
    document.querySelector('div')!.style.zoom = '1.3';
    view.on('click', ({ viewport }) => log.push(Math.round(viewport.x), Math.round(viewport.y)));
  });
  await page.waitForFunction(() => view.canvas.width === 832);
  await page.mouse.click(Math.round(296 * 1.3), Math.round(132 * 1.3));
  expect(await page.evaluate(() => log.filter(Number.isFinite))).toEqual([296, 132]);
});

test('803 CSS pixels at a ratio of 1.25 are 1004 sharp ones, and clicks land', async () => {
  const page = await open(noInertia, { deviceScaleFactor: 1.25 });
  await page.evaluate(() => void (view.canvas.style.width = '803px'));
  await page.waitForFunction(() => view.canvas.width === 1004);
  const [x, y] = cellAt(8, 1);
  await page.mouse.click(x + (803 - 640) / 2, y);
  expect(await logOf(page, 'tileclick')).toEqual(['tileclick 8,1']);

  const colors = new Set(await pixelsOf(page, { x: 0, y: 0, width: 800, height: 400 }));
  expect(colors.size, 'black, green and red, with no blend of them').toBe(3);
});

test('the buffer follows a change of the pixel ratio', async () => {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const metrics = { width: 820, height: 600, deviceScaleFactor: 2, mobile: false };
  await session.send('Emulation.setDeviceMetricsOverride', metrics);
  await expect
    .poll(() => page.evaluate(() => [view.canvas.width, view.canvas.height]), soon)
    .toEqual([1280, 800]);
});
