// The twin of src/shading/receiver.ts, and of `add` in pixel-shader.ts: change them together.
// src/render/light/piece-notes.ts sets these flags.
const int UNLIT = 1 << 24;
const int UNFOGGED = 1 << 25;
const int UNSHADOWED = 1 << 26;
const int OWN_CELL = 1 << 27;
const int ANY_CELL = 1 << 28;
const int MULTIPLY = 2 << 30;
const int BLENDED = 3 << 30;
const int NORMAL_MAP = 512;
// Its stamp has depths, whether or not it uses them, and the normals lie after those.
const int BEHIND_DEPTHS = 1 << 29;
const float EDGE_PIXELS = 2.0;

// Makes a note of a cell the same whatever cell the points are measured from.
uniform vec2 notesShift;

flat in ivec3 extra;

// The first and the last cell that may own a point of the piece.
vec4 ownCells(vec4 box) {
  vec2 own = vec2(ivec2(extra.x << 16, extra.x) >> 16) + vec2(extra.yz);
  vec4 under = vec4(floor(box.xy), max(floor(box.xy), ceil(box.zw) - 1.0));
  return (look.z & ANY_CELL) != 0 ? vec4(-1e9, -1e9, 1e9, 1e9) : (look.z & OWN_CELL) != 0 ? own.xyxy : under;
}

vec3 mappedNormal(vec2 texel, vec3 otherwise) {
#ifdef NORMAL_MAPS
  if ((look.z & NORMAL_MAP) != 0) {
    float rows = (limits.y + 1.0) * ((look.z & BEHIND_DEPTHS) != 0 ? 2.0 : 1.0);
    return normalOfTexel(fetch(texel + vec2(0.0, rows)).rgb, texelOfStep);
  }
#endif
  return otherwise;
}

// Takes and gives premultiplied colour. `top` is the nearness of the box's top on this ray.
vec4 shaded(vec4 color, vec2 ray, vec2 texel, float nearness, float top, bool hit) {
  int flags = look.z;
  if ((flags & (OWN_CELL | ANY_CELL)) == 0) {
    vec4 flash = vec4((extra.xxxx >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
    color.rgb = mix(color.rgb, flash.rgb * color.a, flash.a);
  }
  vec2 shift = vec2(extra.yz);
  vec2 point = vec2(nearness + ray.x, nearness - ray.x) / 2.0 + shift;
  vec4 box = footprint + shift.xyxy;

#if defined(GROUND_NOTES)
  if (color.a < 0.5 || (flags & BLENDED) != 0) discard;
  vec4 cells = ownCells(box);
  vec2 cell = clamp(floor(point), cells.xy, cells.zw) + notesShift;
  vec2 tilt = floor(mappedNormal(texel, vec3(0.0, 0.0, 1.0)).xy * 127.0 + 128.5);
  return vec4(mod(cell, 256.0), tilt) / 255.0;
#elif defined(GROUND_UNLIT)
  return (flags & UNLIT) != 0 || (flags & BLENDED) == MULTIPLY ? color : vec4(vec3(0.0), color.a);
#elif defined(GROUND_ART)
  return color;
#else

#ifdef LIT
  float heightOfLift = trueSpace.x / trueSpace.y * sqrt(0.5);
  float u = clamp(ray.x, footprint.x - footprint.w, footprint.z - footprint.y);
  float sideX = 2.0 * footprint.z - u;
  float sideY = 2.0 * footprint.w + u;
  bool isNearTop = abs(nearness - top) * depthTerms.w < EDGE_PIXELS;
  bool onTop = lifts.x == lifts.y || (hit ? top < min(sideX, sideY) : isNearTop);
  vec3 up = vec3(0.0, 0.0, 1.0);
#ifdef SHAPES
  vec2 rise = (slope.y - 1.0 + vec2(slope.x, -slope.x)) / slope.y;
  if ((flags & RAMP) != 0) up = normalize(vec3(-rise * heightOfLift, 1.0));
#endif
  bool hasFace = (flags & (CARD | DEPTH_MAP)) == 0;
  Receiver at;
  at.point = vec3(point, (nearness - ray.y) * heightOfLift);
  at.face = !hasFace ? vec3(0.0) : onTop ? up : vec3(sideX < sideY, sideX >= sideY, 0.0);
  at.normal = mappedNormal(texel, at.face);
  at.footprint = box;
  at.top = hasFace && !hit ? lifts.y * heightOfLift : 1e9;
  at.takesShadows = (flags & UNSHADOWED) == 0;
  if ((flags & UNLIT) == 0) color.rgb = min(color.rgb * lightAt(at), color.a);
#endif

#ifdef FOG
  vec4 fog = (flags & UNFOGGED) != 0 ? vec4(0.0) : fogAt(point, ownCells(box));
  color = (flags & BLENDED) != 0 ? color * (1.0 - fog.a) : vec4(color.rgb * (1.0 - fog.a) + fog.rgb * color.a, color.a);
#endif
  return color;
#endif
}
