import { IsoView, loadScene } from 'dimetric';
import { EntityBatch, pick, Scene, type Entity, type TileLayer } from 'dimetric/core';
import type { Extra } from '../extras/extra.js';
import { ACTORS, FRAMES, GROUND } from '../page/atlas.js';
import type { Engine } from '../page/measure.js';
import type { Workload } from '../page/workload.js';
import { noise } from '../random.js';

const EXTRAS = import.meta.glob<{ extra: Extra }>('../extras/*.ts');

const WALKS = ACTORS.map((_, i) => `walk${i}`);

function addArt({ art }: Scene, atlas: HTMLCanvasElement): void {
  art.setImage('atlas', atlas);
  for (const { name, x, y, width, height, anchorX, anchorY } of FRAMES) {
    art.setFrame(name, { image: 'atlas', rect: [x, y, width, height], anchor: [anchorX, anchorY] });
  }
  for (const [first, name] of WALKS.entries()) {
    const frames = ACTORS.map((_, step) => ACTORS[(first + step) % ACTORS.length].name);
    art.setAnimation(name, { frames });
  }
}

function buildScene(workload: Workload): Scene {
  const { size, hills } = workload.scene;
  const scene = new Scene();
  // Ids count from 1, so a kind of ground is the tile `kind + 1`.
  for (const { name } of GROUND) scene.tiles.add({ image: name });
  const tileAt = (x: number, y: number): number => workload.groundKind(x, y) + 1;

  const cells = { minX: 0, minY: 0, maxX: size - 1, maxY: size - 1 };
  if (hills) {
    const [height, tile] = [new Uint8Array(size * size), new Uint8Array(size * size)];
    for (let i = 0; i < size * size; i++) {
      height[i] = workload.heightAt(i % size, Math.floor(i / size));
      tile[i] = tileAt(i % size, Math.floor(i / size));
    }
    scene.terrain.setCells(cells, { height, tile });
  } else scene.addTileLayer({ name: 'ground', band: 'ground' }).fill(cells, tileAt);
  return scene;
}

function addThings(scene: Scene, workload: Workload): Entity[] {
  const { x, y, z } = workload;
  const stills = FRAMES.map(({ name }) => ({ image: name }));
  const walks = WALKS.map((image) => ({ image }));
  const options = Array.from(x, (_, i) =>
    workload.scene.animated ? walks[i % walks.length] : stills[workload.frameOf(i).index],
  );
  return scene.addMany(options, x, y, z);
}

/** Gives a step that moves the actors one by one, and sets what else the scene changes. */
function moverOf(things: Entity[], { x, y, z, firstActor, looks, scene }: Workload): () => void {
  const { sets } = scene;
  const { opacities, tints, flashes, kinds } = looks;
  const names = FRAMES.map(({ name }) => name);
  return () => {
    for (let i = firstActor; i < things.length; i++) {
      const thing = things[i];
      thing.moveTo(x[i], y[i], z[i]);
      if (sets === undefined) continue;
      if (sets === 'opacity') thing.opacity = opacities[i];
      else if (sets === 'tint') thing.tint = tints[i];
      else if (sets === 'flash') thing.flash = flashes[i] ? '#ffffff' : null;
      else thing.image = names[kinds[i]];
    }
  };
}

export const engine: Engine = async ({ canvas, atlas, workload }) => {
  const { x, y, firstActor, center, edits, leastZoom, width, height } = workload;
  const { map, mode, extra, bulk, zooms, picksPerFrame = 0 } = workload.scene;
  const scene = map ? await loadScene(`tiled/${map}`) : buildScene(workload);
  scene.background = '#000000';
  addArt(scene, atlas);
  const things = addThings(scene, workload);
  const ground = scene.getTileLayer('ground') as TileLayer;
  const driven = { manual: true, controls: false, clamp: false, pixelRatio: 1 };
  const framed = { center: scene.projection.toGrid(center), zoom: leastZoom, minZoom: leastZoom };
  const view = new IsoView(canvas, { scene, mode, ...framed, ...driven });
  const stage = { scene, view, things, workload };
  const stepExtra = extra && (await EXTRAS[`../extras/${extra}.ts`]()).extra(stage);
  const [actorX, actorY] = [x, y].map((values) => values.subarray(firstActor));
  const batch = bulk && new EntityBatch(things.slice(firstActor));
  const moveActors = moverOf(things, workload);
  await view.world.ready();
  const point = { x: 0, y: 0 };

  return () => {
    for (let i = 0; i < edits.length; i += 3) {
      ground.setTile(edits[i], edits[i + 1], edits[i + 2] + 1);
    }
    if (batch) batch.move(actorX, actorY);
    else moveActors();
    for (let i = 0; i < picksPerFrame; i++) {
      point.x = center.x + (noise(i, -5) - 0.5) * width;
      point.y = center.y + (noise(i, -6) - 0.5) * height;
      if (!pick(scene, point)) throw new Error('a pick missed the ground');
    }
    if (stepExtra) stepExtra();
    if (zooms) view.camera.setZoom(workload.zoom);
    view.camera.setCenter(center.x, center.y);
    view.step(1 / 60);
    view.render();
  };
};
