// The twin of src/shading/shadow-ray.ts: change both together.
// src/render/light/caster-lists.ts says what the tables hold.
//
// Where WebGL runs on the CPU, a branch saves only its texture reads, and a `for` loop runs its body
// once more than it needs. So all that a scene lacks is left out by macros, and loops test last.
// There `textureLod` also costs under half as much as `texelFetch`.
const int WEDGE = 1;
const float LIFT_OFF = 1.0 / 256.0;
const float LIGHT_GAP = 1.0 / 64.0;
const float SUN_REACH = 128.0;
const float RELIEF_FRONT = 0.15;
const float RELIEF_BACK = 0.9;
const float RELIEF_PIXELS = 2.0;
const float RELIEF_STEPS = 128.0;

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
  return textureLod(art, vec3((vec2(address & 1023, (address >> 10) & 255) + 0.5) * vec2(1.0 / 1024.0, 1.0 / 256.0), address >> 18), 0.0);
}

// `row` is the share of its height that one row takes.
ivec4 wordsAt(highp isampler2D table, float row, int address) {
  return textureLod(table, (vec2(address & 1023, address >> 10) + 0.5) * vec2(1.0 / 1024.0, row), 0.0);
}

vec4 floatsAt(highp isampler2D table, float row, int address) {
  return intBitsToFloat(wordsAt(table, row, address));
}

vec3 startOf(Receiver at) {
  vec3 toViewer = vec3(vec2(trueSpace.y * sqrt(0.5)), trueSpace.x);
  return at.point + LIFT_OFF * (at.face == vec3(0.0) ? toViewer : at.face);
}

// Which of its stamp's texels lies at a screen offset from a caster's feet, or -1 if none casts.
int castingTexel(vec4 matrix, ivec4 stamp, vec2 offset) {
  vec2 from = offset + intBitsToFloat(stamp.xy);
  ivec2 texel = ivec2(floor(matrix.xz * from.x + matrix.yw * from.y));
  ivec2 size = ivec2(stamp.w & 65535, stamp.w >> 16);
  int index = texel.y * size.x + texel.x;
  float alpha = 0.0;
  if (texel == clamp(texel, ivec2(0), size - 1)) alpha = artAt(stamp.z + index).a;
  return alpha >= 0.5 ? index : -1;
}

#ifdef WEDGES
bool meetsWedge(vec3 top, vec3 side, vec3 from, vec3 way, vec2 span) {
  float past = dot(from.xy, side.xy) - side.z;
  float pace = dot(way.xy, side.xy);
  pace = pace == 0.0 ? 1e-9 : pace;
  span = pace > 0.0 ? vec2(span.x, min(span.y, -past / pace)) : vec2(max(span.x, -past / pace), span.y);
  vec3 up = vec3(-top.xy, 1.0);
  vec2 heights = dot(from, up) + span * dot(way, up);
  return span.x <= span.y && min(heights.x, heights.y) < top.z;
}
#endif

#ifdef RELIEFS
// `start` is measured from its feet.
bool meetsRelief(highp isampler2D table, float row, int shape, float mapScale, vec3 start, vec3 way, vec2 span) {
  vec4 matrix = floatsAt(table, row, shape);
  ivec4 stamp = wordsAt(table, row, shape + 1);
  int map = stamp.z + (stamp.w & 65535) * (stamp.w >> 16);
  float steps = clamp((span.y - span.x) * length(way) * trueSpace.z / RELIEF_PIXELS, 1.0, RELIEF_STEPS);
  // Along the ray: the screen offset from the feet, and the nearness.
  float level = trueSpace.z * sqrt(0.5);
  mat3 seen = mat3(level, level * trueSpace.x, 1.0, -level, level * trueSpace.x, 1.0, 0.0, -trueSpace.w, 0.0);
  vec3 first = seen * (start + span.x * way);
  vec3 stride = seen * way * ((span.y - span.x) / steps);
  float taken = 0.5;
  bool meets = false;
  do {
    vec3 point = first + taken * stride;
    int texel = castingTexel(matrix, stamp, point.xy);
    if (texel >= 0) {
      ivec4 bytes = ivec4(artAt(map + texel) * 255.0 + 0.5) << ivec4(0, 8, 16, 24);
      float behind = float(bytes.x | bytes.y | bytes.z | bytes.w) * mapScale / LATTICE - point.z;
      meets = behind > RELIEF_FRONT && behind < RELIEF_BACK;
    }
  } while (!meets && ++taken < steps);
  return meets;
}
#endif

// Whether a ray meets a solid of a chain. Those farther than `far` from its light are never read.
bool meetsSolid(highp isampler2D table, float row, ivec2 chain, float far, Receiver at, vec3 from, vec3 way) {
  way = mix(way, vec3(1e-9), equal(way, vec3(0.0)));
  vec3 pace = 1.0 / way;
  float end = 1.0 - LIGHT_GAP * inversesqrt(dot(way, way));
  bool meets = false;
  if (intBitsToFloat(chain.y) <= far) do {
    ivec4 head = wordsAt(table, row, chain.x);
    vec2 heights = intBitsToFloat(head.xy);
    vec4 footprint = floatsAt(table, row, chain.x + 1);
    vec3 one = (vec3(footprint.xy, heights.x) - from) * pace;
    vec3 other = (vec3(footprint.zw, heights.y) - from) * pace;
    vec3 enter = min(one, other);
    vec3 exit = max(one, other);
    vec2 span = vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(exit.x, exit.y), min(exit.z, end)));
    meets = span.x <= span.y && !(footprint == at.footprint && abs(heights.y - at.top) < 1e-3);
#if defined(WEDGES) || defined(RELIEFS)
    if (meets && head.w != 0) {
      vec4 place = floatsAt(table, row, head.w);
      vec4 more = floatsAt(table, row, head.w + 1);
#ifdef WEDGES
      if (int(place.w) == WEDGE) meets = meetsWedge(place.xyz, more.xyz, from, way, span);
#endif
#ifdef RELIEFS
      if (int(place.w) != WEDGE) meets = meetsRelief(table, row, head.w + 2, more.x, from - place.xyz, way, span);
#endif
    }
#endif
    chain = ivec2(chain.x + 2, head.z);
  } while (!meets && intBitsToFloat(chain.y) <= far);
  return meets;
}

#ifdef OUTLINES
// Whether a ray meets a card of a list, which is turned to face along it. `arts` is the first's art.
bool meetsOutline(highp isampler2D table, float row, ivec2 list, int arts, Receiver at, vec3 from, vec3 way) {
  vec3 along = way * inversesqrt(max(dot(way.xy, way.xy), 1e-12));
  vec2 aside = vec2(along.y, -along.x) * (way.x + way.y < 0.0 ? -trueSpace.z : trueSpace.z);
  vec2 ownFeet = at.face == vec3(0.0) ? (at.footprint.xy + at.footprint.zw) * 0.5 : vec2(1e9);
  float upright = trueSpace.w;
  bool meets = false;
  if (list.x < list.y) do {
    ivec4 card = wordsAt(table, row, list.x);
    vec3 feet = intBitsToFloat(card.xyz);
    vec3 start = from - feet;
    float run = -dot(start.xy, along.xy);
    vec2 offset = vec2(dot(start.xy, aside), (start.z + run * along.z) * upright);
    ivec2 eighths = ivec2(card.w >> 20, card.w >> 26) & 63;
    vec2 reach = mix(8.0 * vec2(eighths), vec2(1e9), equal(eighths, ivec2(63)));
    vec2 apart = ownFeet - feet.xy;
    if (run >= 0.0 && offset.y >= 0.0 && all(lessThan(abs(offset), reach)) && dot(apart, apart) > 1e-6) {
      int own = arts + 2 * (card.w & 1048575);
      meets = castingTexel(floatsAt(table, row, own), wordsAt(table, row, own + 1), vec2(offset.x, -offset.y)) >= 0;
    }
  } while (!meets && ++list.x < list.y);
  return meets;
}
#endif
