import { Color } from 'three';
import type { Vector4, WebGLRenderer } from 'three';
import { parseColor } from '../math/color.js';

const color = new Color();
let parsed: string | null = null;
let rgba = 0;

function rgbaOf(background: string | null): number {
  if (background === null) return 0;
  if (background !== parsed) rgba = parseColor(background);
  parsed = background;
  return rgba;
}

/** Makes the next picture of a renderer that is ours start from a scene's background. */
export function clearToBackground(renderer: WebGLRenderer, background: string | null): void {
  const rgba = rgbaOf(background);
  renderer.setClearColor(color.setHex(rgba >>> 8), (rgba & 255) / 255);
}

/** Premultiplied, and rounded to bytes as in a canvas that was cleared to it. */
export function setBackground(target: Vector4, background: string | null): void {
  const rgba = rgbaOf(background);
  const alpha = (rgba & 255) / 255;
  target.set(rgba >>> 24, (rgba >>> 16) & 255, (rgba >>> 8) & 255, 255);
  target.multiplyScalar(alpha).round().divideScalar(255);
}
