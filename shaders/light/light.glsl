// The twin of src/lighting/illuminator.ts: change both together.
const int SECTORS = 32;
const int TAPS = 12;

// The sharp shadows of moving casters are drawn over a cached picture of lit surfaces, and not into it.
#if defined(CACHED) && defined(SUN_SHADOWS) && !defined(SOFT_SUN)
#define KEEPS_SHADE
#elif defined(MOVING_SOLIDS) || defined(MOVING_OUTLINES)
#define TRACES_MOVING
#endif

uniform highp isampler2D stillTable, movingTable;
uniform highp isampler2D lampTable;
uniform vec3 softTaps[TAPS];

vec2 placeAmongBins(vec4 across, vec4 down, vec3 point) {
  return vec2(dot(across.xyz, point) + across.w, dot(down.xyz, point) + down.w);
}

// A table starts with a square of bins.
ivec4 listsAt(highp isampler2D table, float row, float side, vec2 place) {
  vec2 bin = clamp(floor(place), 0.0, side - 1.0);
  return wordsAt(table, row, int(bin.y * side + bin.x));
}

#ifdef SUN_SHADOWS
// With `isTraced` false it reads no caster, and gives 0.
float sunReaches(Receiver at, bool isTraced) {
  vec2 place = placeAmongBins(sunAcross, sunDown, at.point);
  ivec4 still = listsAt(stillTable, stillRow, stillSide, place);
  vec3 from = startOf(at);
  vec3 way = SUN_REACH * sunWay.xyz;
  float open = 0.0;
#ifdef TRACES_MOVING
  ivec4 moving = listsAt(movingTable, movingRow, movingSide, place * movingScale);
#endif
#ifdef SOFT_SUN
  for (int tap = 0; tap < TAPS; tap++) {
    way = SUN_REACH * (sunWay.xyz + sunWay.w * softTaps[tap]);
#endif
    bool meets = !isTraced;
#ifdef STILL_SOLIDS
    traceSolids(stillTable, stillRow, still.xy, 1.0, at, from, way, meets);
#endif
#ifdef STILL_OUTLINES
    traceOutlines(stillTable, stillRow, still.zw, int(stillSide * stillSide), at, from, way, meets);
#endif
#if defined(TRACES_MOVING) && defined(MOVING_SOLIDS)
    traceSolids(movingTable, movingRow, moving.xy, 1.0, at, from, way, meets);
#endif
#if defined(TRACES_MOVING) && defined(MOVING_OUTLINES)
    traceOutlines(movingTable, movingRow, moving.zw, int(movingSide * movingSide), at, from, way, meets);
#endif
    open += float(!meets);
#ifdef SOFT_SUN
  }
  open /= float(TAPS);
#endif
  return open;
}
#endif

#ifdef LAMP_SHADOWS
float lampReaches(Receiver at, vec3 from, int record, vec3 lamp) {
  vec2 away = at.point.xy - lamp.xy;
  float along = away.x / (abs(away.x) + abs(away.y) + 1e-9);
  int sector = int(mix(3.0 + along, 1.0 - along, away.y >= 0.0) * float(SECTORS / 4));
  ivec4 chain = wordsAt(lampTable, lampRow, record + 1 + (sector & (SECTORS - 1)));
#ifdef SOFT_LAMPS
  float softness = intBitsToFloat(chain.z);
  int tap = 0;
  float open = 0.0;
  do {
    bool meets = false;
    traceSolids(lampTable, lampRow, chain.xy, length(away), at, from, lamp + softness * softTaps[tap] - from, meets);
    open += float(!meets);
  } while (++tap < TAPS && softness > 0.0);
  return open / float(tap);
#else
  bool meets = false;
  traceSolids(lampTable, lampRow, chain.xy, length(away), at, from, lamp - from, meets);
  return float(!meets);
#endif
}
#endif

// Where there is no normal, every light is faced squarely.
float shareOf(vec3 toLamp, float perRadius, vec3 normal) {
  float squared = max(dot(toLamp, toLamp), 1e-12);
  float distance = sqrt(squared);
  float falloff = max(1.0 - distance * perRadius, 0.0);
  return falloff * falloff * max(facing(normal, toLamp) / distance, 1.0 - presenceOf(normal));
}

#ifdef PASSED_LAMPS
// The place, and the colour and 1 / radius, of each lamp that may reach a quad.
flat in vec4 passedLamps[2 * PASSED_LAMPS];

void addLamp(inout vec3 light, Receiver at, vec4 place, vec4 glow) {
  light += glow.rgb * shareOf(place.xyz - at.point, glow.w, at.normal);
}
#endif

// All light but the sun's. A normal map may turn toward a light behind its own face, which then shadows it.
vec3 lampsAt(Receiver at) {
  vec3 light = ambient;
#if defined(PASSED_LAMPS)
  // A loop over them takes half as long again.
  addLamp(light, at, passedLamps[0], passedLamps[1]);
  addLamp(light, at, passedLamps[2], passedLamps[3]);
#if PASSED_LAMPS > 2
  addLamp(light, at, passedLamps[4], passedLamps[5]);
  addLamp(light, at, passedLamps[6], passedLamps[7]);
#endif
#if PASSED_LAMPS > 4
  addLamp(light, at, passedLamps[8], passedLamps[9]);
  addLamp(light, at, passedLamps[10], passedLamps[11]);
#endif
#if PASSED_LAMPS > 6
  addLamp(light, at, passedLamps[12], passedLamps[13]);
  addLamp(light, at, passedLamps[14], passedLamps[15]);
#endif
#elif defined(LAMPS)
  vec3 from = startOf(at);
  ivec2 lamps = listsAt(lampTable, lampRow, lampSide, placeAmongBins(lampAcross, lampDown, at.point)).xy;
  if (lamps.x < lamps.y) do {
    ivec4 place = wordsAt(lampTable, lampRow, lamps.x);
    int record = abs(place.w);
    vec4 glow = floatsAt(lampTable, lampRow, record);
    vec3 lamp = intBitsToFloat(place.xyz);
    float share = shareOf(lamp - at.point, glow.w, at.normal);
#ifdef LAMP_SHADOWS
    if (all(bvec3(place.w < 0, at.takesShadows, share > 0.0))) {
      share *= lampReaches(at, from, record, lamp) * step(0.0, facing(at.face, lamp - at.point));
    }
#endif
    light += glow.rgb * share;
  } while (++lamps.x < lamps.y);
#endif
  return light;
}

vec3 sunAt(Receiver at) {
#ifdef SUN
  float share = max(facing(at.normal, sunWay.xyz), 1.0 - presenceOf(at.normal));
#ifdef SUN_SHADOWS
  bool takesShadows = at.takesShadows;
  float reached = sunReaches(at, share > 0.0 && takesShadows) * step(0.0, facing(at.face, sunWay.xyz));
  share *= takesShadows ? reached : 1.0;
#endif
  return sunColor * share;
#else
  return vec3(0.0);
#endif
}

// A normal map's texel in true space. The matrix takes screen offsets to texels, so that flipped
// or turned art takes its normals along.
vec3 normalOfTexel(vec3 texel, vec4 matrix) {
  vec3 own = texel * 2.0 - 1.0;
  vec2 seen = own.x * normalize(matrix.xy) - own.y * normalize(matrix.zw);
  float forward = own.z * trueSpace.y + seen.y * trueSpace.x;
  vec2 level = vec2(forward + seen.x, forward - seen.x) * sqrt(0.5);
  return normalize(vec3(level, own.z * trueSpace.x - seen.y * trueSpace.y));
}
