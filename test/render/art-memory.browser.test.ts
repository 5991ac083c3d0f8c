import { Scene } from 'dimetric';
import { expect, onTestFinished, test, vi } from 'vitest';
import { countColor, mountView, snapshot } from '../support/canvas.js';

test('the GPU holds no more as images come and go', () => {
  const storage = vi.spyOn(WebGL2RenderingContext.prototype, 'texStorage3D');
  onTestFinished(() => storage.mockRestore());
  const scene = new Scene();
  const view = mountView({ scene, manual: true, zoom: 1, center: [0, 0] }, 16, 16);
  const pixels = { width: 256, height: 256, data: new Uint8Array(4 * 256 ** 2).fill(255) };
  for (let i = 0; i < 60; i++) {
    scene.art.setImage(`new ${i}`, pixels);
    const user = scene.add({ image: `new ${i}`, anchor: [128, 128] });
    expect(countColor(snapshot(view), [255, 255, 255])).toBe(16 * 16);
    scene.remove(user);
    scene.art.removeImage(`new ${i}`);
  }
  const texels = storage.mock.calls.map(([, , , width, height, depth]) => width * height * depth);
  expect(Math.max(0, ...texels) / 256 ** 2).toSatisfy(
    (images: number) => images > 0 && images <= 12,
  );
});
