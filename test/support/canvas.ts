// For tests that run in the browser.
import { IsoView, type IsoViewOptions, type Pixels } from 'dimetric';
import { onTestFinished } from 'vitest';

/** A view on a canvas at the page's top left, which goes when the test ends. */
export function mountView(options: IsoViewOptions, width = 320, height = 240): IsoView {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `position:fixed;left:0;top:0;width:${width}px;height:${height}px`;
  const view = new IsoView(canvas, options);
  onTestFinished(() => {
    view.dispose();
    canvas.remove();
  });
  return view;
}

/** What a canvas shows. One with WebGL must have been drawn in this task. */
export function readCanvas(canvas: HTMLCanvasElement): Pixels {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height);
}

export function snapshot(view: IsoView): Pixels {
  view.render();
  return readCanvas(view.canvas);
}

export function rgbAt({ width, data }: Pixels, x: number, y: number): number[] {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [data[at], data[at + 1], data[at + 2]];
}

export function countColor({ data }: Pixels, [red, green, blue]: number[]): number {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) count++;
  }
  return count;
}

export function countDifferent(one: Pixels, other: Pixels): number {
  const [a, b] = [new Uint32Array(one.data.buffer), new Uint32Array(other.data.buffer)];
  return a.length === b.length ? a.filter((pixel, i) => pixel !== b[i]).length : Infinity;
}

export async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** Resolves once the view has its WebGL context back. It has not drawn again yet. */
export async function loseAndRestoreContext({ canvas }: IsoView): Promise<void> {
  const loser = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
  const event = (type: string) =>
    new Promise((done) => canvas.addEventListener(type, done, { once: true }));
  loser.loseContext();
  await event('webglcontextlost');
  await frames(2);
  loser.restoreContext();
  await event('webglcontextrestored');
}
