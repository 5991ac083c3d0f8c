/** Bits that choose a variant of the shaders. Each is the `#define` of the same name. */
export const VARIANT = {
  SHAPES: 1,
  SMOOTH: 2,
  LINEAR_OUTPUT: 4,
  SHOW_DEPTH: 8,
  IDENTIFY: 16,
  DEPTH: 32,
  MAPS: 64,
  CUT: 128,
};
