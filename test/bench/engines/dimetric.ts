import { IsoView, loadScene } from 'dimetric';
import { EntityBatch, pick, Scene, type TileLayer } from 'dimetric/core';
import type { Extra } from '../extras/extra.js';
import { FRAMES, GROUND } from '../page/atlas.js';
import type { Engine } from '../page/measure.js';
import type { Workload } from '../page/workload.js';
import { noise } from '../random.js';

const EXTRAS = import.meta.glob<{ extra: Extra }>('../extras/*.ts');

function addArt({ art }: Scene, atlas: HTMLCanvasElement): void {
  art.setImage('atlas', atlas);
  for (const { name, x, y, width, height, anchorX, anchorY } of FRAMES) {
    art.setFrame(name, { image: 'atlas', rect: [x, y, width, height], anchor: [anchorX, anchorY] });
  }
}

function buildScene(workload: Workload): Scene {
  const { size, hills } = workload.scene;
  const scene = new Scene();
  // Ids count from 1, so a kind of ground is the tile `kind + 1`.
  for (const { name } of GROUND) scene.tiles.add({ image: name });
  const tileAt = (x: number, y: number): number => workload.groundKind(x, y) + 1;

  if (hills) {
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        scene.terrain.set(x, y, { height: workload.heightAt(x, y), tile: tileAt(x, y) });
      }
    }
  } else {
    const cells = { minX: 0, minY: 0, maxX: size - 1, maxY: size - 1 };
    scene.addTileLayer({ name: 'ground', band: 'ground' }).fill(cells, tileAt);
  }
  return scene;
}

export const engine: Engine = async ({ canvas, atlas, workload }) => {
  const { x, y, z, firstActor, center, edits, zoom, width, height } = workload;
  const { map, mode, extra, bulk, picksPerFrame = 0 } = workload.scene;
  const scene = map ? await loadScene(`tiled/${map}`) : buildScene(workload);
  scene.background = '#000000';
  addArt(scene, atlas);
  const things = Array.from(x, (_, i) =>
    scene.add({ image: workload.frameOf(i).name, position: [x[i], y[i], z[i]] }),
  );
  const ground = scene.getTileLayer('ground') as TileLayer;
  const driven = { manual: true, controls: false, clamp: false, pixelRatio: 1 };
  const view = new IsoView(canvas, { scene, mode, zoom, minZoom: zoom, ...driven });
  const stage = { scene, view, things, workload };
  const stepExtra = extra && (await EXTRAS[`../extras/${extra}.ts`]()).extra(stage);
  const [actorX, actorY] = [x, y].map((values) => values.subarray(firstActor));
  // The first release has no bulk path.
  const batch = bulk && EntityBatch && new EntityBatch(things.slice(firstActor));
  // The first release loads no code on demand.
  await view.world.ready?.();
  const point = { x: 0, y: 0 };

  return () => {
    for (let i = 0; i < edits.length; i += 3) {
      ground.setTile(edits[i], edits[i + 1], edits[i + 2] + 1);
    }
    if (batch) batch.move(actorX, actorY);
    else for (let i = firstActor; i < things.length; i++) things[i].moveTo(x[i], y[i], z[i]);
    for (let i = 0; i < picksPerFrame; i++) {
      point.x = center.x + (noise(i, -5) - 0.5) * width;
      point.y = center.y + (noise(i, -6) - 0.5) * height;
      if (!pick(scene, point)) throw new Error('a pick missed the ground');
    }
    if (stepExtra) stepExtra();
    view.camera.setCenter(center.x, center.y);
    view.step(1 / 60);
    view.render();
  };
};
