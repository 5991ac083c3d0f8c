import { syncEntities } from 'dimetric';
import { listsOf } from '../page/lists.js';
import type { Extra } from './extra.js';

export const extra: Extra = ({ view, workload }) => {
  const nextList = listsOf(workload);
  return () => syncEntities(view, nextList());
};
