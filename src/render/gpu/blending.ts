import { CustomBlending, DstColorFactor, NoBlending, OneFactor, ZeroFactor } from 'three';
import { OneMinusDstAlphaFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor } from 'three';
import type { BlendingDstFactor, Material } from 'three';
import { ADD, MULTIPLY, NORMAL, SCREEN } from '../../geometry/surface/blend.js';

/** What a premultiplied colour and the one under it are each multiplied by, and then their alphas. */
export type Factors = readonly BlendingDstFactor[];

/** By blend mode: the draws that give what a 2D canvas does. The other modes read a `Backdrop`. */
export const BLEND_STEPS: Record<number, readonly Factors[]> = {
  [NORMAL]: [[OneFactor, OneMinusSrcAlphaFactor]],
  [ADD]: [[OneFactor, OneFactor]],
  [SCREEN]: [[OneFactor, OneMinusSrcColorFactor]],
  // Where there is nothing to multiply, a canvas shows the colour itself.
  [MULTIPLY]: [
    [DstColorFactor, OneMinusSrcAlphaFactor, ZeroFactor, OneFactor],
    [OneMinusDstAlphaFactor, OneFactor],
  ],
};

/** With `null`, it replaces what is there. */
export function setBlending(material: Material, factors: Factors | null): void {
  material.blending = factors === null ? NoBlending : CustomBlending;
  if (factors === null) return;
  material.blendSrc = factors[0];
  material.blendDst = factors[1];
  material.blendSrcAlpha = factors.at(2) ?? null;
  material.blendDstAlpha = factors.at(3) ?? null;
}
