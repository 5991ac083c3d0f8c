// Rectangles of the ground's lit picture. Uniforms are passed on, as piece.glsl explains.
uniform vec4 clipOfPixel;
uniform vec4 givenTerms[12];
// Where the first pixel lies in each of the three pictures, and that picture's size.
uniform vec4 scrolls[3];

in vec2 corner;

out vec4 pixelAndArt;
out vec4 notesAndUnlit;
flat out vec4 gridSteps, gridStarts;

void main() {
#ifdef PASSED_TERMS
  terms = givenTerms;
#endif
  gridSteps = vec4(rayStepWhole.xy, rayStepPart.xy);
  gridStarts = vec4(rayStartWhole.xy, rayStartPart.xy);
  pixelAndArt = vec4(corner, (corner + scrolls[0].xy) / scrolls[0].zw);
  notesAndUnlit = (corner.xyxy + vec4(scrolls[1].xy, scrolls[2].xy)) / vec4(scrolls[1].zw, scrolls[2].zw);
  gl_Position = vec4(corner * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
