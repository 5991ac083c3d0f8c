import { CanvasSource, Container, Mesh, MeshGeometry, Particle, ParticleContainer } from 'pixi.js';
import { Rectangle, RenderTexture, Texture, WebGLRenderer } from 'pixi.js';
import type { Engine } from '../page/measure.js';
import type { Edges } from '../page/workload.js';
import { loadLevel } from '../painters/level.js';
import { bakeGround, PAGE } from '../painters/pages.js';
import { sortSprites } from '../painters/sorting.js';
import type { SpriteList } from '../painters/sprite-list.js';

/** PixiJS's quickest way to many sprites: one texture, one draw call and a trivial shader. */
class Particles extends ParticleContainer {
  private readonly pool: Particle[] = [];

  constructor(
    private readonly textures: Map<string, Texture>,
    zoom: number,
  ) {
    super({ dynamicProperties: { position: true, vertex: true, uvs: true }, scale: zoom });
  }

  show({ frames, left, top, count }: SpriteList, area: Edges): void {
    const { pool, particleChildren } = this;
    if (count > particleChildren.length) this.update();
    particleChildren.length = count;
    for (let i = 0; i < count; i++) {
      const texture = this.textures.get(frames[i].name)!;
      const particle = (particleChildren[i] = pool[i] ??= new Particle(texture));
      particle.texture = texture;
      particle.x = left[i] - area.left;
      particle.y = top[i] - area.top;
    }
  }
}

/** PixiJS with its ground baked into opaque pages, under a `ParticleContainer`. */
export const engine: Engine = async (setting) => {
  const { canvas, workload } = setting;
  const level = await loadLevel(setting);
  const { width, height } = workload;
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width, height, antialias: false, background: '#000' });
  const source = new CanvasSource({ resource: level.atlas, scaleMode: 'nearest' });
  const textures = new Map<string, Texture>();
  for (const { name, x, y, width: w, height: h } of level.frames) {
    textures.set(name, new Texture({ source, frame: new Rectangle(x, y, w, h) }));
  }
  const [stage, easel] = [new Container(), new Container()];
  const tiles = easel.addChild(new Particles(textures, workload.zoom));
  // A sprite, or a mesh that is batched, has a shader that chooses among many textures.
  const geometry = new MeshGeometry({});
  geometry.batchMode = 'no-batch';

  const updateGround = bakeGround(level, workload, () => {
    const texture = RenderTexture.create({ width: PAGE, height: PAGE, scaleMode: 'nearest' });
    const mesh = stage.addChild(new Mesh({ geometry, texture, blendMode: 'none', scale: PAGE }));
    return {
      paint(sprites, area, clear) {
        tiles.show(sprites, area);
        renderer.render({ container: easel, target: texture, clear, clearColor: [0, 0, 0, 1] });
      },
      place(x, y, visible) {
        mesh.position.set(x, y);
        mesh.visible = visible;
      },
    };
  });
  const things = stage.addChild(new Particles(textures, workload.zoom));
  const sorted = sortSprites(level, workload);

  return () => {
    updateGround();
    things.show(sorted(), workload.view);
    renderer.render({ container: stage, clear: false });
  };
};
