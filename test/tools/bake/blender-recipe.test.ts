import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/project.js';

const guide = readFileSync(join(ROOT, 'docs/bake.md'), 'utf8');

/** Works out the formulas in a row of the guide's tables. */
function valuesOf(label: string, names: Record<string, number>): number[] {
  const row = guide.split('\n').find((line) => line.split('|')[1]?.trim() === label)!;
  return [...row.matchAll(/`(.+?)`/g)].flatMap(([, formula]) => {
    const list = formula.includes(',') ? formula.slice(1, -1) : formula;
    const code = list.replaceAll('·', '*').replaceAll('−', '-').replaceAll('√2', 'Math.SQRT2');
    return [...runInNewContext(`[${code}]`, { ...names, acos: Math.acos, π: Math.PI })];
  });
}

const near = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 9));

test.each([
  [64, 32],
  [128, 64],
  [97, 56],
])("Blender's camera and passes give the art of %i×%i tiles", (tileWidth, tileHeight) => {
  const s = tileHeight / tileWidth;
  const names = { s, c: Math.sqrt(1 - s * s), tileWidth, side: 500 };
  const camera = new Object3D();
  camera.position.fromArray(valuesOf('camera', names));
  const [x, y, z] = valuesOf('its rotation', names);
  // Blender's XYZ turns about x first.
  camera.rotation.set(x, y, z, 'ZYX');
  const pixelsPerUnit = names.side / valuesOf('orthographic scale', names)[0];
  const see = (X: number, Y: number, height: number) => {
    const seen = camera.worldToLocal(new Vector3(X, Y, height));
    return { sx: seen.x * pixelsPerUnit, sy: -seen.y * pixelsPerUnit, Z: -seen.z };
  };

  const { sx, sy } = see(3, -1, 0);
  expect([sx, sy]).toEqual(near([tileWidth, 2 * tileHeight]));
  expect(valuesOf('Position', { X: 3, Y: -1 })).toEqual([4]);
  expect(valuesOf('Z', { ...names, ...see(3, -1, 1.7) })).toEqual(near([4]));
  const inView = new Vector3(0.36, -0.48, 0.8).applyQuaternion(camera.quaternion.clone().invert());
  expect(valuesOf('normal', { ...names, Nx: 0.36, Ny: -0.48, Nz: 0.8 })).toEqual(near(inView));
});
