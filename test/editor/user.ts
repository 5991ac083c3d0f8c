import type { Page } from 'playwright-core';

type Point = readonly [x: number, y: number, z?: number];

/** The level of the land in a new level. */
export const GROUND = 2;

/** Works the editor as a person does: by its buttons, the keys and the mouse. It asks a script only where things are. */
export class User {
  constructor(readonly page: Page) {}

  async waitUntilReady() {
    await this.page.waitForFunction(() => document.querySelector('iso-editor')?.editor);
    await this.page.locator('.busy').waitFor({ state: 'detached' });
    await this.page.evaluate(() => {
      Object.assign(window, { editor: document.querySelector('iso-editor').editor });
    });
    return this;
  }

  async press(...labels: string[]) {
    for (const name of labels) {
      await this.page
        .getByRole('button', { name, exact: true })
        .last()
        .dispatchEvent('click', { detail: 1 });
    }
  }

  async type(label: string, text: string) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press('Enter');
  }

  async tool(name: string, mode?: string) {
    await this.page.locator(`nav [aria-label="${name}"]`).dispatchEvent('click', { detail: 1 });
    if (mode)
      await this.page
        .locator(`.modes [aria-label="${mode}"]`)
        .dispatchEvent('click', { detail: 1 });
  }

  /** Where a grid point is in the page. */
  place([x, y, z = GROUND]: Point): Promise<[number, number]> {
    return this.page.evaluate(
      (point) => {
        const { left, top } = editor.view.canvas.getBoundingClientRect();
        const at = editor.view.camera.gridToViewport(point);
        return [left + at.x, top + at.y];
      },
      [x, y, z],
    );
  }

  async hover(point: Point) {
    await this.page.mouse.move(...(await this.place(point)));
  }

  async drag(from: Point, ...through: Point[]) {
    await this.hover(from);
    await this.page.mouse.down();
    for (const point of through) await this.hover(point);
    await this.page.mouse.up();
  }

  async click(...points: Point[]) {
    for (const point of points) await this.drag(point);
  }

  /** Chooses a folder or some files, after pressing the buttons that ask for them. */
  async give(paths: string | string[], ...buttons: string[]) {
    const chooser = this.page.waitForEvent('filechooser');
    for (const name of buttons) await this.page.getByRole('button', { name, exact: true }).click();
    await (await chooser).setFiles(paths);
  }

  status() {
    return this.page.locator('header .status').textContent();
  }

  notices() {
    return this.page.locator('.notices').textContent();
  }
}
