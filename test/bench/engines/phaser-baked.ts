import Phaser from 'phaser';
import type { Engine, Setting } from '../page/measure.js';
import { loadLevel } from '../painters/level.js';
import { bakeGround, PAGE } from '../painters/pages.js';
import { sortSprites } from '../painters/sorting.js';

const FRAME_MS = 1000 / 60;

function startScene({ canvas, workload: { width, height } }: Setting): Promise<Phaser.Scene> {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      width,
      height,
      banner: false,
      audio: { noAudio: true },
      render: {
        antialias: false,
        antialiasGL: false,
        roundPixels: false,
        stencil: false,
        clearBeforeRender: false,
        // A shader that chooses among many textures is much slower.
        maxTextures: 1,
      },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
}

/** Phaser with its ground baked into opaque pages, under one batch of pooled images. */
export const engine: Engine = async (setting) => {
  const { workload } = setting;
  const { view, zoom } = workload;
  const level = await loadLevel(setting);
  const scene = await startScene(setting);
  scene.game.loop.stop();
  const atlas = scene.textures.addCanvas('atlas', level.atlas)!;
  for (const { name, x, y, width, height } of level.frames) atlas.add(name, 0, x, y, width, height);
  const renderer = scene.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const { gl } = renderer;
  renderer.addBlendMode([gl.ONE, gl.ZERO], gl.FUNC_ADD);
  const opaque = renderer.blendModes.length - 1;
  renderer.blendModes[opaque].enabled = false;
  // Nothing is tinted, and the tint's many modes are most of the shader.
  const batch = renderer.renderNodes.getNode('BatchHandlerQuad');
  (batch as Phaser.Renderer.WebGL.RenderNodes.BatchHandlerQuad).programManager.removeAddition(
    'Tint',
  );
  const stamping = { originX: 0, originY: 0, scale: zoom };

  let pages = 0;
  const updateGround = bakeGround(level, workload, () => {
    const texture = scene.textures.addDynamicTexture(`page${pages++}`, PAGE, PAGE)!;
    const image = scene.add.image(0, 0, texture).setOrigin(0).setBlendMode(opaque);
    return {
      paint({ frames, left, top, count }, area, afresh) {
        if (afresh) texture.clear();
        for (let i = 0; i < count; i++) {
          const [x, y] = [(left[i] - area.left) * zoom, (top[i] - area.top) * zoom];
          texture.stamp('atlas', frames[i].name, x, y, stamping);
        }
        texture.render();
      },
      place: (x, y, visible) => void image.setPosition(x, y).setVisible(visible),
    };
  });
  const things = scene.add.blitter(0, 0, 'atlas');
  scene.add.container(0, 0, things).setScale(zoom);
  const bobs: Phaser.GameObjects.Bob[] = [];
  const sorted = sortSprites(level, workload);

  let time = 0;
  return () => {
    updateGround();
    const { frames, left, top, count } = sorted();
    for (let i = 0; i < count; i++) {
      bobs[i] ??= things.create(0, 0);
      bobs[i].setFrame(frames[i].name).setPosition(left[i] - view.left, top[i] - view.top);
    }
    for (let i = 0; i < bobs.length; i++) bobs[i].visible = i < count;
    scene.game.step((time += FRAME_MS), FRAME_MS);
  };
};
