import { COATS } from '../page/atlas.js';
import { noise } from '../random.js';
import type { Extra } from './extra.js';

const TEAMS = 50;

/** The actors' coats take their team's colour. */
export const extra: Extra = ({ things, workload }) => {
  for (const [i, actor] of things.slice(workload.firstActor).entries()) {
    const color = Math.floor(0xffffff * noise(i % TEAMS, -13));
    actor.recolor = Object.fromEntries(COATS.map((coat) => [`rgb(${coat.join()})`, color]));
  }
};
