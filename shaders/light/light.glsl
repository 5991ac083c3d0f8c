// The twin of src/shading/illuminator.ts: change both together.
const int SECTORS = 32;
const int TAPS = 12;

uniform highp isampler2D sunTable;
uniform highp isampler2D lampTable;
uniform vec3 softTaps[TAPS];

// A table starts with a square of bins.
ivec4 listsAt(highp isampler2D table, float row, vec4 across, vec4 down, float side, vec3 point) {
  vec2 along = vec2(dot(across.xyz, point) + across.w, dot(down.xyz, point) + down.w);
  vec2 bin = clamp(floor(along), 0.0, side - 1.0);
  return wordsAt(table, row, int(bin.y * side + bin.x));
}

#ifdef SUN_SHADOWS
float sunReaches(Receiver at, vec3 from) {
  ivec4 lists = listsAt(sunTable, sunRow, sunAcross, sunDown, sunSide, at.point);
  vec3 way = SUN_REACH * sunWay.xyz;
  float open = 0.0;
#ifdef SOFT_SUN
  for (int tap = 0; tap < TAPS; tap++) {
    way = SUN_REACH * (sunWay.xyz + sunWay.w * softTaps[tap]);
#endif
    bool meets = false;
#ifdef SUN_SOLIDS
    meets = meetsSolid(sunTable, sunRow, lists.xy, 1.0, at, from, way);
#endif
#ifdef OUTLINES
    if (!meets) meets = meetsOutline(sunTable, sunRow, lists.zw, int(sunSide * sunSide), at, from, way);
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
  int sector = int((away.y >= 0.0 ? 1.0 - along : 3.0 + along) * float(SECTORS / 4));
  ivec4 chain = wordsAt(lampTable, lampRow, record + 1 + (sector & (SECTORS - 1)));
#ifdef SOFT_LAMPS
  float softness = intBitsToFloat(chain.z);
  int tap = 0;
  float open = 0.0;
  do {
    vec3 way = lamp + softness * softTaps[tap] - from;
    open += float(!meetsSolid(lampTable, lampRow, chain.xy, length(away), at, from, way));
  } while (++tap < TAPS && softness > 0.0);
  return open / float(tap);
#else
  return float(!meetsSolid(lampTable, lampRow, chain.xy, length(away), at, from, lamp - from));
#endif
}
#endif

// A normal map may turn toward a light that is behind its own face, which then shadows it.
vec3 lightAt(Receiver at) {
  vec3 light = ambient;
  vec3 from = startOf(at);
  // Added to n · l, it gives 1 where there is no normal.
  float lacking = float(at.normal == vec3(0.0));
#ifdef SUN
  float ofSun = max(dot(at.normal, sunWay.xyz), 0.0) + lacking;
#ifdef SUN_SHADOWS
  if (at.takesShadows && ofSun > 0.0) ofSun *= sunReaches(at, from) * step(0.0, dot(at.face, sunWay.xyz));
#endif
  light += sunColor * ofSun;
#endif

#ifdef LAMPS
  ivec2 lamps = listsAt(lampTable, lampRow, lampAcross, lampDown, lampSide, at.point).xy;
  if (lamps.x < lamps.y) do {
    ivec4 place = wordsAt(lampTable, lampRow, lamps.x);
    vec4 glow = floatsAt(lampTable, lampRow, place.w >> 1);
    vec3 lamp = intBitsToFloat(place.xyz);
    vec3 toLamp = lamp - at.point;
    float squared = max(dot(toLamp, toLamp), 1e-12);
    float nearby = inversesqrt(squared);
    float falloff = max(1.0 - squared * nearby * glow.w, 0.0);
    float share = falloff * falloff * (max(dot(at.normal, toLamp) * nearby, 0.0) + lacking);
#ifdef LAMP_SHADOWS
    if ((place.w & 1) != 0 && at.takesShadows && share > 0.0) {
      share *= lampReaches(at, from, place.w >> 1, lamp) * step(0.0, dot(at.face, toLamp));
    }
#endif
    light += glow.rgb * share;
  } while (++lamps.x < lamps.y);
#endif
  return light;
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
