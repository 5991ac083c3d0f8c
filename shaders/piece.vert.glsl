// There are no attributes. An index is 8·record + 4·part + corner. The part is the rows where the
// piece is level, or without DEPTH, the diamond within its edges.
uniform highp usampler2D records;
uniform vec4 pixelOfScreen;
uniform vec4 clipOfPixel;
uniform vec2 pixelCount;
// Half a tile's height, and the screen y of the grid's origin.
uniform vec2 screenOfV;
// A texel is drawn when its alpha lies within this range.
uniform vec2 alphaRange;
uniform bool asSilhouette;

vec4 bytesOf(uint word) {
  return vec4(uvec4(word >> 24, word >> 16, word >> 8, word) & 255u);
}

int readCut(int cut, out vec4 edges);

void main() {
  int record = gl_VertexID >> 3;
#ifdef CUT
  vec4 cutEdges;
  record = readCut(record, cutEdges);
#endif
  ivec2 at = ivec2((record & 255) * 7, record >> 8);
  vec4 edges = uintBitsToFloat(texelFetch(records, at, 0));
  footprint = uintBitsToFloat(texelFetch(records, at + ivec2(1, 0), 0));
  vec4 liftsAndOrigin = uintBitsToFloat(texelFetch(records, at + ivec2(2, 0), 0));
  texelOfStep = uintBitsToFloat(texelFetch(records, at + ivec2(3, 0), 0)) / SUBPIXELS;
  uvec4 art = texelFetch(records, at + ivec2(4, 0), 0);
  uvec4 shape = texelFetch(records, at + ivec2(6, 0), 0);

  gridSteps = vec4(rayStepWhole.xy, rayStepPart.xy);
  gridStarts = vec4(rayStartWhole.xy, rayStartPart.xy);
  artSteps = vec4(rayStepWhole.zw, rayStepPart.zw);
  artStarts = vec4(rayStartWhole.zw - liftsAndOrigin.zw * SUBPIXELS, rayStartPart.zw);
  depthTerms = vec4(cameraDepth, screenOfV.x);
  lifts = vec4(liftsAndOrigin.xy, uintBitsToFloat(shape.yz));
  look = ivec3(art.x, art.y & 65535u, shape.x);
  limits = vec4(vec2(look.y, art.y >> 16) - 1.0, alphaRange);
  tint = vec4(bytesOf(art.z).yzw / 255.0, 1.0);
#ifdef SHAPES
  uvec4 extras = texelFetch(records, at + ivec2(5, 0), 0);
  slope = uintBitsToFloat(extras.xyz);
  fill = bytesOf(extras.w) / 255.0;
  if (!asSilhouette) tint.a = uintBitsToFloat(art.w);
#else
  artRows = vec3(look.y, float(look.x & 1023) + 0.5, 4 * (look.x >> 10) + 2) / 1024.0;
  tint.a = uintBitsToFloat(art.w);
#endif

#ifdef DEPTH
  if ((gl_VertexID & 4) != 0) {
    float lowestOfTop = (footprint.z + footprint.w - lifts.y) * screenOfV.x + screenOfV.y;
    float feet = (lifts.z - lifts.x) * screenOfV.x + screenOfV.y;
    if ((look.z & CARD) != 0) edges.y = max(edges.y, feet - 1.0);
    else edges.w = min(edges.w, lowestOfTop + 1.0);
  }
#endif
#ifdef CUT
  edges = vec4(max(edges.xy, cutEdges.xy), min(edges.zw, cutEdges.zw));
#endif
  // Whole pixels only, so that the fragment shader alone decides coverage, also with antialiasing.
  // Quads that share an edge share no pixel.
  vec4 centres = edges * pixelOfScreen.xyxy + pixelOfScreen.zwzw - 0.5;
  vec2 first = clamp(ceil(centres.xy), vec2(0.0), pixelCount);
  vec2 last = clamp(ceil(centres.zw), first, pixelCount);
  onCanvas = mix(first, last, bvec2(gl_VertexID & 1, gl_VertexID & 2));
#ifndef DEPTH
  // The middles of the sides, so that a ground tile's empty corners are not drawn.
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  vec2 side = 0.5 * vec2(1.0 + corner.x - corner.y, corner.x + corner.y);
  if ((gl_VertexID & 4) != 0) onCanvas = mix(centres.xy, centres.zw, side) + 0.5;
#endif
#ifdef LIGHT
  passLight(shape.w);
#endif
  gl_Position = vec4(onCanvas * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
