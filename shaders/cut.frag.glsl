// Follows piece.frag.glsl in the passes that `exact` lists.
#ifdef CUT
uniform highp sampler2D cuts;
flat in int cutAndTie;

// The twin of Volume.holds. What wins its ties is tested a step nearer than it is.
float applyCut(float nearness, vec2 ray) {
  ivec2 at = ivec2((cutAndTie & 1022) * 2 + 2, cutAndTie >> 10);
  vec4 low = texelFetch(cuts, at, 0);
  vec4 high = texelFetch(cuts, at + ivec2(1, 0), 0);
  vec4 measures = nearness + vec4(ray.x, -ray.x, -ray.y, 0.0);
  if (clamp(measures, low, high) != measures) discard;
  return nearness + float(cutAndTie & 1) * DEPTH_STEP;
}
#endif
