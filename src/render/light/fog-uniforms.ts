import { Paint } from '../../lighting/paint.js';
import type { Projection } from '../../math/projection.js';
import type { Fog } from '../../scene/light/fog.js';
import type { FogWindow } from './fog-window.js';
import type { LightUniforms } from './light-uniforms.js';

export type FogUniforms = Pick<
  LightUniforms,
  'fogColors' | 'fogAcross' | 'fogDown' | 'fogOutside' | 'fogSpread'
>;

const outside = new Paint();

/** Tells shaders/light/fog-cells.glsl of a fog, for cells of the scene's own grid. */
export function describeFog(
  { outsideRgba, smooth }: Fog,
  cells: FogWindow,
  { stagger }: Projection,
  uniforms: FogUniforms,
): void {
  const across = uniforms.fogAcross.value;
  const down = uniforms.fogDown.value;
  const lastX = Math.max(cells.width - 1, 0);
  const lastY = Math.max(cells.height - 1, 0);
  // As `gridToCell`: along its axis a staggered map counts lines, and across it every other one.
  const even = stagger?.index === 'even' ? 0.5 : 0;
  // An empty fog has no cell that the shader could land on.
  const x = cells.width === 0 ? 1e9 : cells.x;
  if (stagger === null) {
    across.set(1, 0, -x, lastX);
    down.set(0, 1, -cells.y, lastY);
  } else if (stagger.axis === 'y') {
    across.set(0.5, -0.5, even - x, lastX);
    down.set(1, 1, -cells.y, lastY);
  } else {
    across.set(1, -1, -x, lastX);
    down.set(0.5, 0.5, even - cells.y, lastY);
  }
  const { red, green, blue, alpha } = outside.setRgba(outsideRgba);
  uniforms.fogColors.value = cells.texture;
  uniforms.fogOutside.value.set(red, green, blue, alpha);
  uniforms.fogSpread.value = smooth ? 0.5 : 0;
}
