// The twin of src/shading/illuminator.ts: change both together.
const int SECTORS = 32;

uniform highp usampler2D sunTable;
uniform highp usampler2D lampTable;

// A table starts with a square of bins.
uvec2 listAt(highp usampler2D table, vec4 across, vec4 down, float side, vec3 point) {
  vec2 along = vec2(dot(across.xyz, point) + across.w, dot(down.xyz, point) + down.w);
  vec2 bin = clamp(floor(along), 0.0, side - 1.0);
  return wordsAt(table, uint(int(bin.y * side + bin.x))).xy;
}

float facing(Receiver at, vec3 toLight) {
  return at.normal == vec3(0.0) ? 1.0 : max(dot(at.normal, toLight), 0.0);
}

vec3 lightAt(Receiver at) {
  vec3 light = ambient;
#ifdef SUN
  float ofSun = facing(at, sunWay.xyz);
#ifdef SUN_SHADOWS
  if (at.takesShadows && ofSun > 0.0) {
    uvec2 casters = listAt(sunTable, sunAcross, sunDown, sunSide, at.point);
    ofSun *= reached(sunTable, casters, 1.0, at, SUN_REACH * sunWay.xyz, SUN_REACH * sunWay.w);
    // A normal map may turn toward a light that is behind its own face.
    ofSun *= step(0.0, dot(at.face, sunWay.xyz));
  }
#endif
  light += sunColor * ofSun;
#endif

#ifdef LAMPS
  uvec2 lamps = listAt(lampTable, lampAcross, lampDown, lampSide, at.point);
  for (uint entry = lamps.x; entry < lamps.y; entry++) {
    uvec4 place = wordsAt(lampTable, entry);
    vec4 glow = floatsAt(lampTable, place.w >> 1);
    vec3 toLamp = uintBitsToFloat(place.xyz) - at.point;
    float away = max(length(toLamp), 1e-6);
    float falloff = max(1.0 - away / glow.w, 0.0);
    float share = falloff * falloff * facing(at, toLamp / away);
#ifdef LAMP_SHADOWS
    if ((place.w & 1u) != 0u && at.takesShadows && share > 0.0) {
      float along = -toLamp.x / (abs(toLamp.x) + abs(toLamp.y) + 1e-9);
      int sector = int((toLamp.y <= 0.0 ? 1.0 - along : 3.0 + along) * float(SECTORS / 4));
      uvec4 casters = wordsAt(lampTable, (place.w >> 1) + 1u + uint(sector & (SECTORS - 1)));
      share *= reached(lampTable, casters.xy, length(toLamp.xy), at, toLamp, uintBitsToFloat(casters.z));
      share *= step(0.0, dot(at.face, toLamp));
    }
#endif
    light += glow.rgb * share;
  }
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
