import { Color } from 'three';
import type { WebGLRenderer } from 'three';
import { parseColor } from '../math/color.js';
import type { Scene } from '../scene/scene.js';

const color = new Color();
let parsed: string | null = null;
let rgba = 0;

/** Makes the next picture of a renderer that is ours start from a scene's background. */
export function clearToBackground(renderer: WebGLRenderer, { background }: Scene): void {
  if (background !== parsed) rgba = parseColor(background ?? 'transparent');
  parsed = background;
  renderer.setClearColor(color.setHex(rgba >>> 8), (rgba & 255) / 255);
  if (!renderer.autoClear) renderer.clear();
}
