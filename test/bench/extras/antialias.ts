import type { Extra } from './extra.js';

export const extra: Extra = ({ view }) => {
  view.antialias = true;
};
