import type { DrawMode } from '../geometry/order/draw-mode.js';
import { GRAPH } from '../geometry/order/graph-slot.js';
import { needsRareShapes, RARE } from '../geometry/pieces/rare-shapes.js';
import type { Scene } from '../scene/scene.js';

/** What decides which code a picture needs. */
export interface Wanted {
  readonly scene: Scene;
  readonly mode: DrawMode;
  readonly turn: number;
}

/** Code that only some pictures need. A world draws nothing until all that it needs is here. */
export class OnDemand<Module> {
  module: Module | null = null;
  readonly isNeeded: (wanted: Wanted) => boolean;
  private readonly fetch: () => Promise<Module>;

  constructor(isNeeded: (wanted: Wanted) => boolean, fetch: () => Promise<Module>) {
    this.isNeeded = isNeeded;
    this.fetch = fetch;
    ALL.push(this);
  }

  async load(): Promise<void> {
    this.module = await this.fetch();
  }
}

const ALL: OnDemand<unknown>[] = [];

// What `useAllCode` would have bundled.
new OnDemand(
  ({ mode }) => GRAPH.Sorter === null && mode === 'topological',
  async () =>
    (GRAPH.Sorter = (await import('../geometry/order/topological-sorter.js')).TopologicalSorter),
);
new OnDemand(
  ({ scene, turn }) => RARE.shapes === null && needsRareShapes(scene, turn),
  async () => (RARE.shapes = await import('../geometry/pieces/rare/index.js')),
);

export function hasCodeFor(wanted: Wanted): boolean {
  for (let i = 0; i < ALL.length; i++) {
    if (ALL[i].module === null && ALL[i].isNeeded(wanted)) return false;
  }
  return true;
}

export async function loadCodeFor(wanted: Wanted): Promise<void> {
  while (!hasCodeFor(wanted)) {
    await Promise.all(ALL.filter((code) => code.isNeeded(wanted)).map((code) => code.load()));
  }
}
