// An entry is twice the number of a record, a cut, a sprite or a particle, plus 1 for only the rows where the piece is level.
// records.ts and sprite-tables.ts in src/render/gpu, and src/render/exact/cuts.ts, say what those hold.
const int SPRITE = 1 << 30;

uniform isampler2D records, cuts, poses, states, feet, spriteWalls;
uniform vec4 rasterArtSteps, rasterArtStarts;
uniform vec4 pixelOfScreen;
uniform vec2 screenOfV;
uniform vec2 alphaRange;
uniform bool isSilhouette;

// Keeps the rows of a box's top, or those below a card's feet.
vec4 levelPart(vec4 edges) {
  float lowestOfTop = (footprint.z + footprint.w - lifts.y) * screenOfV.x + screenOfV.y;
  float feet = (lifts.z - lifts.x) * screenOfV.x + screenOfV.y;
  if ((look.z & CARD) != 0) edges.y = max(edges.y, feet - 1.0);
  else edges.w = min(edges.w, lowestOfTop + 1.0);
  return edges;
}

// Moves a corner to a tip of the diamond that holds the art, if there is one and it lies within the region.
vec2 trimmed(vec2 point, vec4 pixels, vec4 region) {
  vec2 middle = (pixels.xy + pixels.zw) * 0.5;
  vec2 halves = max(pixels.zw - middle, 1.0);
  // A GPU may round a tip by a sixteenth of a pixel.
  vec2 tips = halves * (lifts.w + 0.25 / halves.x + 0.25 / halves.y);
  bool isWithin = all(lessThanEqual(vec4(region.xy, middle + tips), vec4(middle - tips, region.zw)));
  vec2 own = corner();
  bool isDiamond = isWithin && lifts.w > 0.0 && (look.z & DEPTH_MAP) == 0;
  return isDiamond ? middle + tips * vec2(own.x - own.y, own.x + own.y - 1.0) : point;
}

void main() {
  vec4 region;
  int entry = readEntry(region);
  bool isSprite = entry >= SPRITE;
  int sprite = (entry - SPRITE) >> 1;
  ivec4 steps = ivec4(0);
  ivec4 state = ivec4(entry >> 1);
  int walls = 0;
  bool isParticle = false;
  bool isInPass = true;
#ifdef PARTICLES
  isParticle = entry >= PARTICLE;
  if (isParticle) {
    bool hasSoft = readParticle((entry - PARTICLE) >> 1, steps, state, walls);
    float opacity = intBitsToFloat(state.z);
    isInPass = opacity > 0.0 && opacity >= alphaRange.x && (hasSoft || opacity <= alphaRange.y);
  }
#endif
  if (isSprite && !isParticle) {
    steps = wordsAt(poses, sprite);
    state = wordsAt(states, sprite);
#ifdef WALLS
    walls = wordsAt(spriteWalls, sprite >> 2)[sprite & 3];
#endif
  }
  vec4 pose = vec4(steps) * (1.0 / vec4(SUBPIXELS, SUBPIXELS, LATTICE, LATTICE));
#ifdef CUT
  vec4 cutEdges = floatsAt(cuts, 4 * (entry >> 1));
  ivec2 recordAndTie = wordsAt(cuts, 4 * (entry >> 1) + 1).xy;
  int record = 8 * recordAndTie.x;
  int cutAndTie = entry + recordAndTie.y;
#else
  int record = 8 * state.x;
  int cutAndTie = 0;
#endif
  vec4 edges = floatsAt(records, record) + pose.xyxy;
  vec4 liftsAndOrigin = floatsAt(records, record + 2) + pose.wwxy;
  ivec4 art = wordsAt(records, record + 4);
  ivec4 shape = wordsAt(records, record + 6);
  art.zw = isSprite ? state.yz : art.zw;
  shape.w = isSprite ? state.w : shape.w;

#ifndef BACKDROP
  gridSteps = rasterGridSteps;
#endif
  gridStarts = rasterGridStarts;
  artSteps = rasterArtSteps;
  artStarts = vec4(rasterArtStarts.xy - liftsAndOrigin.zw * SUBPIXELS, rasterArtStarts.zw);
  texelOfStep = floatsAt(records, record + 3) / SUBPIXELS;
  look = ivec4(art.x, art.y & 65535, shape.x, cutAndTie);
  limits = vec4(vec2(look.y, (art.y >> 16) & 65535) - 1.0, alphaRange);
#ifdef MATERIALS
  // Its extras are half as long as a record.
  limits.z = wordsAt(records, record + 7).w >> 4 != 0 ? float(record >> 1) : -1.0;
#endif
  tint = vec4(colorOf(art.z).yzw, intBitsToFloat(art.w));
  overlay = colorOf(shape.w);
  footprint = floatsAt(records, record + 1);
  lifts = vec4(liftsAndOrigin.xy, intBitsToFloat(shape.y) + pose.z, intBitsToFloat(shape.z));
#ifdef WALLS
  if (isSprite && (look.z & CARD) != 0) lifts.w = -float(walls);
#endif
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
  artRows = rowsOf(look.x, float(look.y));
#endif
#ifdef SMOOTH
  chooseFilter();
#endif
#ifdef SURFACES
  owner = wordsAt(records, record + 7).xyz;
  if (isParticle) owner.z = 0;
  else if (isSprite) {
    ivec4 twoSprites = wordsAt(feet, sprite >> 1);
    vec2 place = vec2((sprite & 1) == 0 ? twoSprites.xy : twoSprites.zw) * (1.0 / LATTICE);
    footprint += place.xyxy;
    owner.z = keyOfFeet(place);
  }
#endif

  if ((entry & 1) != 0) edges = levelPart(edges);
#ifdef CUT
  edges = vec4(max(edges.xy, cutEdges.xy), min(edges.zw, cutEdges.zw));
#endif
  // The pixels whose centres lie within the edges, so quads that share an edge share no pixel.
  vec4 pixels = edges * pixelOfScreen.xyxy + pixelOfScreen.zwzw;
  vec2 point = trimmed(cornerOf(ceil(pixels - 0.5), region), pixels, region);
#ifdef POLYGONS
  if (look.y == 0 && look.x != 0) {
    vec2 onBand = banded(point, readPolygon(record >> 3), pixels, region, pixelOfScreen);
    look.x = 1;
#ifndef CUT
    point = (entry & 1) == 0 ? onBand : point;
#endif
  }
#endif
  placeCorner(isInPass ? point : region.xy, region);
}
