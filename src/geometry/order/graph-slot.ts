import type { TopologicalSorter } from './topological-sorter.js';

/** The sorter of the `topological` mode, once its code is here. See whole/all-code.ts. */
export const GRAPH: { Sorter: typeof TopologicalSorter | null } = { Sorter: null };
