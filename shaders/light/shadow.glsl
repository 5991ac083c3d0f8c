// The twin of src/lighting/shadow-ray.ts: change both together.
// src/render/light/caster-table.ts, and the two beside it, say what the tables hold.
const int WEDGE = 1;
const float LIGHT_GAP = 1.0 / 64.0;
const float RELIEF_FRONT = 0.15;
const float RELIEF_BACK = 0.9;
const float RELIEF_PIXELS = 2.0;
const float RELIEF_STEPS = 128.0;

// Takes the place of a 0 that is to be divided by.
const float TINY = 1e-9;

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
bool meetsWedge(vec3 top, vec3 side, vec3 way, vec2 span) {
  float past = dot(start.xy, side.xy) - side.z;
  float pace = dot(way.xy, side.xy);
  pace += TINY * float(pace == 0.0);
  span = pace > 0.0 ? vec2(span.x, min(span.y, -past / pace)) : vec2(max(span.x, -past / pace), span.y);
  vec3 up = vec3(-top.xy, 1.0);
  vec2 heights = dot(start, up) + span * dot(way, up);
  return span.x <= span.y && min(heights.x, heights.y) < top.z;
}
#endif

#ifdef RELIEFS
bool meetsRelief(isampler2D table, int artAddress, vec3 feet, float mapScale, vec3 way, vec2 span) {
  vec4 matrix = floatsAt(table, artAddress);
  ivec4 stamp = wordsAt(table, artAddress + 1);
  ivec2 size = sizeOf(stamp);
  int map = stamp.z + size.x * size.y;
  float steps = clamp((span.y - span.x) * length(way) * trueSpace.z / RELIEF_PIXELS, 1.0, RELIEF_STEPS);
  // Along the ray: the screen offset from the feet, and the nearness.
  float level = trueSpace.z * sqrt(0.5);
  mat3 seen = mat3(level, level * trueSpace.x, 1.0, -level, level * trueSpace.x, 1.0, 0.0, -trueSpace.w, 0.0);
  vec3 first = seen * (start - feet + span.x * way);
  vec3 stride = seen * way * ((span.y - span.x) / steps);
  float taken = 0.5;
  bool meets = false;
  do {
    vec3 along = first + taken * stride;
    int texel;
    if (castsAt(matrix, stamp, along.xy, texel)) {
      float behind = stepsOfTexel(artAt(map + texel)) * mapScale / LATTICE - along.z;
      meets = all(bvec2(RELIEF_FRONT < behind, behind < RELIEF_BACK));
    }
  } while (all(bvec2(!meets, ++taken < steps)));
  return meets;
}
#endif

// Sets `meets` if a ray meets a solid of a chain. Those farther than `far` from its light are never read.
void traceSolids(isampler2D table, ivec2 chain, float far, vec3 way, inout bool meets) {
  way += TINY * vec3(equal(way, vec3(0.0)));
  vec3 pace = 1.0 / way;
  float end = 1.0 - LIGHT_GAP * inversesqrt(dot(way, way));
  if (all(bvec2(!meets, intBitsToFloat(chain.y) <= far))) do {
    ivec4 head = wordsAt(table, chain.x);
    vec2 heights = intBitsToFloat(head.xy);
    vec4 box = floatsAt(table, chain.x + 1);
    vec3 one = (vec3(box.xy, heights.x) - start) * pace;
    vec3 other = (vec3(box.zw, heights.y) - start) * pace;
    vec3 enter = min(one, other);
    vec3 exit = max(one, other);
    vec2 span = vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(exit.x, exit.y), min(exit.z, end)));
    meets = all(bvec2(span.x <= span.y, head.w != ownKey));
#if defined(WEDGES) || defined(RELIEFS)
    if (head.w < 0 && meets) {
      vec4 place = floatsAt(table, -head.w);
      ivec4 more = wordsAt(table, 1 - head.w);
#ifdef WEDGES
      if (int(place.w) == WEDGE) meets = more.w != ownKey && meetsWedge(place.xyz, intBitsToFloat(more.xyz), way, span);
#endif
#ifdef RELIEFS
      if (int(place.w) != WEDGE) meets = meetsRelief(table, 2 - head.w, place.xyz, intBitsToFloat(more.x), way, span);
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
  float across = trueSpace.z * (1.0 - 2.0 * float(way.x + way.y < 0.0));
  vec2 up = along.xy * (-along.z * trueSpace.w);
  return mat3(along.y * across, up.x, -along.x, -along.x * across, up.y, -along.y, 0.0, trueSpace.w, 0.0);
}

// The same for the cards of a list. `arts` is the address from which their arts are numbered.
void traceOutlines(isampler2D table, ivec2 list, int arts, vec3 way, inout bool meets) {
  mat3 toCrossing = crossingOf(way);
  bool hasFace = presenceOf(face) > 0.0;
  if (all(bvec2(!meets, list.x < list.y))) do {
    ivec4 card = wordsAt(table, list.x);
    vec3 feet = intBitsToFloat(card.xyz);
    vec3 crossing = toCrossing * (start - feet);
    vec2 reach = vec2(card.w & ivec2(63 << 19, 63 << 25)) * vec2(8.0 / float(1 << 19), 8.0 / float(1 << 25));
    bool isNear = all(lessThanEqual(min(abs(crossing.xy), 8.0 * 63.0), reach));
    bool isOther = any(bvec2(hasFace, keyOfFeet(feet.xy) != ownKey));
    if (all(bvec3(isNear, min(crossing.y, crossing.z) >= 0.0, isOther))) {
      int own = arts + 2 * (card.w & 524287);
      int texel;
      meets = castsAt(floatsAt(table, own), wordsAt(table, own + 1), vec2(crossing.x, -crossing.y), texel);
    }
  } while (all(bvec2(!meets, ++list.x < list.y)));
}
