// `dimetric/testing`. It reads from `saved`, and writes into `scratch`.
import { join } from 'node:path';
import * as T from 'dimetric/testing';
import { expect } from 'vitest';
import { buildYard } from './town.js';

export async function testPictures(saved: string, scratch: string): Promise<unknown> {
  const source: T.SceneSource = buildYard();
  const mode: T.RenderMode = 'zbuffer';
  const options: T.RenderOptions = {
    mode,
    view: { x: -96, y: -48, width: 128, height: 128 },
    zoom: 1,
    background: '#ffffff',
    time: 0,
    onProgress: () => {},
  };
  await T.loadArt(source);
  const picture: T.Picture = await T.render(source, options);
  const comparing: T.CompareOptions = {
    ...options,
    against: 'tuple',
    report: join(scratch, 'report.html'),
  };
  const comparison = await T.compare(source, comparing);
  const { differentPixels, largestDifference, bounds, diff }: T.PictureDiff = T.diffPictures(
    picture,
    comparison.pictures.against,
    { tolerance: 1 } satisfies T.DiffOptions,
  );

  const file = join(scratch, 'yard.png');
  const matching: T.MatchOptions = { tolerance: 0, maxDifferentPixels: 0 };
  await T.writePng(file, await T.decodeImage(T.encodePng(picture)));
  const match: T.Match = await T.matchBaseline(picture, file, {
    ...matching,
    update: 'none',
  } satisfies T.BaselineOptions);
  expect.extend(T.matchers);
  await expect(picture).toMatchPicture(await T.readImage(file), matching);

  const map = await T.loadScene(join(saved, 'map.tmj'), { tiled: { unitZ: 8 } });
  await T.closeBrowser();
  return {
    picture: [picture.view, picture.zoom, T.colorAt(picture, -60, 30), T.pixelAt(picture, 0, 0)],
    differences: [
      comparison.differentPixels,
      differentPixels,
      largestDifference,
      bounds,
      diff.width,
    ],
    match: [match.pass, typeof match.message],
    map: map.projection.unitZ,
    error: new T.BrowserError('none').name,
  };
}
