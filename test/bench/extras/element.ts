import { IsoViewElement } from 'dimetric/element';
import { listsOf } from '../page/lists.js';
import type { Extra } from './extra.js';

/** The element keeps the scene in step. It is hidden, since the benchmark's own view draws. */
export const extra: Extra = ({ scene, workload }) => {
  const nextList = listsOf(workload);
  const element = Object.assign(new IsoViewElement(), { scene, hidden: true });
  document.body.append(element);
  return () => {
    element.entities = nextList();
  };
};
