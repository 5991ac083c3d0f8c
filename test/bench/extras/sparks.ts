import { addEmitter } from 'dimetric/core';
import { SPARKS } from '../page/sparks.js';
import type { Extra } from './extra.js';

/** A fountain over the middle of the town, which is at its full count from the first frame. */
export const extra: Extra = ({ scene }) => {
  addEmitter(scene, SPARKS);
  scene.time += 1;
};
