// The twin of src/lighting/shadow-ray.ts: change both together.
// src/render/light/caster-table.ts, and the two beside it, say what the tables hold.
//
// Where WebGL runs on the CPU, both sides of a branch run, and it saves only half of their texture
// reads. So all that a scene lacks is left out by macros, and loops test last. A branch or a shift costs
// as much as ten sums, and `&&` or `?:` is a branch unless it chooses between plain names.
// `texture` is the cheapest read, and no texture here has mipmaps.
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
  vec3 parts = vec3(address & ivec3(1023, 255 << 10, -1 << 18));
  return texture(art, parts * vec3(1.0 / 1024.0, vec2(1.0 / 262144.0)) + vec3(0.5 / 1024.0, 0.5 / 256.0, 0.0));
}

// `row` is the share of its height that one row takes, over the 1024 texels of a row.
ivec4 wordsAt(highp isampler2D table, float row, int address) {
  return texture(table, (vec2(address & ivec2(1023, -1024)) + vec2(0.5, 512.0)) * vec2(1.0 / 1024.0, row));
}

vec4 floatsAt(highp isampler2D table, float row, int address) {
  return intBitsToFloat(wordsAt(table, row, address));
}

// For a face or a normal. In a scene of cards and flat things, each points up or is 0.
#if defined(SIDES) || defined(RAMPS) || defined(NORMAL_MAPS)
float facing(vec3 unit, vec3 other) {
  return dot(unit, other);
}

// 1, or 0 where there is none.
float presenceOf(vec3 unit) {
  return step(0.5, dot(unit, unit));
}
#else
float facing(vec3 unit, vec3 other) {
  return unit.z * other.z;
}

float presenceOf(vec3 unit) {
  return unit.z;
}
#endif

vec3 startOf(Receiver at) {
  vec3 toViewer = vec3(vec2(trueSpace.y * sqrt(0.5)), trueSpace.x);
  return at.point + LIFT_OFF * (at.face + toViewer * (1.0 - presenceOf(at.face)));
}

ivec2 sizeOf(ivec4 stamp) {
  return ivec2(vec2(stamp.w & ivec2(65535, -65536)) * vec2(1.0, 1.0 / 65536.0));
}

// Whether the texel at a screen offset from a caster's feet casts. `index` is its place in the stamp.
bool castsAt(vec4 matrix, ivec4 stamp, vec2 offset, out int index) {
  vec2 from = offset + intBitsToFloat(stamp.xy);
  vec2 texel = floor(matrix.xz * from.x + matrix.yw * from.y);
  ivec2 size = sizeOf(stamp);
  vec2 inside = clamp(texel, vec2(0.0), vec2(size - 1));
  index = int(inside.y) * size.x + int(inside.x);
  bool isSolid = artAt(stamp.z + index).a >= 0.5;
  return texel == inside && isSolid;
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
  ivec2 size = sizeOf(stamp);
  int map = stamp.z + size.x * size.y;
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
    int texel;
    if (castsAt(matrix, stamp, point.xy, texel)) {
      ivec4 bytes = ivec4(artAt(map + texel) * 255.0 + 0.5) * ivec4(1, 1 << 8, 1 << 16, 1 << 24);
      float behind = float(bytes.x | bytes.y | bytes.z | bytes.w) * mapScale / LATTICE - point.z;
      meets = all(lessThan(vec2(RELIEF_FRONT, behind), vec2(behind, RELIEF_BACK)));
    }
  } while (all(bvec2(!meets, ++taken < steps)));
  return meets;
}
#endif

// Sets `meets` if a ray meets a solid of a chain. Those farther than `far` from its light are never read.
void traceSolids(highp isampler2D table, float row, ivec2 chain, float far, Receiver at, vec3 from, vec3 way, inout bool meets) {
  way = mix(way, vec3(1e-9), equal(way, vec3(0.0)));
  vec3 pace = 1.0 / way;
  float end = 1.0 - LIGHT_GAP * inversesqrt(dot(way, way));
  if (all(bvec2(!meets, intBitsToFloat(chain.y) <= far))) do {
    ivec4 head = wordsAt(table, row, chain.x);
    vec2 heights = intBitsToFloat(head.xy);
    vec4 footprint = floatsAt(table, row, chain.x + 1);
    vec3 one = (vec3(footprint.xy, heights.x) - from) * pace;
    vec3 other = (vec3(footprint.zw, heights.y) - from) * pace;
    vec3 enter = min(one, other);
    vec3 exit = max(one, other);
    vec2 span = vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(exit.x, exit.y), min(exit.z, end)));
    bool isOwnTop = abs(heights.y - at.top) < 1e-3;
    bool isOther = !(footprint == at.footprint && isOwnTop);
    meets = span.x <= span.y && isOther;
#if defined(WEDGES) || defined(RELIEFS)
    if (head.w != 0 && meets) {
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
  } while (all(bvec2(!meets, intBitsToFloat(chain.y) <= far)));
}

// Takes a ray's start, from the feet of a card that is turned to face along it, to where it crosses that
// card: right of the feet and above them in art pixels, and how far ahead on the ground plane.
mat3 crossingOf(vec3 way) {
  vec3 along = way * inversesqrt(max(dot(way.xy, way.xy), 1e-12));
  float across = mix(trueSpace.z, -trueSpace.z, way.x + way.y < 0.0);
  vec2 up = along.xy * (-along.z * trueSpace.w);
  return mat3(along.y * across, up.x, -along.x, -along.x * across, up.y, -along.y, 0.0, trueSpace.w, 0.0);
}

// The feet of a receiver that is a card. One that stands there too does not shadow it.
vec2 ownFeetOf(Receiver at) {
  return (at.footprint.xy + at.footprint.zw) * 0.5 + 1e9 * presenceOf(at.face);
}

bool standApart(vec2 feet, vec2 others) {
  return dot(feet - others, feet - others) > 1e-6;
}

bool isAhead(vec3 crossing) {
  return min(crossing.y, crossing.z) >= 0.0;
}

// The same for the cards of a list. `arts` is the address from which their arts are numbered.
void traceOutlines(highp isampler2D table, float row, ivec2 list, int arts, Receiver at, vec3 from, vec3 way, inout bool meets) {
  mat3 toCrossing = crossingOf(way);
  vec2 ownFeet = ownFeetOf(at);
  if (all(bvec2(!meets, list.x < list.y))) do {
    ivec4 card = wordsAt(table, row, list.x);
    vec3 feet = intBitsToFloat(card.xyz);
    vec3 crossing = toCrossing * (from - feet);
    vec2 reach = vec2(card.w & ivec2(63 << 19, 63 << 25)) * vec2(8.0 / float(1 << 19), 8.0 / float(1 << 25));
    bool isNear = all(lessThanEqual(min(abs(crossing.xy), 8.0 * 63.0), reach));
    if (all(bvec3(isNear, isAhead(crossing), standApart(ownFeet, feet.xy)))) {
      int own = arts + 2 * (card.w & 524287);
      int texel;
      meets = castsAt(floatsAt(table, row, own), wordsAt(table, row, own + 1), vec2(crossing.x, -crossing.y), texel);
    }
  } while (all(bvec2(!meets, ++list.x < list.y)));
}
