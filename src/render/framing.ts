import { Vector4 } from 'three';
import type { Camera, Object3D, WebGLRenderer } from 'three';
import type { Sampling } from '../geometry/surface/sampling.js';
import type { Projection } from '../math/projection.js';
import type { Rect } from '../math/shapes.js';
import { opposite, turnedX, turnedY } from '../math/turn.js';
import type { Origin } from './gpu/origin.js';
import type { Raster } from './gpu/raster.js';
import type { Uniforms } from './gpu/uniforms.js';
import { IsoCamera } from './iso-camera.js';

const viewport = new Vector4();
const view: Rect = { x: 0, y: 0, width: 0, height: 0 };
/** Scales that differ by float noise alone must not count as a zoom. */
const SCALE_STEPS = 2 ** 40;

/** Refuses, by name, each set-up under which the picture would be wrong. */
export function checkSetUp(
  renderer: WebGLRenderer,
  camera: Camera,
  world: Object3D,
  projection: Projection,
): asserts camera is IsoCamera {
  const problem = problemOf(renderer, camera, world, projection);
  if (problem !== null) throw new Error(`an IsoWorld cannot be drawn ${problem}`);
}

function problemOf(
  renderer: WebGLRenderer,
  camera: Camera,
  world: Object3D,
  { tileWidth, tileHeight, unitZ }: Projection,
): string | null {
  if (!('isWebGLRenderer' in renderer)) return 'by a WebGPURenderer: use a WebGLRenderer';
  const { capabilities } = renderer;
  if (!(camera instanceof IsoCamera)) return `by a ${camera.type}: use an IsoCamera`;
  if (camera.isRotated) return 'by a turned IsoCamera: flat art has one angle, so set its `turn`';
  const own = camera.projection;
  if (own.tileWidth !== tileWidth || own.tileHeight !== tileHeight || own.unitZ !== unitZ) {
    return "by an IsoCamera of another projection: make it from the scene's";
  }
  if (capabilities.logarithmicDepthBuffer) return "with the renderer's logarithmicDepthBuffer";
  if (capabilities.reversedDepthBuffer) return "with the renderer's reversedDepthBuffer";
  for (let i = 0; i < 16; i++) {
    if (world.matrixWorld.elements[i] !== (i % 5 === 0 ? 1 : 0)) {
      return 'moved, turned or scaled: move the camera instead';
    }
  }
  return null;
}

/** Sets a raster to the pixels that the renderer is drawing, and to what the camera shows there. */
export function frameRaster(raster: Raster, renderer: WebGLRenderer, camera: IsoCamera): void {
  camera.getView(view);
  const part = camera.view;
  if (part?.enabled) {
    view.x += (part.offsetX / part.fullWidth) * view.width;
    view.y += (part.offsetY / part.fullHeight) * view.height;
    view.width *= part.width / part.fullWidth;
    view.height *= part.height / part.fullHeight;
  }
  const { z: width, w: height } = renderer.getCurrentViewport(viewport);
  raster.width = width;
  raster.height = height;
  raster.left = view.x;
  raster.top = view.y;
  const snapped = camera.zoom * camera.snap;
  raster.scaleX = scaleOf(width, view.width, snapped);
  raster.scaleY = scaleOf(height, view.height, snapped);
}

/** A buffer is whole pixels, so 401 CSS pixels at a ratio of 1.25 are 501, and still at that ratio. */
function scaleOf(pixels: number, span: number, snapped: number): number {
  const scale = snapped > 0 && Math.abs(span * snapped - pixels) < 1 ? snapped : pixels / span;
  return Math.round(scale * SCALE_STEPS) / SCALE_STEPS;
}

/** Tells the shaders where art is filtered. */
export function frameSampling(uniforms: Uniforms, sampling: Sampling): void {
  const { pixelArea, filteredFrom, stretchedFrom, isLinear } = sampling;
  uniforms.sampling.value.set(pixelArea, filteredFrom, stretchedFrom, Number(isLinear));
  uniforms.hasLevels.value = sampling.hasLevels;
}

/** Tells materials the way from the view's grid to the scene's. */
export function frameMaterials(uniforms: Uniforms, turn: number, origin: Origin): void {
  const { halfWidth, halfHeight, unitZ, rise } = origin.projection;
  const back = opposite(turn);
  uniforms.viewGrid.value.set(origin.x, origin.y, turnedX(back, 1, 0), turnedY(back, 1, 0));
  uniforms.tileSizes.value.set(halfWidth, halfHeight, unitZ, rise);
}

/** Tells the shaders the depth view's greys, for a scene that reaches up to the level `maxZ`. */
export function frameGreys(uniforms: Uniforms, view: Raster, origin: Origin, maxZ: number): void {
  const { halfHeight, rise } = origin.projection;
  const { top, bottom } = view.area;
  const perStep = 1 / ((bottom - top) / halfHeight + maxZ * rise);
  uniforms.greyOfDepth.value.set(perStep, (origin.x + origin.y - top / halfHeight) * perStep);
}
