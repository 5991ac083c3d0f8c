import { CanvasSource, Container, Rectangle, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import { FRAMES, GROUND } from '../page/atlas.js';
import type { Engine } from '../page/measure.js';
import type { Workload } from '../page/workload.js';
import { CHUNK, cullSprites, showsChunk } from './culling.js';

/** A square of ground, `CHUNK` cells a side. */
export interface Chunk {
  node: Container;
  /** `cell` counts along the chunk's rows. */
  setTile(cell: number, kind: number): void;
  /** Called before a frame in which the chunk shows. */
  refresh?(): void;
}

export type ChunkMaker = (x: number, y: number, tiles: Texture[], workload: Workload) => Chunk;

/** PixiJS with culled chunks of ground, made by `makeChunk`, under sorted and culled sprites. */
export function pixiEngine(makeChunk: ChunkMaker): Engine {
  return async ({ canvas, atlas, workload }) => {
    const { width, height, zoom, center, edits } = workload;
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, width, height, antialias: false, background: '#000' });
    const source = new CanvasSource({ resource: atlas, scaleMode: 'nearest' });
    const textures = new Map(
      FRAMES.map((frame) => {
        const { x, y, width: w, height: h } = frame;
        const defaultAnchor = { x: frame.anchorX / w, y: frame.anchorY / h };
        return [frame, new Texture({ source, frame: new Rectangle(x, y, w, h), defaultAnchor })];
      }),
    );

    // Render groups move on the GPU, and keep their batches while their children are unchanged.
    // The world is not one, since a tilemap inside a group takes the group's transform twice.
    const stage = new Container();
    const world = stage.addChild(new Container({ scale: zoom }));
    const tiles = GROUND.map((frame) => textures.get(frame)!);
    const across = workload.scene.size / CHUNK;
    const cornerX = (i: number): number => (i % across) * CHUNK;
    const cornerY = (i: number): number => Math.floor(i / across) * CHUNK;
    const chunks = Array.from({ length: across ** 2 }, (_, i) =>
      makeChunk(cornerX(i), cornerY(i), tiles, workload),
    );
    for (const { node } of chunks) world.addChild(node);

    const things = world.addChild(new Container({ isRenderGroup: true, sortableChildren: true }));
    const sprites = Array.from(workload.x, (_, i) => new Sprite(textures.get(workload.frameOf(i))));
    const updateSprites = cullSprites(workload, {
      attach: (i) => things.addChild(sprites[i]),
      detach: (i) => things.removeChild(sprites[i]),
      place(i, x, y) {
        sprites[i].position.set(x, y);
        sprites[i].zIndex = y;
      },
    });

    return () => {
      for (let i = 0; i < edits.length; i += 3) {
        const [x, y] = [edits[i], edits[i + 1]];
        const chunk = chunks[Math.floor(y / CHUNK) * across + Math.floor(x / CHUNK)];
        chunk.setTile((y % CHUNK) * CHUNK + (x % CHUNK), edits[i + 2]);
      }
      for (let i = 0; i < chunks.length; i++) {
        const shown = showsChunk(workload, cornerX(i), cornerY(i));
        chunks[i].node.visible = shown;
        if (shown) chunks[i].refresh?.();
      }
      updateSprites();
      world.position.set(width / 2 - center.x * zoom, height / 2 - center.y * zoom);
      renderer.render(stage);
    };
  };
}
