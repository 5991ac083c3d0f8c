import { parseColor } from '../math/color.js';
import type { Paint } from '../lighting/paint.js';
import type { PixelShader } from '../lighting/pixel-shader.js';
import type { Scan } from './scan.js';

/** The surfaces that show at a pixel, from the front. */
interface Showing {
  readonly surfaces: readonly number[];
  readonly count: number;
}

/** The colour of pixel `x` in the row last cast, for a scan that has a shader. */
export function paintShaded(scan: Scan, showing: Showing, x: number, background: number): Paint {
  const { surfaces, pieces, firstActor } = scan;
  const shader = scan.shader as PixelShader;
  const ray = scan.rayAt(x);
  let layer = showing.count - 1;
  shader.begin(ray, background);
  for (; layer >= 0 && surfaces.piece(showing.surfaces[layer]) < firstActor; layer--) {
    shader.addGround(pieces.items[surfaces.piece(showing.surfaces[layer])], ray);
  }
  shader.finishGround();
  for (; layer >= 0; layer--) {
    const surface = showing.surfaces[layer];
    const piece = pieces.items[surfaces.piece(surface)];
    if (surfaces.isRecolored(surface)) shader.addPlain(parseColor(piece.entity?.silhouette));
    else shader.add(piece, ray);
  }
  return shader.color;
}
