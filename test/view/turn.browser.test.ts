import { CellCursor, Labels, Minimap, Overlays, Scene, type IsoView, type Turn } from 'dimetric';
import 'dimetric/element';
import { expect, onTestFinished, test } from 'vitest';
import {
  countColor,
  countDifferent,
  mountView,
  readCanvas,
  rgbAt,
  snapshot,
} from '../support/canvas.js';
import { BLUE, RED, yard } from './yard.js';

const TURNS: Turn[] = [1, 2, 3, 0];
const open = (options = {}) =>
  mountView({ scene: yard(), manual: true, zoom: 1, center: { x: 3, y: 3 }, ...options });

/** Where a grid point shows, in a 320 × 240 view whose middle shows `middle`. */
function placeOf(turn: number, [x, y, z = 0]: number[], middle = [3, 3, 0]) {
  let [dx, dy] = [x - middle[0], y - middle[1]];
  for (let i = 0; i < turn; i++) [dx, dy] = [-dy, dx];
  return { x: 160 + 32 * (dx - dy), y: 120 + 16 * (dx + dy) - 16 * (z - middle[2]) };
}

function point(view: IsoView, type: string, { x, y }: { x: number; y: number }) {
  view.canvas.dispatchEvent(
    new PointerEvent(type, { clientX: x, clientY: y, pointerType: 'mouse' }),
  );
}

test('a turn keeps the floor in the middle, and four come back, although a tower gets in front', () => {
  const view = open();
  view.scene.terrain.fill({ minX: 4, minY: 4, maxX: 7, maxY: 7 }, { height: 2 });
  view.scene.terrain.set(7, 5, { height: 12 });
  view.rig.centerOn([6, 6.5, 2]);
  const first = snapshot(view);
  const heard: number[] = [];
  view.on('camerachange', ({ turn }) => heard.push(turn));
  for (const turn of TURNS) {
    view.turn = turn;
    view.render();
    expect(view.camera.gridToViewport([6, 6.5, 2])).toEqual({ x: 160, y: 120 });
  }
  expect([countDifferent(snapshot(view), first), heard]).toEqual([0, TURNS]);
  expect(() => (view.turn = 4 as Turn)).toThrow('turn: expected one of 0, 1, 2, 3');
});

test('a fitted map stays fitted through a turn, until the camera is moved', () => {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 1, maxY: 1 }, { height: 0 });
  scene.terrain.set(0, 0, { height: 20 });
  const view = mountView({ scene, manual: true });
  view.rig.fit();
  // The tower is 320 px tall. It rises from the back of the ground, or from the front.
  expect(view.camera.zoom).toBeCloseTo(240 / (320 + 64), 2);
  view.turn = 2;
  expect(view.camera.zoom).toBeCloseTo(240 / (320 + 32), 2);
  expect(view.camera.gridToViewport([0, 0, 0]).y).toBeCloseTo(240, 0);

  view.rig.zoomTo(2);
  view.turn = 3;
  expect([view.rig.isFitted, view.camera.zoom]).toEqual([false, 2]);
});

test('labels, overlays, hovers and drags follow a turn', () => {
  const view = open();
  const { element } = new Labels(view).add('here', { x: 4, y: 2.5 });
  new Overlays(view).cells([{ x: 4, y: 4 }], { color: '#0000ff', onTop: true });
  let dragged: unknown;
  view.on('pointermove', ({ atHeight }) => (dragged = atHeight(0)));
  for (const turn of TURNS) {
    view.turn = turn;
    const cell = placeOf(turn, [4.5, 4.5]);
    expect(rgbAt(snapshot(view), cell.x, cell.y)).toEqual(BLUE);
    const { x, width, bottom } = element.getBoundingClientRect();
    expect({ x: Math.round(x + width / 2), y: bottom }).toEqual(placeOf(turn, [4, 2.5]));
    point(view, 'pointermove', placeOf(turn, [5.5, 2.5]));
    expect([view.hovered?.cell, dragged]).toEqual([
      { x: 5, y: 2 },
      { x: 5.5, y: 2.5, z: 0 },
    ]);
  }
});

test('the grid covers what a turned view shows, far from the origin', () => {
  const scene = new Scene();
  scene.terrain.fill({ minX: 100, minY: 200, maxX: 120, maxY: 220 }, { height: 0 });
  const view = open({ scene, center: [110, 210] });
  new Overlays(view).grid({ color: '#0000ff', width: 0.25 });
  for (const turn of TURNS) {
    view.turn = turn;
    // Of each cell, all but 0.75² is lined.
    expect(countColor(snapshot(view), BLUE) / (320 * 240)).toBeCloseTo(1 - 0.75 ** 2, 1);
  }
});

test('the rig fits, follows and clamps a turned view', () => {
  const view = open({ turn: 1 });
  view.scene.terrain.fill({ minX: 0, minY: 0, maxX: 9, maxY: 9 }, { height: 0 });
  const crate = view.scene.get('crate')!;
  view.rig.follow(crate);
  crate.moveTo(7, 2, 1);
  view.step(0);
  view.turn = 2;
  expect(view.camera.gridToViewport(crate)).toEqual({ x: 160, y: 120 });

  // Turned once, the ten by ten cells span screen x −640…0, and y −160…160.
  view.scene.remove(crate);
  view.turn = 1;
  view.rig.fit();
  expect([view.camera.center, view.camera.zoom]).toEqual([{ x: -320, y: 0 }, 0.5]);
  view.rig.panBy(5000, -5000);
  expect(view.camera.center).toEqual({ x: 0, y: -160 });
  view.rig.clamp = { x: 0, y: 0, width: 0, height: 64 };
  view.rig.centerOn([9, 9]);
  expect(view.camera.gridToViewport([2, 2])).toEqual({ x: 160, y: 120 });
});

test("the cursor's arrows go the same way on the screen, and it clicks what is on its cell", () => {
  const view = open();
  const cursor = new CellCursor(view);
  const press = (key: string) => view.canvas.dispatchEvent(new KeyboardEvent('keydown', { key }));
  const clicked: unknown[] = [];
  view.on('click', ({ hit }) => clicked.push(hit?.entity?.id ?? hit?.cell));
  for (const turn of TURNS) {
    view.turn = turn;
    cursor.moveTo({ x: 2, y: 2 });
    press('Enter');
    press('ArrowRight');
    press('Enter');
  }
  const cells = [
    [2, 1],
    [1, 2],
    [2, 3],
    [3, 2],
  ];
  expect(clicked).toEqual(cells.flatMap(([x, y]) => ['crate', { x, y }]));
});

test('the minimap turns with the view', () => {
  const view = open();
  view.scene.remove(view.scene.get('crate')!);
  view.scene.terrain.fill({ minX: 0, minY: 0, maxX: 1, maxY: 1 }, { color: '#ff0000' });
  const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 80 });
  const minimap = new Minimap(canvas, view);
  onTestFinished(() => minimap.dispose());
  const corners = [
    [144, 40],
    [80, 72],
    [16, 40],
    [80, 8],
  ];
  for (const [i, turn] of TURNS.entries()) {
    view.turn = turn;
    view.render();
    expect(rgbAt(readCanvas(canvas), corners[i][0], corners[i][1])).toEqual(RED);
  }
});

test("the element's turn outlasts a new scene, and leaving the page", () => {
  const element = document.createElement('iso-view');
  onTestFinished(() => element.remove());
  element.setAttribute('turn', '1');
  document.body.append(element);
  element.scene = yard();
  expect([element.view!.turn, element.view!.camera.center.x]).toEqual([1, -320]);
  element.view!.rig.centerOn([7, 8]);
  element.remove();
  element.turn = 3;
  document.body.append(element);
  const { camera } = element.view!;
  expect([camera.turn, camera.viewportToGrid([camera.width / 2, camera.height / 2]).x]).toEqual([
    3,
    expect.closeTo(7, 1),
  ]);
});
