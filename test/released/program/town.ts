// Builds a scene with every setting of the scene model.
import { Scene } from 'dimetric/core';
import type * as D from 'dimetric/core';

export function square(side: number, rgba: number[]): D.Pixels {
  const data = Uint8Array.from({ length: 4 * side * side }, (_, at) => rgba[at % 4]);
  return { width: side, height: side, data };
}

function addArt(art: D.Art): void {
  const image: D.ImageOptions = {
    src: 'art/red.png',
    scale: 2,
    transparentColor: '#ff00ff',
  };
  const canvas: D.CanvasLike = {
    width: 4,
    height: 4,
    getContext: () => ({ getImageData: () => square(4, [0, 0, 255, 255]) }),
  };
  const frame: D.FrameOptions = {
    image: 'sheet',
    rect: [0, 0, 8, 4],
    rotated: true,
    size: [10, 10],
    offset: [1, 1],
    anchor: [5, 6],
  };
  const blink: D.AnimationOptions = {
    frames: ['a', 'b'],
    duration: [0.1, 0.4],
    loop: false,
  };
  art.addAtlas('atlas.json');
  art.defineImage('sheet', image);
  art.setImage(
    'dot',
    { width: 4, height: 2, data: new Uint8Array(32).fill(255) },
    { scale: 0.125 },
  );
  art.setImage('painted', canvas);
  art.setFrame('a', frame);
  art.setFrame('b', { image: 'sheet' });
  art.setAnimation('blink', blink);
}

function addCells(scene: Scene): void {
  const stairs: Partial<D.TileSettings> = {
    image: 'blink',
    offset: [1, 2],
    drawSize: [32, 40],
    size: [1, 2, 3],
    boxOffset: [0, 0.5],
    ramp: '+x',
    solid: true,
    walkable: true,
    cost: 2,
    data: { kind: 'stairs' },
  };
  const tiles: D.Tiles = scene.tiles;
  const plain: D.TileRef = tiles.add({ image: 'dot' });
  const tall = tiles.add(stairs);
  tiles.set(plain, { cost: 1.5 } satisfies D.TileOptions);

  const terrain: D.Terrain = scene.terrain;
  const range: D.CellRange = { minX: 0, minY: 0, maxX: 7, maxY: 7 };
  const ramp: D.RampDirection = '+y';
  const patch: D.TerrainPatch = {
    height: 1,
    color: '#4060ff',
    tile: plain,
    cliff: 'painted',
    ramp,
    rise: 2,
    blocked: true,
    cost: 3,
    data: { lake: true },
  };
  terrain.fill(range, { height: 0, color: '#406040' });
  terrain.set(7, 0, patch);
  terrain.remove(0, 7);

  const band: D.Band = 'actor';
  const settings: Partial<D.LayerSettings> = {
    name: 'roofs',
    band,
    visible: false,
    opacity: 0.5,
    tint: '#ff8080',
    offset: [0, -16],
    parallax: [1, 1],
    elevation: 2,
    tileHeight: 1,
    solid: true,
    walkable: true,
    image: null,
    repeatX: false,
    repeatY: false,
    data: [1],
  };
  const flips: D.TileFlips = { flipX: true, flipY: true, flipDiagonal: true };
  const roofs: D.TileLayer = scene.addTileLayer(settings);
  roofs.setTile(9, 9, tall, flips);
  roofs.fill({ minX: 10, minY: 9, maxX: 11, maxY: 9 }, (x) => (x === 10 ? plain : null));
  const sky: D.LayerOptions = { band: 'cover', parallax: [0.5, 1], repeatX: true, repeatY: true };
  scene.addImageLayer({ ...sky, image: 'dot' }).set({ name: 'sky', visible: false });
  scene.moveLayer(scene.addObjectLayer({ name: 'things' }), 0);
  scene.removeLayer(scene.addTileLayer());
}

function addEntities(scene: Scene): void {
  const size: D.Size = [1, 1, 2];
  const position: D.Position = [2.5, 2.5];
  const part: D.EntityPart = { offset: [0, 0, 0], size: [1, 2, 3] };
  const settings: Partial<D.EntitySettings> = {
    size: [0.5, 0.5],
    color: '#123456',
    image: 'blink',
    anchor: [5, 6],
    scale: [2, 1],
    rotation: 90,
    flipX: true,
    flipY: true,
    tint: '#80ff80',
    opacity: 0.5,
    visible: false,
    layer: 1,
    zBias: -2,
    solid: false,
    walkable: false,
    ramp: null,
    parts: null,
    pickable: false,
    outline: 'white',
    onTop: true,
    silhouette: '#ffffff80',
    data: { name: 'Zoë' },
  };
  const sign: D.EntityOptions = {
    id: 'sign',
    position: [1, 5, 0],
    image: 'dot',
    anchor: 'footprint',
    ramp: '-y',
    objectLayer: scene.getLayer('things'),
    pinned: true,
  };
  scene.add({ id: 'crate', position, size, color: '#ff0000', solid: true, data: 7 });
  scene.add({ id: 'hall', position: [5.5, 2, 0], parts: [part], solid: true, walkable: true });
  scene
    .add({ id: 'ghost', ...settings })
    .set({ position: [6, 6, 0], parent: 'hall' } satisfies D.EntityPatch);
  scene.add(sign);
  scene.add({ id: 'packed', position: [3.5, 6.5, 0], size: [1, 1], image: 'green.png' });
  scene.add({ id: 'second page', position: [6.5, 4.5, 0], size: [1, 1], image: 'red.png' });
  scene.remove(scene.add());
}

/** Its files are named from test/released/saved. */
export function buildTown(): Scene {
  const projection: D.ProjectionOptions = {
    tileWidth: 32,
    tileHeight: 16,
    unitZ: 8,
    stagger: null,
  };
  const options: D.SceneOptions = {
    projection,
    background: '#000000',
    shade: true,
    data: { title: 'Town' },
  };
  const scene = new Scene(options);
  addArt(scene.art);
  addCells(scene);
  addEntities(scene);
  const within: D.Footprint = { x0: 0, y0: 0, x1: 4, y1: 4 };
  scene.background = '#102030';
  scene.shade = false;
  scene.time = 1.5;
  scene.parallaxOrigin.x = 4;
  scene.cutaway = { z: 6, within } satisfies D.Cutaway;
  scene.fade = { entity: scene.get('ghost')!, opacity: 0.5 } satisfies D.Fade;
  return scene;
}

/** Plain boxes on level ground, which need no file. */
export function buildYard(): Scene {
  const scene = new Scene({ background: '#000000', shade: false });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 5, maxY: 5 }, { height: 0, color: '#406040' });
  scene.add({ id: 'wall', position: [2, 1.5, 0], size: [4, 1, 4], color: '#ff0000', solid: true });
  scene.add({ id: 'hero', position: [0.5, 2.5, 0], size: [0.5, 0.5, 2], color: '#0000ff' });
  return scene;
}

/** What a hit says, as JSON. */
export function plain(hit: D.Hit | null): unknown {
  if (!hit) return null;
  const { kind, entity, layer, cell, paintedCell, tile, point, withinCell, data } = hit;
  const face: D.Face = hit.face;
  return {
    kind,
    entity: entity?.id,
    layer: layer?.name,
    cell,
    paintedCell,
    tile,
    face,
    point,
    withinCell,
    data,
  };
}
