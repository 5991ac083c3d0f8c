// Starts every vertex shader. There are no attributes: an index is 4·quad + corner, and a quad reads
// its entry of a draw list. src/render/gpu/uniforms.ts says what each uniform means.
uniform isampler2D drawList;
uniform int firstQuad;
uniform float blockSide;
uniform vec4 bounds, clipOfPixel, targetScroll;
uniform vec4 rasterGridSteps, rasterGridStarts;
uniform vec3 depthOfLift;

out vec2 onRaster;
invariant gl_Position;

// Gives the quad's entry, and the pixels that it may cover: its region, or else all that is drawn.
int readEntry(out vec4 region) {
  int quad = firstQuad + (gl_VertexID >> 2);
  if (blockSide == 0.0) {
    region = bounds;
    return wordsAt(drawList, quad >> 2)[quad & 3];
  }
  ivec4 twoQuads = wordsAt(drawList, quad >> 1);
  ivec2 entryAndBlocks = (quad & 1) == 0 ? twoQuads.xy : twoQuads.zw;
  ivec4 blocks = (entryAndBlocks.yyyy >> ivec4(0, 8, 16, 24)) & 255;
  region = vec4(blocks + ivec4(0, 0, 1, 1)) * blockSide;
  return entryAndBlocks.x;
}

vec2 corner() {
  return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
}

// `pixels` are whole, so the fragment shader alone decides coverage, also with antialiasing.
vec2 cornerOf(vec4 pixels, vec4 region) {
  vec2 first = clamp(pixels.xy, region.xy, region.zw);
  vec2 last = clamp(pixels.zw, first, region.zw);
  return first + (last - first) * corner();
}

void placeCorner(vec2 point, vec4 region) {
  onRaster = point;
  // A picture wraps round at its edges, which no region crosses.
  vec2 shift = targetScroll.xy - targetScroll.zw * step(targetScroll.zw, region.xy + targetScroll.xy);
  gl_Position = vec4((onRaster + shift) * clipOfPixel.xy + clipOfPixel.zw, 1.0, 1.0);
}
