import type { IsoView } from 'dimetric';
import type { Entity, Scene } from 'dimetric/core';
import type { Workload } from '../page/workload.js';

export interface Stage {
  scene: Scene;
  view: IsoView;
  /** The props, then the actors. */
  things: Entity[];
  workload: Workload;
}

/** What a module here exports as `extra`. It may give a step, which is timed with each frame. */
export type Extra = (stage: Stage) => (() => void) | void;
