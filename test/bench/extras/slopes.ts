import { shapeTerrain } from 'dimetric/core';
import type { Extra } from './extra.js';

/** The same hills with their steps made slopes, and a road along every eighth row and column. */
export const extra: Extra = ({ scene, things, workload }) => {
  const { size } = workload.scene;
  const cells = { minX: 0, minY: 0, maxX: size - 1, maxY: size - 1 };
  const row = size + 1;
  const levels = Array.from({ length: row * row }, (_, i) => workload.heightAt(i % row, i / row));
  shapeTerrain(scene, cells, (x, y) => levels[y * row + x]);
  scene.addTileLayer().fill(cells, (x, y) => (x % 8 === 0 || y % 8 === 0 ? 1 : null));
  // The workload's own sums count as CPU time, so they stay as cheap as those of the steps.
  workload.heightAt = (x, y) => {
    const at = Math.floor(y) * row + Math.floor(x);
    const [a, b, c, d] = [levels[at], levels[at + 1], levels[at + row + 1], levels[at + row]];
    const [s, t] = [x % 1, y % 1];
    if (Math.abs(b - d) < Math.abs(a - c)) {
      return s + t < 1 ? a + s * (b - a) + t * (d - a) : c + (1 - s) * (d - c) + (1 - t) * (b - c);
    }
    return s > t ? a + s * (b - a) + t * (c - b) : a + t * (d - a) + s * (c - d);
  };
  for (const thing of things) thing.z = workload.heightAt(thing.x, thing.y);
};
