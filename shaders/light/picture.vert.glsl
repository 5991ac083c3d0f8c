// Starts the vertex shader of a pass over pictures that were painted unlit.
uniform vec4 clipOfPixel;
uniform vec4 givenTerms[TERMS];
// Where the first pixel lies in each picture, and that picture's size.
uniform vec4 scrolls[4];
// Where the origin that the raster is aimed from lies.
uniform vec2 rasterOrigin;
uniform vec4 givenBackdrop;

ivec4 wordsOf(highp isampler2D table, int address) {
  return texelFetch(table, ivec2(address & 1023, address >> 10), 0);
}

void placeCorner(vec2 pixel) {
  vec2 shift = vec2(rasterOrigin.x - rasterOrigin.y, rasterOrigin.x + rasterOrigin.y);
#ifdef PASSED_TERMS
  terms = givenTerms;
#endif
#ifdef SURFACES
  backdrop = givenBackdrop;
  depthTerms = vec4(cameraDepth, shift.y);
#endif
  gridSteps = vec4(rayStepWhole.xy, rayStepPart.xy);
  gridStarts = vec4(rayStartWhole.xy + shift * LATTICE, rayStartPart.xy);
  onRaster = pixel;
  firstPlaces = (pixel.xyxy + vec4(scrolls[0].xy, scrolls[1].xy)) / vec4(scrolls[0].zw, scrolls[1].zw);
  lastPlaces = (pixel.xyxy + vec4(scrolls[2].xy, scrolls[3].xy)) / vec4(scrolls[2].zw, scrolls[3].zw);
  gl_Position = vec4(pixel * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
