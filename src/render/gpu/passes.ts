import { AlwaysDepth, EqualDepth, GreaterDepth, LessDepth, LessEqualDepth } from 'three';
import type { DepthModes } from 'three';

/** How one draw call treats its pixels and what is there already. */
export interface Pass {
  /** It draws the texels whose alpha lies within this range. */
  readonly alpha: readonly [number, number];
  /** With `null` it ignores depth. */
  readonly depthFunc: DepthModes | null;
  readonly depthWrite: boolean;
  readonly colorWrite: boolean;
  /** Otherwise it replaces what is there. */
  readonly blends: boolean;
  /** A record's fill takes the place of its colours and its opacity. */
  readonly isSilhouette: boolean;
  readonly isGround: boolean;
}

const SOLID = [1, 1] as const;
const TRANSLUCENT = [0, 1 - 2 ** -23] as const;

const painted: Pass = {
  alpha: [0, 1],
  depthFunc: null,
  depthWrite: false,
  colorWrite: true,
  blends: true,
  isSilhouette: false,
  isGround: false,
};
const replaced: Pass = { ...painted, blends: false };
const solid: Pass = { ...replaced, alpha: SOLID, depthFunc: LessEqualDepth, depthWrite: true };

export const PASSES = {
  painted,
  replaced,
  /** It replaces the depths too. */
  underlay: { ...replaced, depthFunc: AlwaysDepth, depthWrite: true },
  /** Among a host's meshes. */
  ground: { ...solid, blends: true, isGround: true },
  solid,
  tied: { ...painted, depthFunc: EqualDepth },
  translucent: { ...painted, alpha: TRANSLUCENT, depthFunc: LessDepth },
  hiders: { ...solid, colorWrite: false },
  silhouettes: { ...painted, alpha: [0.5, 1], depthFunc: GreaterDepth, isSilhouette: true },
} satisfies Record<string, Pass>;
