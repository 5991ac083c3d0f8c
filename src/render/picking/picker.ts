import type { WebGLRenderer } from 'three';
import { checkChoice } from '../../math/checks.js';
import type { Point2 } from '../../math/shapes.js';
import type { Hit } from '../../geometry/picking/hit.js';
import { PICK_METHODS } from '../../geometry/picking/options.js';
import type { PickMethod, PickOptions } from '../../geometry/picking/options.js';
import { pick } from '../../geometry/picking/pick.js';
import type { IsoCamera } from '../iso-camera.js';
import type { IsoWorld } from '../iso-world.js';
import { pickById } from './id-buffer.js';
import { pickByRaycast } from './raycast.js';

/** What the three methods need between them. `renderer` is `null` while its context is lost. */
export interface PickStage {
  world: IsoWorld;
  camera: IsoCamera;
  renderer: WebGLRenderer | null;
}

/** The hit at a screen point, in the world's mode. */
export function pickOnStage(
  method: PickMethod,
  { world, camera, renderer }: PickStage,
  screen: Point2,
  given: PickOptions,
): Hit | null {
  const options = world.pickOptions(given, camera);
  if (checkChoice('method', method, PICK_METHODS) === 'analytic') {
    return pick(world.scene, screen, options);
  }
  if (method === 'raycast') return pickByRaycast(world, camera, screen, options);
  if (renderer === null) throw new Error('the id method needs a WebGL context, and there is none');
  return pickById(world, renderer, screen, options);
}
