import { groundHeight, shapeTerrain } from 'dimetric/core';
import type { Extra } from './extra.js';

/** The same hills with their steps made slopes, and a road along every eighth row and column. */
export const extra: Extra = ({ scene, things, workload }) => {
  const last = workload.scene.size - 1;
  const cells = { minX: 0, minY: 0, maxX: last, maxY: last };
  shapeTerrain(scene, cells, (x, y) => workload.heightAt(x, y));
  scene.addTileLayer().fill(cells, (x, y) => (x % 8 === 0 || y % 8 === 0 ? 1 : null));
  workload.heightAt = (x, y) => groundHeight(scene, { x, y }) ?? 0;
  for (const thing of things) thing.z = workload.heightAt(thing.x, thing.y);
};
