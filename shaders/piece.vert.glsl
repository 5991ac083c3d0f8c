// An entry is twice the number of a record, or of a cut, plus 1 for only the rows where the piece is level.
// src/render/gpu/records.ts and src/render/exact/cuts.ts say what those hold.
uniform isampler2D records, cuts;
uniform vec4 rasterArtSteps, rasterArtStarts;
uniform vec4 pixelOfScreen;
uniform vec2 screenOfV;
uniform vec2 alphaRange;
uniform bool isSilhouette;

// Of 0xRRGGBBAA.
vec4 colorOf(int word) {
  return vec4((ivec4(word) >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
}

// Keeps the rows of a box's top, or those below a card's feet.
vec4 levelPart(vec4 edges) {
  float lowestOfTop = (footprint.z + footprint.w - lifts.y) * screenOfV.x + screenOfV.y;
  float feet = (lifts.z - lifts.x) * screenOfV.x + screenOfV.y;
  if ((look.z & CARD) != 0) edges.y = max(edges.y, feet - 1.0);
  else edges.w = min(edges.w, lowestOfTop + 1.0);
  return edges;
}

void main() {
  vec4 region;
  int entry = readEntry(region);
#ifdef CUT
  vec4 cutEdges = floatsAt(cuts, 4 * (entry >> 1));
  ivec2 recordAndTie = wordsAt(cuts, 4 * (entry >> 1) + 1).xy;
  int record = 8 * recordAndTie.x;
  int cutAndTie = entry + recordAndTie.y;
#else
  int record = 8 * (entry >> 1);
  int cutAndTie = 0;
#endif
  vec4 edges = floatsAt(records, record);
  vec4 liftsAndOrigin = floatsAt(records, record + 2);
  ivec4 art = wordsAt(records, record + 4);
  ivec4 shape = wordsAt(records, record + 6);

  gridSteps = rasterGridSteps;
  gridStarts = rasterGridStarts;
  artSteps = rasterArtSteps;
  artStarts = vec4(rasterArtStarts.xy - liftsAndOrigin.zw * SUBPIXELS, rasterArtStarts.zw);
  texelOfStep = floatsAt(records, record + 3) / SUBPIXELS;
  look = ivec4(art.x, art.y & 65535, shape.x, cutAndTie);
  limits = vec4(vec2(look.y, (art.y >> 16) & 65535) - 1.0, alphaRange);
  tint = vec4(colorOf(art.z).yzw, intBitsToFloat(art.w));
  overlay = colorOf(shape.w);
  footprint = floatsAt(records, record + 1);
  lifts = vec4(liftsAndOrigin.xy, intBitsToFloat(shape.yz));
  depthTerms = vec4(depthOfLift, screenOfV.x);
#ifdef SHAPES
  ivec4 slopeAndFill = wordsAt(records, record + 5);
  slope = intBitsToFloat(slopeAndFill.xyz);
#ifdef IDENTIFY
  overlay = colorOf(slopeAndFill.w);
#else
  if (isSilhouette) {
    overlay = colorOf(slopeAndFill.w);
    tint.a = 1.0;
  }
#endif
#else
  artRows = vec3(look.y, float(look.x & 1023) + 0.5, 4 * (look.x >> 10) + 2) / 1024.0;
#endif
#ifdef SURFACES
  owner = wordsAt(records, record + 7).xyz;
#endif

  if ((entry & 1) != 0) edges = levelPart(edges);
#ifdef CUT
  edges = vec4(max(edges.xy, cutEdges.xy), min(edges.zw, cutEdges.zw));
#endif
  // The pixels whose centres lie within the edges, so quads that share an edge share no pixel.
  placeCorner(ceil(edges * pixelOfScreen.xyxy + pixelOfScreen.zwzw - 0.5), region);
}
