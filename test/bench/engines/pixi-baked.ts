import { CanvasSource, Container, Mesh, MeshGeometry, Particle, ParticleContainer } from 'pixi.js';
import { Rectangle, RenderTexture, Texture, WebGLRenderer } from 'pixi.js';
import type { Engine } from '../page/measure.js';
import type { Edges } from '../page/workload.js';
import { loadLevel } from '../painters/level.js';
import { bakeGround, pageSizeOf } from '../painters/pages.js';
import { sortSprites } from '../painters/sorting.js';
import { flySparks } from '../painters/sparks.js';
import type { SpriteList } from '../painters/sprite-list.js';

/** PixiJS's quickest way to many sprites: one texture, one draw call and a trivial shader. */
class Particles extends ParticleContainer {
  private readonly pool: Particle[] = [];

  /** Only the positions, and what `varies` from one sprite to the next, are sent in every frame. */
  constructor(
    private readonly textures: Texture[],
    varies: { vertex?: boolean; uvs?: boolean; color?: boolean },
  ) {
    super({ dynamicProperties: { position: true, ...varies } });
  }

  show({ kinds, left, top, colors, count }: SpriteList, area: Edges, zoom: number): void {
    const { pool, particleChildren, textures } = this;
    this.scale.set(zoom);
    if (count !== particleChildren.length) this.resize(count);
    for (let i = 0; i < count; i++) {
      const particle = pool[i];
      particle.texture = textures[kinds[i]];
      particle.x = left[i] - area.left;
      particle.y = top[i] - area.top;
      particle.color = colors[i];
    }
  }

  private resize(count: number): void {
    const { pool, particleChildren } = this;
    // What does not vary is sent again only when there are more particles than ever before.
    if (count > pool.length) this.update();
    while (pool.length < count) pool.push(new Particle(this.textures[0]));
    while (particleChildren.length < count) particleChildren.push(pool[particleChildren.length]);
    particleChildren.length = count;
  }
}

/** PixiJS with its ground baked into opaque pages, under a `ParticleContainer`. */
export const engine: Engine = async (setting) => {
  const { canvas, workload } = setting;
  const level = await loadLevel(setting);
  const { width, height, leastZoom, view } = workload;
  const pageSize = pageSizeOf(setting);
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width, height, antialias: false, background: '#000' });
  const source = new CanvasSource({ resource: level.atlas, scaleMode: 'nearest' });
  const textures = level.frames.map(
    ({ x, y, width: w, height: h }) => new Texture({ source, frame: new Rectangle(x, y, w, h) }),
  );
  const [stage, easel] = [new Container(), new Container()];
  const tiles = easel.addChild(new Particles(textures, { vertex: true, uvs: true }));
  // A sprite, or a mesh that is batched, has a shader that chooses among many textures.
  const geometry = new MeshGeometry({});
  geometry.batchMode = 'no-batch';

  const updateGround = bakeGround(level, setting, () => {
    const texture = RenderTexture.create({
      width: pageSize,
      height: pageSize,
      scaleMode: 'nearest',
    });
    const mesh = stage.addChild(new Mesh({ geometry, texture, blendMode: 'none' }));
    return {
      paint(sprites, area, clear) {
        tiles.show(sprites, area, leastZoom);
        renderer.render({ container: easel, target: texture, clear, clearColor: [0, 0, 0, 1] });
      },
      place(x, y, scale, visible) {
        mesh.scale.set(pageSize * scale);
        mesh.position.set(x, y);
        mesh.visible = visible;
      },
    };
  });
  const { sets, extra } = workload.scene;
  // Actors are all of one size, so only what stands among them makes the corners vary.
  const vertex = level.standing.length > 0;
  const color = sets === 'opacity' || sets === 'tint';
  const things = stage.addChild(new Particles(textures, { vertex, uvs: true, color }));
  const sorted = sortSprites(level, workload);
  const flown = extra === 'sparks' && flySparks();
  const sparks = flown && stage.addChild(new Particles(textures, { color: true }));

  return () => {
    updateGround();
    things.show(sorted(), view, workload.zoom);
    if (sparks) sparks.show(flown(), view, workload.zoom);
    renderer.render({ container: stage, clear: false });
  };
};
