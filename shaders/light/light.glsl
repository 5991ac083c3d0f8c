// The twin of src/lighting/illuminator.ts: change both together.
// A macro leaves out what a scene lacks, and only saves time: any of them may be on for any lit scene.
const int SECTORS = 32;
const int TAPS = 12;
const float SUN_REACH = 128.0;

uniform vec3 ambient;
uniform vec3 softTaps[TAPS];
// A table starts with a square of bins. A point's column and row there are dot(xyz, point) + w.
uniform isampler2D stillCasters, movingCasters, lamps;
uniform vec4 sunAcross, sunDown, lampAcross, lampDown;
// The sides of the three squares. The sun's two cover the same space.
uniform vec3 binSides;
// The sun's colour, and 1 if it has shadows. The way to it, and its softness.
uniform vec4 sunColor, sunWay;

vec2 placeAmongBins(vec4 across, vec4 down) {
  return vec2(dot(across.xyz, point) + across.w, dot(down.xyz, point) + down.w);
}

ivec4 binAt(isampler2D table, float side, vec2 place) {
  vec2 bin = clamp(floor(place), 0.0, side - 1.0);
  return wordsAt(table, int(bin.y * side + bin.x));
}

// Where there is no normal, every light is faced squarely.
float facing(vec3 way) {
  return max(dot(normal, way), 1.0 - presenceOf(normal));
}

#ifdef SUN_SHADOWS
void traceBin(isampler2D table, float side, ivec4 bin, vec3 way, inout bool meets) {
#ifdef SUN_SOLIDS
  traceSolids(table, bin.xy, 1.0, way, meets);
#endif
#ifdef SUN_OUTLINES
  traceOutlines(table, bin.zw, int(side * side), way, meets);
#endif
}

// With `isTraced` false it reads no caster, and gives 0.
float sunReaches(bool isTraced) {
  vec2 place = placeAmongBins(sunAcross, sunDown);
  ivec4 still = binAt(stillCasters, binSides.x, place);
  ivec4 moving = binAt(movingCasters, binSides.y, place * (binSides.y / binSides.x));
  int tap = 0;
  float open = 0.0;
#ifdef SOFT_SUN
  do {
    vec3 way = SUN_REACH * (sunWay.xyz + sunWay.w * softTaps[tap]);
#else
    vec3 way = SUN_REACH * sunWay.xyz;
#endif
    bool meets = !isTraced;
    traceBin(stillCasters, binSides.x, still, way, meets);
    traceBin(movingCasters, binSides.y, moving, way, meets);
    open += float(!meets);
    tap++;
#ifdef SOFT_SUN
  } while (tap < TAPS && sunWay.w > 0.0);
#endif
  return open / float(tap);
}
#endif

#ifdef SUN
vec3 sunlight() {
  float share = facing(sunWay.xyz);
#ifdef SUN_SHADOWS
  // A normal map may turn toward a light that is behind its own face, which then shadows it.
  bool isShadowed = all(bvec2(takesShadows, sunColor.a));
  float reached = sunReaches(all(bvec2(isShadowed, share))) * step(0.0, dot(face, sunWay.xyz));
  share *= isShadowed ? reached : 1.0;
#endif
  return sunColor.rgb * share;
}
#endif

#ifdef LAMP_SHADOWS
float lampReaches(int record, vec3 lamp) {
  vec2 away = point.xy - lamp.xy;
  float along = away.x / (abs(away.x) + abs(away.y) + TINY);
  int sector = int((away.y >= 0.0 ? 1.0 - along : 3.0 + along) * float(SECTORS / 4));
  ivec4 chain = wordsAt(lamps, record + 1 + (sector & (SECTORS - 1)));
  int tap = 0;
  float open = 0.0;
#ifdef SOFT_LAMPS
  float softness = intBitsToFloat(chain.z);
  do {
    vec3 way = lamp + softness * softTaps[tap] - start;
#else
    vec3 way = lamp - start;
#endif
    bool meets = false;
    traceSolids(lamps, chain.xy, length(away), way, meets);
    open += float(!meets);
    tap++;
#ifdef SOFT_LAMPS
  } while (tap < TAPS && softness > 0.0);
#endif
  return open / float(tap) * step(0.0, dot(face, lamp - point));
}
#endif

#ifdef LAMPS
void addLamps(inout vec3 light) {
  ivec2 list = binAt(lamps, binSides.z, placeAmongBins(lampAcross, lampDown)).xy;
  if (list.x < list.y) do {
    ivec4 entry = wordsAt(lamps, list.x);
    int record = abs(entry.w);
    vec4 glow = floatsAt(lamps, record);
    vec3 lamp = intBitsToFloat(entry.xyz);
    vec3 way = lamp - point;
    float distance = sqrt(max(dot(way, way), 1e-12));
    float falloff = max(1.0 - distance * glow.w, 0.0);
    float faced = facing(way * (1.0 / distance));
#ifdef NORMALS
    // The art that it hangs within faces it squarely. See src/lighting/bearer.ts.
    if (presenceOf(normal) > presenceOf(face) && wordsAt(lamps, record - 1).w == ownKey) faced = 1.0;
#endif
    float share = falloff * falloff * faced;
#ifdef LAMP_SHADOWS
    if (all(bvec3(entry.w < 0, takesShadows, share))) share *= lampReaches(record, lamp);
#endif
    light += glow.rgb * share;
  } while (++list.x < list.y);
}
#endif

// A premultiplied colour in the light that reaches the surface. A part of it may take no light.
vec3 lit(vec4 color, vec3 unlit) {
#ifdef LIT
  vec3 light = ambient;
#ifdef LAMPS
  addLamps(light);
#endif
#ifdef SUN
  light += sunlight();
#endif
  light = (surface.z & UNLIT) != 0 ? vec3(1.0) : light;
  return min(min(unlit, color.rgb) + max(color.rgb - unlit, 0.0) * light, color.a);
#else
  return color.rgb;
#endif
}
