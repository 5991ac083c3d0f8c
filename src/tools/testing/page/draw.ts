import type { Rect } from '../../../math/shapes.js';
import type { Turn } from '../../../math/turn.js';
import type { DrawMode } from '../../../geometry/order/draw-mode.js';
import { renderReference } from '../../../reference/render-reference.js';
import { toDeflated } from './bytes.js';
import type { Stage } from './stage.js';

export interface PartRequest {
  mode: DrawMode | 'reference';
  view: Rect;
  turn: Turn;
  zoom: number;
  width: number;
  height: number;
}

function straightenAlpha(data: Uint8Array): void {
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let c = i; c < i + 3; c++) data[c] = Math.min(255, Math.round((255 * data[c]) / alpha));
  }
}

/** Draws one part of a picture. Gives straight RGBA: the bottom row first, but for the reference. */
export async function drawPart(stage: Stage, request: PartRequest): Promise<string> {
  const { scene, world, camera, renderer } = stage;
  const { mode, view, turn, zoom, width, height } = request;
  if (mode === 'reference') {
    const { filter, detail } = world;
    const { data } = renderReference(scene, { view, turn, zoom, filter, detail });
    return toDeflated(data as Uint8Array<ArrayBuffer>);
  }
  const canvas = renderer.domElement;
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  world.mode = mode;
  camera.turn = turn;
  camera.setView(view, zoom);
  world.renderAlone(renderer, camera);

  const gl = renderer.getContext();
  const data = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  straightenAlpha(data);
  return toDeflated(data);
}

/** What was wrong with the materials that were drawn. */
export function faultsOf({ faults }: Stage): string[] {
  return faults;
}
