import { addBar } from 'dimetric/core';
import { noise } from '../random.js';
import type { Extra } from './extra.js';

const CHANGES_PER_FRAME = 50;

/** A health bar over every actor. They take turns to change. */
export const extra: Extra = ({ things, workload }) => {
  const actors = things.slice(workload.firstActor);
  const bars = actors.map((actor, i) => addBar(actor, { value: noise(i, -11) }));
  let changes = 0;
  return () => {
    for (let i = 0; i < CHANGES_PER_FRAME; i++, changes++) {
      bars[changes % bars.length].value = noise(changes, -12);
    }
  };
};
