/** How the GPU orders things: by per-pixel depth, or by one of three painter's sorts. */
export type DrawMode = 'zbuffer' | 'tuple' | 'frontmost' | 'topological' | 'exact';

export const DRAW_MODES: readonly DrawMode[] = [
  'zbuffer',
  'tuple',
  'frontmost',
  'topological',
  'exact',
];

/** `exact` differs from `zbuffer` only in how it orders translucent things among themselves. */
export function goesByDepth(mode: DrawMode): mode is 'zbuffer' | 'exact' {
  return mode === 'zbuffer' || mode === 'exact';
}
