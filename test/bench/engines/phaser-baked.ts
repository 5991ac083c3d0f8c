import Phaser from 'phaser';
import { TILE_HEIGHT, TILE_WIDTH } from '../page/atlas.js';
import { AMBIENT, LAMP_COLOR, LAMP_LEVEL, Lamps } from '../page/lamps.js';
import type { Engine, Setting } from '../page/measure.js';
import { screenX, screenY } from '../page/workload.js';
import { loadLevel } from '../painters/level.js';
import { bakeGround, pageSizeOf } from '../painters/pages.js';
import { sortSprites } from '../painters/sorting.js';

const FRAME_MS = 1000 / 60;
/** Phaser's default. Its shader loops over them at every pixel, and the nearest to the middle count. */
const MAX_LIGHTS = 10;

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
        maxLights: MAX_LIGHTS,
      },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
}

/** Gives the scene the workload's lights, and returns a step that moves them. */
function addLamps({ lights }: Phaser.Scene, { workload: { scene, view } }: Setting): () => void {
  const lamps = new Lamps(scene);
  const { x, y } = lamps;
  const radius = (scene.lamps!.radius * TILE_WIDTH) / Math.SQRT2;
  const height = (LAMP_LEVEL * TILE_HEIGHT) / 2;
  lights.enable().setAmbientColor(AMBIENT);
  const added = Array.from(x, () => lights.addLight(0, 0, radius, LAMP_COLOR, 1, height));
  return () => {
    lamps.step();
    for (let i = 0; i < x.length; i++) {
      added[i].setPosition(screenX(x[i], y[i]) - view.left, screenY(x[i], y[i]) - view.top);
    }
  };
}

/** Phaser with its ground baked into opaque pages, under one batch of pooled images. */
export const engine: Engine = async (setting) => {
  const { workload } = setting;
  const { view, leastZoom: zoom } = workload;
  const pageSize = pageSizeOf(setting);
  const level = await loadLevel(setting);
  const scene = await startScene(setting);
  scene.game.loop.stop();
  const atlas = scene.textures.addCanvas('atlas', level.atlas)!;
  const frames = level.frames.map(({ name, x, y, width, height }) =>
    atlas.add(name, 0, x, y, width, height)!,
  );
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

  const stepLamps = workload.scene.lamps && addLamps(scene, setting);

  let pages = 0;
  const updateGround = bakeGround(level, setting, () => {
    const texture = scene.textures.addDynamicTexture(`page${pages++}`, pageSize, pageSize)!;
    const image = scene.add.image(0, 0, texture).setOrigin(0).setBlendMode(opaque);
    image.setLighting(Boolean(stepLamps));
    return {
      paint({ kinds, left, top, count }, area, afresh) {
        if (afresh) texture.clear();
        for (let i = 0; i < count; i++) {
          const [x, y] = [(left[i] - area.left) * zoom, (top[i] - area.top) * zoom];
          texture.stamp('atlas', frames[kinds[i]].name, x, y, stamping);
        }
        texture.render();
      },
      place: (x, y, scale, visible) =>
        void image.setPosition(x, y).setScale(scale).setVisible(visible),
    };
  });
  const things = scene.add.blitter(0, 0, 'atlas').setLighting(Boolean(stepLamps));
  const lens = scene.add.container(0, 0, things);
  const bobs: Phaser.GameObjects.Bob[] = [];
  const sorted = sortSprites(level, workload);

  let time = 0;
  return () => {
    updateGround();
    stepLamps?.();
    lens.setScale(workload.zoom);
    const { kinds, left, top, count } = sorted();
    for (let i = 0; i < count; i++) {
      bobs[i] ??= things.create(0, 0);
      bobs[i].setFrame(frames[kinds[i]]).setPosition(left[i] - view.left, top[i] - view.top);
    }
    for (let i = 0; i < bobs.length; i++) bobs[i].visible = i < count;
    scene.game.step((time += FRAME_MS), FRAME_MS);
  };
};
