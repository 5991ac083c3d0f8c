// Real WebGL, with the shaders' text rewritten as other compilers treat it.
import { IsoView, renderReference, Scene, type Pixels } from 'dimetric';
import { expect, onTestFinished, test, vi } from 'vitest';
import { litPlanOf, TILES } from '../../lighting/plans.js';
import { sceneOf } from '../../rays/judge.js';
import { countDifferent, mountView, snapshot } from '../../support/canvas.js';

const still = { manual: true, clamp: false, pixelRatio: 1, shared: false } as const;

function rewriteShaders(rewrite: (source: string) => string): void {
  // oxlint-disable-next-line typescript/unbound-method -- It is called on each context.
  const { shaderSource } = WebGL2RenderingContext.prototype;
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource');
  spy.mockImplementation(function (this: WebGL2RenderingContext, shader, source) {
    shaderSource.call(this, shader, rewrite(source));
  });
  onTestFinished(() => spy.mockRestore());
}

/** ANGLE on Metal once chose by arithmetic, so that a NaN which was not chosen still came through. */
function withArithmeticChoices(source: string): string {
  const overloads = ['2', '3', '4'].flatMap((n) => [
    `vec${n} chosen(vec${n} a, vec${n} b, bvec${n} t) { return a * (1.0 - vec${n}(t)) + b * vec${n}(t); }`,
    `vec${n} chosen(vec${n} a, vec${n} b, float t) { return a * (1.0 - t) + b * t; }`,
  ]);
  return source
    .replaceAll(/\bmix\(/g, 'chosen(')
    .replace('precision highp float;', `$&\n${overloads.join('\n')}`);
}

/** Turns a pixel magenta if any value that light works with is not a number. */
function withAlarm(source: string): string {
  const values = 'dot(point + face + normal + start, vec3(1.0)) + dot(own, vec4(1.0))';
  const alarm = `float sum = ${values}; if (isnan(sum) || isinf(sum)) own = vec4(1, 0, 1, 1);`;
  return source.replaceAll('own.rgb = lit(', `${alarm} else $&`);
}

test('a lit scene with ramps is the same where `mix` is arithmetic, and holds no NaN', () => {
  const setting = { seed: 3, tiles: TILES, origin: 0 };
  const scene = sceneOf(
    litPlanOf(setting, ['hills', 'boxes', 'cards', 'riders'], ['torches', 'fog', 'smooth']),
  );
  const draw = (): Pixels => snapshot(mountView({ ...still, scene }, 176, 128));
  const usual = draw();
  let rewritten = 0;
  rewriteShaders((source) => {
    rewritten += Number(withAlarm(source) !== source);
    return withAlarm(withArithmeticChoices(source));
  });
  expect(countDifferent(draw(), usual)).toBe(0);
  expect(rewritten).toBeGreaterThan(0);
});

test('tinted art has the nearest bytes, where a driver cuts colours to 12 bits before it rounds', () => {
  let rewritten = 0;
  rewriteShaders((source) => {
    if (!source.includes('out vec4 color;')) return source;
    rewritten++;
    const cut = 'void main() { uncut(); color = floor(color * 4096.0) / 4096.0; }';
    return `${source.replace('void main()', 'void uncut()')}\n${cut}`;
  });
  const greys = Array.from({ length: 256 }, (_, grey) => grey);
  const data = Uint8ClampedArray.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  const scene = new Scene();
  scene.art.setImage('greys', { width: 256, height: 1, data });
  scene.add({ position: [0, 0, 0], image: 'greys', anchor: [128, 1], tint: '#c77f35' });
  const view = mountView({ ...still, scene, zoom: 1, center: [0, 0, 0] }, 256, 2);
  const tinted = (grey: number) => [0xc7, 0x7f, 0x35].map((by) => Math.round((grey * by) / 255));
  const expected = greys.flatMap((grey) => [...tinted(grey), 255]);
  expect([...snapshot(view).data.subarray(0, 4 * 256)]).toEqual(expected);
  expect(rewritten).toBeGreaterThan(0);
});

test.each([0, 50.3])('a door that slides flush in a wall has no speckle, at %d', (at) => {
  const scene = new Scene({ background: 'black' });
  scene.add({ position: [at, at, 0], size: [4, 0.3, 3], color: '#c0c0c0' });
  // The wall is kept in a picture, and the pane is drawn by another program.
  const door = scene.add({ position: [at, at, 0], size: [1, 0.3, 2], color: '#804000' });
  const pane = scene.add({ position: [at, at, 2], size: [1, 0.3, 0.5], color: '#0000ff80' });
  const view: IsoView = mountView(
    { ...still, scene, zoom: 1.37, center: { x: at, y: at, z: 1 } },
    240,
    180,
  );
  for (let frame = 0; frame < 8; frame++) {
    door.x = pane.x = at - 1 + 0.237 * frame;
    const wanted = renderReference(scene, { view: view.camera.getView(), zoom: view.camera.zoom });
    const { data } = snapshot(view);
    // One blend rounds by a level.
    expect(data.filter((value, i) => Math.abs(value - wanted.data[i]) > 1).length).toBe(0);
  }
});

test('a first ramp is picked as a slope at once', () => {
  const scene = new Scene();
  const view = mountView({ ...still, scene, zoom: 1, center: { x: 0.5, y: 0.5, z: 1 } }, 100, 100);
  view.render();
  scene.terrain.set(0, 0, { height: 0, ramp: '-x', rise: 2 });
  expect(view.pick([50, 50])!.point.z).toBeCloseTo(1, 2);
});
