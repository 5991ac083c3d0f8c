// Follows piece.vert.glsl in the passes that `exact` lists. A quad's number is then that of a cut.
#ifdef CUT
uniform highp sampler2D cuts;
// Twice the cut's number, plus 1 if it wins its ties. No room is left to pass its volume.
flat out int cutAndTie;

int readCut(int cut, out vec4 edges) {
  ivec2 at = ivec2((cut & 511) * 4, cut >> 9);
  ivec2 recordAndTie = ivec2(texelFetch(cuts, at, 0));
  edges = texelFetch(cuts, at + ivec2(1, 0), 0);
  cutAndTie = 2 * cut + recordAndTie.y;
  return recordAndTie.x;
}
#endif
