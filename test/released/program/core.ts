// `dimetric/core`, but for motion. Each function gives what it saw, as JSON.
import * as D from 'dimetric/core';
import { buildTown, buildYard, plain } from './town.js';

export function project(): unknown {
  const stagger: D.Stagger = { axis: 'y', index: 'odd' };
  const p = new D.Projection({ tileWidth: 64, tileHeight: 32, unitZ: 16, stagger });
  const [flat, deep]: [() => D.Point2, () => D.Point3] = [
    () => ({ x: 0, y: 0 }),
    () => ({ x: 0, y: 0, z: 0 }),
  ];
  const rect: D.Rect = { x: 0, y: 0, width: 64, height: 32 };
  const at = { x: 3, y: 2, z: 1 };
  const walked: number[][] = [];
  p.walkBackToFront({ minX: 0, minY: 0, maxX: 1, maxY: 1 }, (x, y) => walked.push([x, y]));
  const { coordinate, height, cells, imageSide, imagePixels, nesting } = D.LIMITS;
  return {
    settings: [p.tileWidth, p.tileHeight, p.unitZ, p.stagger],
    screen: [p.toScreen(at, flat()), p.toGrid(at, 1, deep()), p.toCell(at, 1, flat())],
    cells: [
      p.gridToCell(at, flat()),
      p.cellToGrid(at, flat()),
      p.cellToPosition(at),
      p.withinCell(at, flat()),
    ],
    world: [p.levelHeight(0.5), p.toWorld(at, deep(), 0.5), p.fromWorld(at, deep(), 0.5)],
    ranges: [p.neighbors(at, 4), p.cellRange(rect, { min: 0, max: 2 }), walked],
    limits: [coordinate, height, cells, imageSide, imagePixels, nesting].map((limit) => limit > 0),
  };
}

export function readModel(): unknown {
  const scene = buildTown();
  const [crate, ghost]: D.Entity[] = [scene.get('crate')!, scene.get('ghost')!];
  const ids = (entities: readonly D.Entity[]) => entities.map(({ id }) => id);
  const roofs = scene.getTileLayer('roofs')!;
  const { layer, ...placed }: D.PlacedTile = roofs.getTile(9, 9)!;
  const contents: D.CellContents = scene.at(2, 2);
  const cell: D.TerrainCell = scene.terrain.get(7, 0);
  const box: D.Box = crate.getBox({ x0: 0, y0: 0, z0: 0, x1: 0, y1: 0, z1: 0 });
  const family = [
    ghost.parent?.id,
    ids(scene.get('hall')!.children),
    ghost.shown,
    scene.get('sign')!.objectLayer?.name,
  ];
  crate.moveTo(1, 1, 1);
  crate.x += 1;
  crate.y += 2;
  crate.z += 3;
  ghost.position = [4, 4];
  ghost.parent = null;
  ghost.opacity = 0.25;
  roofs.opacity = 0.75;
  return {
    scene: [
      scene.background,
      scene.shade,
      scene.time,
      scene.cutaway,
      scene.fade?.opacity,
      scene.data,
      scene.warnings,
    ],
    entities: [
      ids(scene.entities),
      ids(scene.entitiesIn(box)),
      family,
      box,
      crate.position,
      ghost.position,
      ghost.opacity,
    ],
    layers: scene.layers.map((each: D.Layer) => [each.type, each.name, each.band, each.opacity]),
    tiles: [scene.tiles.count, scene.tiles.get(placed.id), placed, layer === roofs, roofs.bounds()],
    terrain: [cell, scene.terrain.heightAt(0, 7), scene.terrain.bounds()],
    contents: [contents.terrain.height, contents.tiles.length, ids(contents.entities)],
    art: scene.art.has('blink'),
    bounds: buildYard().bounds(),
  };
}

export function saveTown(): D.SceneJson {
  return D.serializeScene(buildTown(), { embedImages: true } satisfies D.SerializeOptions);
}

export async function readFiles(files: D.Files): Promise<unknown> {
  const scene = D.parseScene(saveTown(), { file: 'town.json' } satisfies D.ParseOptions);
  await D.loadArt(scene, files);
  const layerRules: D.TiledLayerRules = {
    band: 'actor',
    elevation: 2,
    blocks: false,
    collision: false,
    boxHeight: 1,
    solid: true,
    walkable: true,
  };
  const tileRules: D.TiledTileRules = {
    elevation: null,
    boxWidth: 1,
    boxLength: 1,
    boxHeight: 2,
    boxOffsetX: 0,
    boxOffsetY: 0,
    ramp: null,
    solid: true,
    walkable: false,
    cost: 2,
  };
  const region: D.TiledRegion = {
    minX: 1,
    minY: 1,
    maxX: 1,
    maxY: 1,
    elevation: 2,
    layer: 'Ground',
  };
  const tiled: D.TiledOptions = {
    unitZ: 16,
    blocks: false,
    actorLayers: ['Walls'],
    collisionLayers: ['Zones'],
    layers: { Walls: layerRules },
    tiles: { Stone: tileRules },
    regions: [region],
  };
  const map = await D.readScene('map.tmj', files, { tiled } satisfies D.ReadOptions);
  const {
    id,
    name,
    class: kind,
    properties,
    groups,
    tileset,
    shapes,
  } = map.getLayer('Zones')!.data as D.TiledData;
  const shape: D.TiledShape = shapes![0];
  const cause = new Error('the cause');
  const error = new D.InputError('bad', { file: 'a.json', place: 'line 1' }, { cause });
  return {
    packed: scene.art.has('green.png'),
    layers: map.layers.map((layer) => [layer.name, layer.band, layer.elevation]),
    data: [id, name, kind, properties, groups, tileset],
    shape: [
      shape.id,
      shape.name,
      shape.class,
      shape.properties,
      shape.shape,
      shape.visible,
      shape.text,
      shape.x,
      shape.y,
      shape.width,
      shape.height,
      shape.rotation,
      shape.position,
      shape.points,
    ],
    error: [error.name, error.file, error.place, error.reason, error.cause === cause],
  };
}

export function sortBoxes(): unknown {
  const art = { left: -64, top: -64, right: 128, bottom: 96 };
  const boxes: D.SortBox[] = [
    { x0: 0, x1: 4, y0: 1, y1: 2, z0: 0, z1: 4, layer: 0, zBias: 0, art, slopeX: 0, slopeY: 0 },
    { x0: 0, x1: 1, y0: 2, y1: 3, z0: 0, z1: 2 },
  ];
  const draws: D.ClippedDraw[] = D.topologicalOrder(boxes, {
    tileWidth: 64,
    tileHeight: 32,
    unitZ: 16,
  });
  return [
    D.tupleOrder(boxes),
    D.frontmostOrder(boxes),
    draws.map(({ index, clipLeft, clipRight }) => [index, clipLeft < clipRight]),
  ];
}

export function drawAndCompare(): unknown {
  const scene = buildYard();
  const modes: readonly D.DrawMode[] = ['zbuffer', 'tuple', 'frontmost', 'topological'];
  let progressed = false;
  const framing: D.ReferenceOptions = {
    view: { x: -96, y: -48, width: 128, height: 128 },
    zoom: 1,
    background: null,
    parallax: true,
    onProgress: (done, total) => (progressed = done <= total),
  };
  const picture: D.ReferencePicture = D.renderReference(scene, framing);
  const options: D.CompareModesOptions = {
    ...framing,
    mode: 'reference',
    against: 'tuple',
    pictures: { mode: picture },
  };
  const comparison: D.Comparison = D.compareModes(scene, options);
  const { pairs, pairMap, pictures, mode, against, view, zoom, width, height, differentPixels } =
    comparison;
  const { front, back, pixels, bounds, cause }: D.ComparedPair = pairs[0];
  const causes: D.Cause[] = [
    'cycle',
    'multi-tile footprint',
    'intersecting boxes',
    'art overhangs its box',
    'translucent order',
    'stacked boxes',
  ];
  const thing: D.ThingId = { layer: 'roofs', cell: [1, 2] };
  return {
    modes: modes.map((each) => D.DRAW_MODES.includes(each)),
    picture: [
      picture.width,
      picture.height,
      picture.view,
      picture.zoom,
      picture.data.length,
      progressed,
    ],
    comparison: [
      mode,
      against,
      view,
      zoom,
      width,
      height,
      differentPixels,
      pairMap.length,
      pictures.against.width,
    ],
    pair: [front, back, pixels, bounds, cause],
    words: [causes.map((each) => typeof D.CAUSES[each]), D.describeThing(thing).includes('roofs')],
  };
}

export function pickThings(): unknown {
  const scene = buildYard();
  const at = { x: -60, y: 30 };
  const options: D.PickOptions = {
    mode: 'zbuffer',
    alphaThreshold: 0.5,
    only: 'entities',
    ignore: scene.get('hero')!,
    filter: (hit) => hit.kind === 'entity',
  };
  const inside: D.PickRectOptions = { enclosed: true, only: 'entities' };
  return [
    plain(D.pick(scene, at)),
    plain(D.pick(scene, { x: 10, y: 0 }, options)),
    D.pickAll(scene, at, { only: 'floors' }).map(plain),
    D.pickRect(scene, { x: -90, y: 0, width: 60, height: 70 }, inside).map(
      ({ entity }) => entity?.id,
    ),
  ];
}
