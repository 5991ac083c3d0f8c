// The twin of src/shading/shadow-ray.ts: change both together. 
// src/render/light/caster-lists.ts says what the tables hold.
const int WEDGE = 1;
const int OUTLINE = 2;
const float LIFT_OFF = 1.0 / 256.0;
const float LIGHT_GAP = 1.0 / 64.0;
const float SUN_REACH = 128.0;
const float RELIEF_FRONT = 0.15;
const float RELIEF_BACK = 0.9;
const float RELIEF_PIXELS = 2.0;
const float RELIEF_STEPS = 128.0;
const int TAPS = 12;

uniform vec3 softTaps[TAPS];

// A point on a surface.
struct Receiver {
  vec3 point;
  // That of its face or slope, and that which light sees. Each is 0 where there is none.
  vec3 face;
  vec3 normal;
  // Its own footprint, and the top of the box that it overhangs, which never shadows it.
  vec4 footprint;
  float top;
  bool takesShadows;
};

vec4 artAt(int address) {
  return texelFetch(art, ivec3(address & 1023, (address >> 10) & 255, address >> 18), 0);
}

uvec4 wordsAt(highp usampler2D table, uint address) {
  return texelFetch(table, ivec2(address & 1023u, address >> 10), 0);
}

vec4 floatsAt(highp usampler2D table, uint address) {
  return uintBitsToFloat(wordsAt(table, address));
}

#ifdef CASTING_ART
// Which of its stamp's texels lies at a screen offset from a caster's feet, or -1 if none casts.
int castingTexel(vec4 matrix, uvec4 stamp, vec2 offset) {
  vec2 from = offset + uintBitsToFloat(stamp.xy);
  ivec2 texel = ivec2(floor(matrix.xz * from.x + matrix.yw * from.y));
  ivec2 size = ivec2(stamp.w & 65535u, stamp.w >> 16);
  if (texel != clamp(texel, ivec2(0), size - 1)) return -1;
  int index = texel.y * size.x + texel.x;
  return artAt(int(stamp.z) + index).a >= 0.5 ? index : -1;
}
#endif

// Whether a ray meets what a caster holds between two shares of the way.
bool meetsShape(highp usampler2D table, uint shape, Receiver at, vec3 from, vec3 way, vec2 span) {
  vec4 first = floatsAt(table, shape);
  int kind = int(first.w);
#ifdef WEDGES
  if (kind == WEDGE) {
    vec3 plane = vec3(-first.xy, 1.0);
    vec2 heights = dot(from, plane) + span * dot(way, plane);
    return min(heights.x, heights.y) < first.z;
  }
#endif
#ifdef CASTING_ART
  vec4 matrix = floatsAt(table, shape + 1u);
  uvec4 stamp = wordsAt(table, shape + 2u);
  vec3 start = from - first.xyz;
  if (kind == OUTLINE) {
    vec2 apart = (at.footprint.xy + at.footprint.zw) / 2.0 - first.xy;
    bool isOwn = at.face == vec3(0.0) && dot(apart, apart) < 1e-6;
    float run = length(way.xy);
    float share = -dot(start.xy, way.xy) / (run * run);
    if (isOwn || share < span.x || share > span.y) return false;
    float across = (start.x * way.y - start.y * way.x) / (way.x + way.y < 0.0 ? -run : run);
    return castingTexel(matrix, stamp, vec2(across, -start.z - share * way.z) * trueSpace.zw) >= 0;
  }
#endif
#ifdef RELIEFS
  float mapScale = floatsAt(table, shape + 3u).x;
  int map = int(stamp.z + (stamp.w & 65535u) * (stamp.w >> 16));
  float pixels = (span.y - span.x) * length(way) * trueSpace.z;
  float steps = clamp(pixels / RELIEF_PIXELS, 1.0, RELIEF_STEPS);
  for (float taken = 0.5; taken < steps; taken++) {
    vec3 point = start + mix(span.x, span.y, taken / steps) * way;
    vec2 level = vec2(point.x - point.y, (point.x + point.y) * trueSpace.x) * trueSpace.z * sqrt(0.5);
    int texel = castingTexel(matrix, stamp, level - vec2(0.0, point.z * trueSpace.w));
    if (texel < 0) continue;
    ivec4 bytes = ivec4(artAt(map + texel) * 255.0 + 0.5) << ivec4(0, 8, 16, 24);
    float surface = float(bytes.x | bytes.y | bytes.z | bytes.w) * mapScale / LATTICE;
    float behind = surface - point.x - point.y;
    if (behind > RELIEF_FRONT && behind < RELIEF_BACK) return true;
  }
#endif
  return false;
}

// The share of a light that gets past a list of casters. Those farther than `far` from it are last.
float reached(highp usampler2D table, uvec2 list, float far, Receiver at, vec3 toLight, float spread) {
  vec3 toViewer = vec3(vec2(trueSpace.y * sqrt(0.5)), trueSpace.x);
  vec3 from = at.point + LIFT_OFF * (at.face == vec3(0.0) ? toViewer : at.face);
  toLight += at.point - from;
#ifdef SOFT_SHADOWS
  int taps = spread > 0.0 ? TAPS : 1;
#else
  const int taps = 1;
#endif
  int blocked = 0;
  int open = taps;
  for (uint entry = list.x; entry < list.y && open > 0; entry += 2u) {
    uvec4 head = wordsAt(table, entry);
    vec3 heights = uintBitsToFloat(head.xyz);
    if (heights.z > far) break;
    vec4 footprint = floatsAt(table, entry + 1u);
    if (footprint == at.footprint && abs(heights.y - at.top) < 1e-3) continue;
    vec3 low = vec3(footprint.xy, heights.x) - from;
    vec3 high = vec3(footprint.zw, heights.y) - from;
#ifdef SOFT_SHADOWS
    for (int tap = 0; tap < taps; tap++) {
      vec3 way = toLight + spread * softTaps[tap];
#else
    {
      const int tap = 0;
      vec3 way = toLight;
#endif
      way = mix(way, vec3(1e-9), equal(way, vec3(0.0)));
      vec3 one = low / way;
      vec3 other = high / way;
      vec3 enter = min(one, other);
      vec3 exit = max(one, other);
      float end = 1.0 - LIGHT_GAP / length(way);
      vec2 span = vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(exit.x, exit.y), min(exit.z, end)));
      bool meets = span.x <= span.y && (blocked >> tap & 1) == 0;
#if defined(WEDGES) || defined(CASTING_ART)
      if (meets && head.w != 0u) meets = meetsShape(table, head.w, at, from, way, span);
#endif
      blocked |= int(meets) << tap;
      open -= int(meets);
    }
  }
  return float(open) / float(taps);
}
