import { addEmitter } from 'dimetric/core';
import type { Extra } from './extra.js';

/** A fountain over the middle of the town, which is at its full count from the first frame. */
export const extra: Extra = ({ scene }) => {
  addEmitter(scene, {
    position: [32, 32, 0],
    radius: [8, 8, 0],
    velocity: [0, 0, 8],
    gravity: 16,
    rate: 10_000,
    life: 1,
    max: 10_000,
    colors: ['#ffffff', '#ffb040', '#ff400000'],
  });
  scene.time += 1;
};
