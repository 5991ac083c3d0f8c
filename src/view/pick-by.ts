import { checkPoint } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import type { Hit } from '../geometry/picking/hit.js';
import type { PickMethod, PickOptions } from '../geometry/picking/options.js';
import { pickOnStage } from '../render/picking/picker.js';
import type { IsoView } from './iso-view.js';

/** `view.pick` by a method of your choice. All three give the same hit. */
export function pickBy(
  method: PickMethod,
  view: IsoView,
  point: PointLike,
  options: PickOptions = {},
): Hit | null {
  const { world, camera, output } = view;
  const stage = { world, camera, renderer: output?.renderer ?? null };
  return pickOnStage(method, stage, camera.viewportToScreen(checkPoint('point', point)), options);
}
