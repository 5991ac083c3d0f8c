import { Scene, type IsoView } from 'dimetric';
import 'dimetric/element';
import { IsoCanvas, IsoEntity } from 'dimetric/react';
import { createRef } from 'react';
import { Vector2, Vector3 } from 'three';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { expect, inject, onTestFinished, test } from 'vitest';
import { mount } from '../bindings/react/mount.js';
import { busyScene } from '../render/busy-scene.js';
import { countDifferent, loseAndRestoreContext, mountView } from '../support/canvas.js';
import { readCanvas, rgbAt, snapshot } from '../support/canvas.js';

const still = { manual: true, clamp: false, pixelRatio: 1, zoom: 1 };

function passOf(color: string) {
  const names = ['tDiffuse', 'tDepth', 'cameraNear', 'cameraFar'];
  return new ShaderPass({
    uniforms: Object.fromEntries(names.map((name) => [name, { value: null }])),
    vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
    fragmentShader: `uniform sampler2D tDiffuse, tDepth; uniform float cameraFar; varying vec2 at;
      void main() { vec4 texel = texture2D(tDiffuse, at); gl_FragColor = ${color}; }`,
  });
}

function lampScene(): Scene {
  const scene = new Scene({ background: '#101020', shade: false });
  scene.terrain.fill({ minX: -4, minY: -4, maxX: 4, maxY: 4 }, { height: 0, color: '#303030' });
  scene.add({ position: [0, 0, 0], size: [0.25, 0.25, 0.5], color: '#fff0c0' });
  return scene;
}

test.each([
  { antialias: false, shared: false },
  { antialias: true, shared: true },
])('passes that change nothing leave the picture as it is: %o', (options) => {
  const { scene } = busyScene(4);
  scene.entities[0].material = { name: 'sway' };
  const view = mountView({ ...still, ...options, scene, center: { x: 5, y: 5 } }, 160, 120);
  const plain = snapshot(view).data;
  for (const passes of [[passOf('texel')], [passOf('texel'), new OutputPass()], []]) {
    view.passes = passes;
    const errors = Array.from(snapshot(view).data, (value, i) => Math.abs(value - plain[i]));
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(passes.length);
  }
});

test('passes run in order, on linear colour, unless they are not enabled', async () => {
  const [half, red] = [passOf('vec4(texel.rgb * 0.5, 1)'), passOf('vec4(1, texel.gba)')];
  const view = mountView({ ...still, scene: new Scene({ background: 'white' }), passes: [half] });
  // Half of white is 187.5 in sRGB.
  const middle = () => rgbAt(snapshot(view), 80, 60).map((value) => (value === 187 ? 188 : value));
  expect(middle()).toEqual([188, 188, 188]);
  view.passes = [half, red];
  view.scene = new Scene({ background: 'white' });
  await loseAndRestoreContext(view);
  expect(middle()).toEqual([255, 188, 188]);
  half.enabled = false;
  expect(middle()).toEqual([255, 255, 255]);
  expect(() => (view.passes = [{}] as never)).toThrow('passes[0]: expected a pass');
});

test.each([false, true])("a pass has the camera's true depths (antialias: %s)", (antialias) => {
  const scene = lampScene();
  scene.add({ position: [1.5, 0, 0], size: [1, 1, 3] });
  // Its red is the distance from the camera, within each 4 units. An OutputPass would encode that.
  const depth = passOf('vec4(fract(texture2D(tDepth, at).r * cameraFar / 4.0), 0, 0, 1)');
  const passes = [depth];
  const view = mountView({ ...still, scene, antialias, passes, center: { x: 0, y: 0 } }, 160, 120);
  const picture = snapshot(view);
  expect(depth.uniforms.tDepth.value).toBe(view.depthTexture);
  for (const [x, y] of [
    [20.5, 100.5],
    [120.5, 60.5],
    [128.5, 36.5],
  ]) {
    const { camera } = view;
    const toPoint = camera.gridToWorld(view.pick([x, y])!.point).sub(camera.position);
    const distance = toPoint.dot(camera.getWorldDirection(new Vector3()));
    const linear = ((rgbAt(picture, x, y)[0] / 255 + 0.055) / 1.055) ** 2.4;
    expect(4 * linear).toBeCloseTo(distance % 4, 1);
  }
});

// three's bloom draws to floats, which WebGL2 alone does not promise.
test.skipIf(inject('driver') === 'least')(
  'bloom lights what is near a lamp, in a blob too',
  async () => {
    const bloom = new UnrealBloomPass(new Vector2(), 0.6, 0, 0.6);
    onTestFinished(() => bloom.dispose());
    const view = mountView({
      ...still,
      scene: lampScene(),
      center: { x: 0, y: 0 },
      passes: [bloom],
    });
    const picture = snapshot(view);
    expect(rgbAt(picture, 160 + 14, 116)[0]).toBeGreaterThan(0x30 + 30);
    expect(rgbAt(picture, 60, 120)[0]).toBeLessThan(0x30 + 10);

    const copy = document.createElement('canvas');
    Object.assign(copy, { width: 320, height: 240 });
    copy.getContext('2d')!.drawImage(await createImageBitmap(await view.toBlob()), 0, 0);
    expect(countDifferent(readCanvas(copy), picture)).toBe(0);
  },
);

test('the element keeps its passes when it is moved', () => {
  const element = document.createElement('iso-view');
  onTestFinished(() => element.remove());
  Object.assign(element, { scene: lampScene(), passes: [passOf('vec4(0, 1, 0, 1)')] });
  for (const parent of [document.body, document.documentElement]) {
    parent.append(element);
    expect(rgbAt(snapshot(element.view!), 5, 5)).toEqual([0, 255, 0]);
  }
});

test('in React, `passes` and `material` are props', async () => {
  const [render, view, scene] = [mount(), createRef<IsoView>(), lampScene()];
  const show = (amount: number, passes?: ShaderPass[]) =>
    render(
      <IsoCanvas
        ref={view}
        scene={scene}
        passes={passes}
        {...still}
        center={[2, 2]}
        style={{ height: 120 }}
      >
        <IsoEntity position={[2, 2, 0]} color="red" material={{ name: 'dissolve', amount }} />
      </IsoCanvas>,
    );
  await show(0, [passOf('texel.bgra')]);
  const first = view.current!;
  expect(rgbAt(snapshot(first), 80, 55)).toEqual([0, 0, 255]);
  await show(0);
  expect(rgbAt(snapshot(first), 80, 55)).toEqual([255, 0, 0]);
  await show(0);
  expect(first.world.needsRender).toBe(false);
  await show(1);
  expect(rgbAt(snapshot(first), 80, 55)).toEqual([48, 48, 48]);
});
