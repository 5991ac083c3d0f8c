/** How the GPU orders things: by per-pixel depth, or by one of three painter's sorts. */
export type DrawMode = 'zbuffer' | 'tuple' | 'frontmost' | 'topological';

export const DRAW_MODES: readonly DrawMode[] = ['zbuffer', 'tuple', 'frontmost', 'topological'];
