import type { IsoCamera } from '../iso-camera.js';
import type { Origin } from './origin.js';
import type { Uniforms } from './uniforms.js';

/** `bufferDepth` in shaders/prelude.glsl counts in these. */
const STEPS = 2 ** 24;
/** Room for what lies a little beyond the lifts that were measured, such as art on a steep slope. */
const MARGIN = 64;

/** For a depth buffer that holds nothing else. Only the order on a ray matters, so lift alone is kept. */
export function useOwnDepths(uniforms: Uniforms, lowest: number, highest: number): void {
  const perLift = STEPS / 2 ** Math.ceil(Math.log2(highest - lowest + 2 * MARGIN));
  uniforms.depthOfLift.value.set(-perLift, 0, Math.ceil(highest + MARGIN) * perLift);
}

/** For one that a host's meshes share. */
export function useCameraDepths(uniforms: Uniforms, camera: IsoCamera, origin: Origin): void {
  const { perNearness, perV, front, far } = camera;
  const perRow = perNearness - perV;
  const ofOrigin = front - perRow * (origin.x + origin.y);
  uniforms.depthOfLift.value.set(-perNearness, -perRow, ofOrigin).multiplyScalar(STEPS / far);
}
