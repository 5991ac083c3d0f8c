// `dimetric`, in a browser. Each function gives what it saw, as JSON.
import * as D from 'dimetric';
import { Raycaster, Scene as ThreeScene, Vector2, Vector3, WebGLRenderer } from 'three';
import { buildYard, plain } from './town.js';

const HERO = { x: -60, y: 30 };

export function embedInThree(): unknown {
  const scene = buildYard();
  const cameraOptions: D.IsoCameraOptions = {
    width: 64,
    height: 64,
    pitch: Math.PI / 6,
    depthMargin: 10,
  };
  const worldOptions: D.IsoWorldOptions = {
    mode: 'tuple',
    filter: 'linear',
    detail: 'full',
    parallax: false,
  };
  const camera = new D.IsoCamera(scene.projection, cameraOptions);
  const world = new D.IsoWorld(scene, worldOptions);
  const renderer = new WebGLRenderer();
  renderer.setSize(64, 64);
  camera.snap = 1;
  camera.depthMargin += 1;
  camera.setSize(64, 64);
  camera.setZoom(2);
  camera.centerOn({ x: 1, y: 1, z: 0 });
  camera.setView({ x: 0, y: 0, width: 64, height: 64 }, 1);
  camera.setCenter(HERO.x, HERO.y);
  camera.updateProjectionMatrix();
  world.mode = 'zbuffer';
  world.show = 'color';
  renderer.render(new ThreeScene().add(world), camera);

  const raycaster = new Raycaster();
  const crossed: D.IsoIntersection[] = [];
  raycaster.setFromCamera(new Vector2(), camera);
  world.raycast(raycaster, crossed);
  const at = { x: 3, y: 2, z: 1 };
  const [flat, deep] = [() => ({ x: 0, y: 0 }), () => ({ x: 0, y: 0, z: 0 })];
  const copy = world.clone();
  const { ground, actor, cover, onTop } = D.RENDER_ORDER;
  const seen = {
    camera: [
      camera.width,
      camera.height,
      camera.center,
      camera.pitch,
      camera.projection.unitZ,
      camera.clone().getView({ ...flat(), width: 0, height: 0 }),
    ],
    spaces: [
      camera.viewportToScreen(at, flat()),
      camera.screenToViewport(at, flat()),
      camera.gridToViewport(at, flat()),
      camera.viewportToGrid(at, 1, deep()),
      camera.gridToWorld(at, new Vector3()).toArray(),
      camera.worldToGrid(at, deep()),
    ],
    world: [
      world.scene === scene,
      copy.mode,
      world.show,
      world.filter,
      world.detail,
      world.parallax,
      world.needsRender,
      world.nextFrameTime > 0,
      world.tilesVisited >= 0,
    ],
    picks: [
      crossed.some(({ hit }) => hit.entity?.id === 'hero'),
      plain(D.pickById(world, renderer, HERO, { only: 'entities' })),
    ],
    order: [ground, actor, cover, onTop],
  };
  copy.dispose();
  world.dispose();
  renderer.dispose();
  return seen;
}

function steerCamera(view: D.IsoView): unknown {
  const rig: D.CameraRig = view.rig;
  const at: D.GridPoint = { x: 1, y: 1, z: 0 };
  const atOnce: D.MoveOptions = { duration: 0 };
  const rect = { x: -200, y: -200, width: 400, height: 400 };
  Object.assign(rig, {
    minZoom: 0.25,
    maxZoom: 8,
    wholeZoom: false,
    clamp: rect,
  } satisfies D.CameraLimits);
  rig.fit({ rect, padding: 4, ...atOnce } satisfies D.FitOptions);
  rig.follow(at, { lag: 0.1 });
  const following = rig.following === at;
  rig.update(1);
  rig.follow(null);
  rig.zoomTo(2, { about: { x: 0, y: 0 }, ...atOnce });
  rig.centerOn(at, { zoom: 1, ...atOnce });
  rig.panBy(-60, -2, atOnce);
  rig.stop();
  const own = new D.CameraRig(view.camera.clone(), view.scene, { minZoom: 1 });
  return [
    rig.minZoom,
    rig.maxZoom,
    rig.wholeZoom,
    rig.clamp,
    following,
    rig.moving,
    view.camera.center,
    own.minZoom,
  ];
}

function mark(view: D.IsoView): unknown {
  const labels = new D.Labels(view);
  const label: D.Label = labels.add('Well', { x: 1, y: 1 }, {
    offset: [0, -4],
  } satisfies D.LabelOptions);
  label.anchor = { x: 2, y: 2 };
  const host: D.OverlayHost = view;
  const overlays = new D.Overlays(host);
  const cells: D.OverlayCell[] = [
    { x: 0, y: 3, z: 0, color: 'red' },
    { x: 1, y: 3 },
  ];
  const style: D.OverlayStyle = { color: 'white', width: 0.1, onTop: true };
  const drawn: D.Overlay[] = [
    overlays.cells(cells, style),
    overlays.border(cells, style),
    overlays.route(cells, style),
  ];
  const cursor = new D.CellCursor(view);
  const minimap = new D.Minimap(document.createElement('canvas'), view);
  cursor.enabled = true;
  cursor.describe = (cell, hit) => `${cell.x} ${hit?.kind}`;
  cursor.moveTo({ x: 1, y: 3 });
  overlays.grid(style).remove();
  overlays.update();
  view.render();
  const seen = [label.element.textContent, label.anchor, cursor.cell, minimap.canvas.tagName];
  drawn[0].set([]).remove();
  overlays.clear();
  label.remove();
  labels.clear();
  cursor.hide();
  minimap.dispose();
  return seen;
}

function listen(view: D.IsoView, heard: Set<string>): void {
  const pointer = (event: D.IsoPointerEvent) => {
    const {
      hit,
      viewport,
      screen,
      button,
      pointerType,
      shiftKey,
      ctrlKey,
      altKey,
      metaKey,
      originalEvent,
      atHeight,
      claim,
    } = event;
    claim();
    return [
      hit,
      viewport,
      screen,
      button,
      pointerType,
      shiftKey,
      ctrlKey,
      altKey,
      metaKey,
      originalEvent,
      atHeight(0),
    ];
  };
  const drag = ({ start, rect, claimed, cancelled }: D.IsoDragEvent) => [
    pointer(start),
    rect,
    claimed,
    cancelled,
  ];
  const hear = <Type extends keyof D.IsoViewEvents>(
    type: Type,
    read: (event: D.IsoViewEvents[Type]) => unknown,
  ) => view.on(type, (event) => void (read(event), heard.add(type)));
  hear('load', ({ scene }) => scene.entities);
  hear('progress', ({ loaded, total }: D.Progress) => loaded / total);
  hear('error', ({ error }) => error.message);
  hear('camerachange', ({ center, zoom }) => center.x * zoom);
  hear('frame', ({ delta }) => delta);
  hear('render', () => {});
  hear('tileclick', ({ hit }) => hit.cell);
  hear('entityclick', ({ hit }) => hit.entity.id);
  hear('cursormove', ({ cell }) => cell?.z);
  for (const type of ['hover', 'pointerdown', 'pointermove', 'click'] as const) hear(type, pointer);
  for (const type of ['dragstart', 'drag', 'dragend'] as const) hear(type, drag);
  view.on('render', () => heard.add('a listener that was removed'))();
}

export async function showView(saved: string): Promise<unknown> {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width:64px;height:64px';
  const files = D.fetchFiles({ cache: 'no-store' });
  const inputs: Partial<D.ControlSettings> = {
    drag: true,
    inertia: false,
    wheel: true,
    pinch: true,
    keyboard: false,
    gestures: 'greedy',
  };
  const options: D.IsoViewOptions = {
    scene: buildYard(),
    src: undefined,
    zoom: 1,
    center: { x: 1, y: 1 },
    controls: inputs,
    label: 'Yard',
    snap: true,
    pixelRatio: 1,
    manual: true,
    shared: false,
    files,
    mode: 'tuple',
    filter: 'nearest',
    detail: 'auto',
    parallax: true,
    minZoom: 0.5,
    maxZoom: 4,
    wholeZoom: true,
    clamp: false,
  };
  const view = new D.IsoView(canvas, options);
  const heard = new Set<string>();
  listen(view, heard);
  const controls: D.Controls = view.controls;
  controls.set({ wheel: false } satisfies D.ControlOptions);
  view.mode = 'zbuffer';
  view.paused = false;
  view.pickOptions = { alphaThreshold: 0.25 };
  const camera = steerCamera(view);
  view.invalidate();
  view.step(0.1);

  const middle = view.camera.screenToViewport(HERO);
  const methods: D.PickMethod[] = ['analytic', 'raycast', 'id'];
  const picks = [
    view.pick(middle, { only: 'entities' }),
    view.pickAll(middle)[0],
    view.pickRect({ ...middle, width: 1, height: 1 }, { only: 'entities' })[0],
    ...methods.map((method) => D.pickBy(method, view, middle, {})),
  ];
  const marks = mark(view);
  const states: D.EntityState[] = [{ id: 'cat', position: [4, 4], color: 'orange' }];
  D.syncEntities(view, states, { glide: 0 } satisfies D.SyncOptions);
  const cat = view.scene.get('cat')?.position;

  const loading: D.LoadOptions = {
    tiled: { unitZ: 8 },
    files,
    signal: new AbortController().signal,
    onProgress: () => {},
  };
  view.scene = await D.loadScene(`${saved}/map.tmj`, loading);
  const town = await view.load(`${saved}/town.json`, {
    keepCamera: true,
  } satisfies D.ViewLoadOptions);
  const seen = {
    view: [
      view.canvas === canvas,
      view.world.scene === town,
      view.mode,
      view.paused,
      view.hovered,
      controls.settings,
    ],
    camera,
    marks,
    cat,
    picks: picks.map((hit) => hit?.entity?.id),
    heard: [
      'load',
      'progress',
      'camerachange',
      'frame',
      'render',
      'cursormove',
      'error',
      'a listener that was removed',
    ].map((type) => heard.has(type)),
  };
  view.dispose();
  canvas.remove();
  return seen;
}
