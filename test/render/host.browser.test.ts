import {
  pickById,
  IsoCamera,
  IsoWorld,
  removeUnusedImages,
  Scene,
  type IsoIntersection,
} from 'dimetric';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { boxEntity, image, longWall, sceneOf } from '../reference/compare/scenes.js';
import { countColor, countDifferent, readCanvas, rgbAt } from '../support/canvas.js';
import { busyScene } from './busy-scene.js';

const VIEW = { x: -128, y: -64, width: 256, height: 192 };

function host(scene: Scene, { pitch = undefined as number | undefined, ...options } = {}) {
  const renderer = new THREE.WebGLRenderer(options);
  renderer.setSize(VIEW.width, VIEW.height);
  const camera = new IsoCamera(scene.projection, { pitch });
  camera.setView(VIEW);
  const world = new IsoWorld(scene);
  const stage = new THREE.Scene().add(world);
  onTestFinished(() => {
    world.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
  });
  const draw = () => (renderer.render(stage, camera), readCanvas(renderer.domElement));
  return { renderer, camera, world, stage, draw };
}

/** A mesh that fills a box of the grid, and is lit to exactly one colour. */
function meshOf(camera: IsoCamera, { position: [x, y, z], size, color }) {
  const high = camera.gridToWorld({ x: 0, y: 0, z: size[2] }).y;
  const geometry = new THREE.BoxGeometry(size[0], high, size[1]).translate(0, high / 2, 0);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  camera.gridToWorld({ x, y, z }, mesh.position);
  return mesh.add(new THREE.AmbientLight('white', Math.PI * 4));
}

test('three.js projects a grid point where the art has it', () => {
  for (const pitch of [undefined, Math.PI / 6]) {
    const camera = new IsoCamera(new Scene().projection, { pitch });
    camera.setView({ x: 0, y: 0, width: 400, height: 400 }, 2);
    const { x, y, z } = camera.gridToWorld({ x: 10, y: 7, z: 1 }).project(camera);
    expect([(x + 1) * 200, (1 - y) * 200]).toEqual([expect.closeTo(96), expect.closeTo(256)]);
    expect(Math.abs(z)).toBeLessThan(1);
    expect(camera.gridToViewport({ x: 10, y: 7, z: 1 })).toEqual({ x: 192, y: 512 });
    expect(camera.viewportToGrid({ x: 192, y: 512 }, 1)).toEqual({ x: 10, y: 7, z: 1 });
  }
});

test.each([undefined, Math.PI / 6])(
  'lit meshes hide the art and are hidden by it, at pitch %d',
  (pitch) => {
    const sunk = boxEntity('sunk', [0.25, 0.75, 3.25, 3.75, -2, 1], '#0000ff');
    const meshes = [...longWall.slice(1), sunk];
    const [plain, mixed] = [[longWall[0], ...meshes], [longWall[0]]].map((entities) => {
      const scene = sceneOf(entities);
      scene.terrain.fill({ minX: 0, minY: 0, maxX: 5, maxY: 5 }, { height: 0, color: 'gray' });
      return host(scene, { pitch });
    });
    mixed.stage.add(...meshes.map((entity) => meshOf(mixed.camera, entity)));
    const picture = mixed.draw();
    expect(countColor(picture, [0, 255, 0])).toBeGreaterThan(1000);
    expect(countDifferent(picture, plain.draw())).toBe(0);
  },
);

test("a Raycaster sorts our hits among the user's meshes", () => {
  const { camera, stage, world } = host(sceneOf([longWall[0]]));
  const [before, behind] = longWall.slice(1).map((entity) => meshOf(camera, entity));
  stage.add(before, behind).updateMatrixWorld();
  const cast = (x: number, y: number) => {
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(new THREE.Vector2(x / 128, (32 - y) / 96), camera);
    return raycaster.intersectObject(stage) as IsoIntersection[];
  };
  expect(cast(-56.5, 12.5).map(({ object }) => object.id)).toEqual([before.id, world.id]);
  const hits = cast(84.5, 44.5);
  expect(hits.map(({ object }) => object.id)).toEqual([world.id, behind.id]);
  expect(hits[0].hit).toMatchObject({ entity: { id: 'wall' }, face: '+x', point: { x: 4 } });
  expect(hits[0].point.x).toBe(4);
});

test("it leaves the renderer's settings as it found them", () => {
  const { renderer, world, draw } = host(busyScene(1).scene);
  renderer.setClearColor('#123456', 0.5);
  renderer.setViewport(8, 4, 128, 96);
  renderer.setScissor(9, 5, 100, 80);
  renderer.setScissorTest(true);
  const gl = renderer.getContext();
  const settings = () => [
    renderer.getClearColor(new THREE.Color()).getHex(),
    renderer.getClearAlpha(),
    renderer.getRenderTarget(),
    [renderer.autoClear, renderer.sortObjects, renderer.info.autoReset, renderer.outputColorSpace],
    [gl.VIEWPORT, gl.SCISSOR_BOX].map((name) => [...gl.getParameter(name)]),
    gl.isEnabled(gl.SCISSOR_TEST),
  ];
  const before = settings();
  draw();
  pickById(world, renderer, { x: 0, y: 50 });
  expect(settings()).toEqual(before);
  expect(gl.getError()).toBe(0);
});

test('it keeps a viewport and a scissor that were set after a render target was', () => {
  const { renderer, stage, camera } = host(busyScene(1).scene);
  const gl = renderer.getContext();
  const target = new THREE.WebGLRenderTarget(VIEW.width, VIEW.height);
  renderer.setRenderTarget(target);
  renderer.setViewport(8, 4, 128, 96);
  renderer.setScissor(9, 5, 100, 80);
  renderer.setScissorTest(true);
  renderer.render(stage, camera);
  expect([gl.VIEWPORT, gl.SCISSOR_BOX].flatMap((name) => [...gl.getParameter(name)])).toEqual([
    8, 4, 128, 96, 9, 5, 100, 80,
  ]);
  expect([gl.isEnabled(gl.SCISSOR_TEST), target.scissorTest, target.viewport.z]).toEqual([
    true,
    false,
    256,
  ]);
});

test('at a ratio of 1.25, a pan over 401 × 301 CSS pixels paints only what comes into view', () => {
  const scene = new Scene();
  scene.terrain.fill({ minX: -30, minY: -30, maxX: 30, maxY: 30 }, { height: 0 });
  const { renderer, camera, world, draw } = host(scene);
  for (const [width, height] of [
    [401, 301],
    [403, 302],
  ]) {
    renderer.setPixelRatio((camera.snap = 1.25));
    renderer.setSize(width, height);
    camera.setSize(width, height);
    const visited = [0, 1.3, 2.9, 4.4].map((shift) => {
      camera.setCenter(shift, shift);
      draw();
      return world.tilesVisited;
    });
    if (width === 401) expect(visited[0]).toBeGreaterThan(120);
    expect(Math.max(...visited.slice(1))).toBeLessThan(60);
  }
});

test('under a material that draws depths it adds no colour, and an OutlinePass outlines a mesh', () => {
  const scene = sceneOf([boxEntity('back', [-9, 9, -9, 9, 0, 0], '#800000')]);
  const { renderer, stage, camera, draw } = host(scene);
  const mesh = meshOf(camera, boxEntity('mesh', [1, 2, 1, 2, 0, 2], '#0000ff'));
  stage.add(mesh).overrideMaterial = new THREE.MeshDepthMaterial();
  expect(countColor(draw(), [128, 0, 0])).toBe(0);
  stage.overrideMaterial = null;

  const outline = new OutlinePass(new THREE.Vector2(256, 192), stage, camera, [mesh]);
  outline.visibleEdgeColor.set('#00ff00');
  const composer = new EffectComposer(renderer);
  for (const pass of [new RenderPass(stage, camera), outline, new OutputPass()])
    composer.addPass(pass);
  composer.render();
  const picture = readCanvas(renderer.domElement);
  // The mesh spans screen x from −32 to 32, and y from 16 to 48 there.
  expect([rgbAt(picture, 20, 96), rgbAt(picture, 128, 96)]).toEqual([
    [128, 0, 0],
    [0, 0, 255],
  ]);
  expect(rgbAt(picture, 128 - 33, 96)[1]).toBeGreaterThan(128);
});

test("a host's antialiasing opens no seam and changes no pixel", () => {
  const [plain, smooth] = [false, true].map((antialias) =>
    host(busyScene(1).scene, { antialias }).draw(),
  );
  expect(countDifferent(plain, smooth)).toBe(0);
});

test("into a host's render target it writes linear colour, the right way up", () => {
  const scene = sceneOf([boxEntity('crate', [0, 1, 0, 1, 0, 3], '#808080')]);
  scene.terrain.set(2, 2, { height: 0, color: '#bcbcbc' });
  const { renderer, stage, camera } = host(scene);
  const target = new THREE.WebGLRenderTarget(VIEW.width, VIEW.height);
  renderer.setRenderTarget(target);
  renderer.render(stage, camera);
  const data = new Uint8Array(4 * VIEW.width * VIEW.height);
  renderer.readRenderTargetPixels(target, 0, 0, VIEW.width, VIEW.height, data);
  const redAt = (y: number) => rgbAt({ ...VIEW, data }, 128, VIEW.height - 1 - (y - VIEW.y))[0];
  expect([redAt(-30), redAt(80)]).toEqual([55, 128]);
});

test('500 separate images take as few draw calls as one', () => {
  const scene = new Scene();
  for (let i = 0; i < 500; i++) {
    scene.art.setImage(
      `${i}`,
      image(4, 4, () => [i % 256, i >> 8, 9, 255]),
    );
    scene.add({ image: `${i}`, position: [(i % 25) / 8, Math.floor(i / 25) / 8, 0] });
  }
  const { renderer, draw } = host(scene);
  expect(countColor(draw(), [499 % 256, 1, 9])).toBe(16);
  expect(renderer.info.render.calls).toBe(1);
});

test('images that are removed leave the GPU too', () => {
  const scene = sceneOf([]);
  const { renderer, draw } = host(scene);
  const storage = vi.spyOn(renderer.getContext() as WebGL2RenderingContext, 'texStorage3D');
  const texels = () => storage.mock.lastCall!.slice(3).reduce((all, side) => all * side);
  const entities = Array.from({ length: 20 }, (_, i) => {
    scene.art.setImage(
      `${i}`,
      image(256, 256, () => [i, 0, 9, 255]),
    );
    return scene.add({ image: `${i}`, position: [4, 4, 0] });
  });
  draw();
  expect(texels()).toBeGreaterThanOrEqual(20 * 256 * 256);
  for (const entity of entities.slice(1)) scene.remove(entity);
  expect(removeUnusedImages(scene)).toHaveLength(19);
  expect(countColor(draw(), [0, 0, 9])).toBe(256 * 192);
  expect(texels()).toBeLessThanOrEqual(4 * 256 * 256);
});

test('it frees every geometry, texture and program, and can then be drawn again', () => {
  const { renderer, world, draw } = host(busyScene(2).scene);
  const picture = draw();
  pickById(world, renderer, { x: 0, y: 50 });
  world.dispose();
  expect([renderer.info.memory, renderer.info.programs!.length]).toEqual([
    { geometries: 0, textures: 0 },
    0,
  ]);
  expect(countDifferent(draw(), picture)).toBe(0);
});

test('a set-up that would give a wrong picture is refused by name', () => {
  const refusal =
    (change, options = {}) =>
    () => {
      const made = host(new Scene(), options);
      made.renderer.render(made.stage, change(made) ?? made.camera);
    };
  expect(refusal(() => new THREE.PerspectiveCamera())).toThrow('use an IsoCamera');
  expect(refusal(({ camera }) => void camera.rotateY(0.1))).toThrow('turned IsoCamera');
  expect(refusal(({ world }) => void world.translateX(1))).toThrow('moved, turned or scaled');
  expect(refusal(() => {}, { logarithmicDepthBuffer: true })).toThrow('logarithmicDepthBuffer');
  expect(refusal(() => {}, { reversedDepthBuffer: true })).toThrow('reversedDepthBuffer');
  const widest = ({ renderer, world }) => {
    world.scene.terrain.set(0, 0, { height: 0 });
    renderer.setSize(renderer.capabilities.maxTextureSize - 8, 4);
  };
  expect(refusal(widest)).toThrow("this GPU's limit");
});

test('a WebGPURenderer is refused by name', async () => {
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = await new WebGPURenderer({ forceWebGL: true }).init();
  onTestFinished(() => void renderer.dispose());
  const scene = new Scene();
  const stage = new THREE.Scene().add(new IsoWorld(scene));
  expect(() => renderer.render(stage, new IsoCamera(scene.projection))).toThrow(
    'by a WebGPURenderer',
  );
});
