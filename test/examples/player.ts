import type { IsoView } from 'dimetric';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { openExample } from '../support/examples.js';

declare const view: IsoView;

export type Point = readonly [x: number, y: number, z: number];

/** Plays with the real mouse and keys, but passes the time itself, so no result depends on speed. */
export class Player {
  constructor(readonly page: Page) {}

  static async open(name: string): Promise<Player> {
    const player = new Player(await openExample(name));
    await player.takeOverClock();
    return player;
  }

  async takeOverClock(): Promise<void> {
    await this.page.waitForFunction(() => 'view' in window, null, { timeout: 30_000 });
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const lastFrame = new Promise(requestAnimationFrame);
      window.requestAnimationFrame = () => 0;
      await lastFrame;
    });
  }

  /** Lets time pass, and gives an entity's position in each frame. */
  wait(seconds: number, id = 'hero'): Promise<Point[]> {
    return this.page.evaluate(
      ([frames, id]) =>
        Array.from({ length: frames }, () => {
          view.step(1 / 60);
          return view.scene.get(id)!.position;
        }),
      [Math.round(seconds * 60), id] as const,
    );
  }

  async hold(keys: string[], seconds: number): Promise<Point[]> {
    for (const key of keys) await this.page.keyboard.down(key);
    const track = await this.wait(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
    return track;
  }

  pixelOf(point: Point): Promise<[number, number]> {
    return this.page.evaluate(([x, y, z]): [number, number] => {
      view.render();
      const inCanvas = view.camera.gridToViewport({ x, y, z });
      const { left, top } = view.canvas.getBoundingClientRect();
      return [left + inCanvas.x, top + inCanvas.y];
    }, point);
  }

  async point(point: Point): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(point)), { steps: 2 });
  }

  async click(point: Point): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(point)));
  }

  async colorAt(point: Point): Promise<string> {
    const [x, y] = (await this.pixelOf(point)).map(Math.floor);
    const { data } = await this.picture();
    return `#${data.subarray(4 * (y * 800 + x), 4 * (y * 800 + x) + 3).toString('hex')}`;
  }

  async picture(): Promise<PNG> {
    await this.page.evaluate(() => view.render());
    return PNG.sync.read(await this.page.screenshot());
  }
}
