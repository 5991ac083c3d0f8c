import type { IsoView, IsoViewOptions } from 'dimetric';
import { expect, test } from 'vitest';
import { mountView, rgbAt, snapshot } from '../support/canvas.js';
import { RED, yard } from './yard.js';

const open = (options?: IsoViewOptions) => mountView({ scene: yard(), manual: true, ...options });
const poseOf = ({ camera }: IsoView) => [camera.center.x, camera.center.y, camera.zoom];

test('a scene is first fitted, with a margin', () => {
  const view = open();
  expect(poseOf(view)).toEqual([0, 160, (320 - 16) / 640]);
  view.rig.fit();
  expect(poseOf(view)).toEqual([0, 160, 0.5]);
});

test('the middle of the view stays over the map, unless the clamp is off', () => {
  const view = open({ zoom: 1 });
  view.rig.panBy(5000, -5000);
  expect(poseOf(view)).toEqual([320, 0, 1]);
  view.rig.clamp = false;
  view.rig.panBy(1000, 0);
  expect(poseOf(view)).toEqual([1320, 0, 1]);
});

test('an eased move takes its time, and ends exactly', () => {
  const view = open({ zoom: 1 });
  view.rig.centerOn({ x: 8, y: 2 }, { duration: 1, zoom: 2 });
  view.step(0.25);
  expect(view.camera.center.x).toSatisfy((x: number) => x > 48 && x < 192);
  view.step(0.75);
  expect([...poseOf(view), view.rig.moving]).toEqual([192, 160, 2, false]);
});

test.each([
  [2.3, 2],
  [0.3, 1 / 3],
  [100, 8],
])('with whole zooms, %s becomes %s', (asked, given) => {
  const view = open({ wholeZoom: true });
  view.rig.zoomTo(asked);
  expect(view.camera.zoom).toBe(given);
});

test('an entity that has gone far is followed, drawn and picked', () => {
  const view = open({ zoom: 1 });
  const crate = view.scene.get('crate')!;
  view.rig.follow(crate);
  crate.moveTo(3000.5, 1000.5);
  view.step(1);
  expect(poseOf(view)).toEqual([2000 * 32, 4001 * 16, 1]);
  expect(rgbAt(snapshot(view), 160, 110)).toEqual(RED);
  expect(view.pick({ x: 160, y: 110 })?.entity).toBe(crate);
});

test('the picture moves by whole pixels only', () => {
  const view = open({ zoom: 1 });
  const before = snapshot(view);
  view.rig.panBy(0.3, 0.3);
  expect(snapshot(view).data).toEqual(before.data);
});
