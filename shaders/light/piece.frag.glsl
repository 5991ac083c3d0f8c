// The twin of src/lighting/receiver.ts, and of `add` in pixel-shader.ts: change them together.
// src/render/light/piece-notes.ts sets these flags, and those of surface.glsl.
const int OWN_CELL = 1 << 27;
const int ANY_CELL = 1 << 28;
const int MULTIPLY = 2 << 30;
const int BLENDED = 3 << 30;
const int NORMAL_MAP = 512;
// Its stamp has depths, whether or not it uses them, and the normals lie after those.
const int BEHIND_DEPTHS = 1 << 29;
const float EDGE_PIXELS = 2.0;

flat in ivec3 extra;

#ifdef BEHIND_SURFACES
uniform highp sampler2D surfaces;
in vec2 onSurfaces;
#endif

// The nearest to a point among the cells that may own it.
vec2 ownCell(vec2 point, vec4 box) {
  vec2 own = vec2(extra.xx * ivec2(65536, 1) & -65536) * (1.0 / 65536.0) + vec2(extra.yz);
  vec2 cell = floor(point);
  vec2 under = max(min(cell, ceil(box.zw) - 1.0), floor(box.xy));
  return mix(mix(under, own, bvec2(look.z & OWN_CELL)), cell, bvec2(look.z & ANY_CELL));
}

vec4 flashColor() {
  // The highest byte is signed.
  vec4 bytes = vec4(extra.x & ivec4(-1 << 24, 255 << 16, 255 << 8, 255)) * vec4(1.0 / 16777216.0, 1.0 / 65536.0, 1.0 / 256.0, 1.0);
  bytes.x += 256.0 * step(bytes.x, -0.5);
  return fromBytes(bytes * float((look.z & (OWN_CELL | ANY_CELL)) == 0));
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

// `top` is the nearness of the box's top on this ray, and `box` its footprint.
Receiver receiverAt(vec2 point, vec4 box, vec2 ray, vec2 texel, float nearness, float top, bool hit) {
  int flags = look.z;
  float u = clamp(ray.x, footprint.x - footprint.w, footprint.z - footprint.y);
  float sideX = 2.0 * footprint.z - u;
  float sideY = 2.0 * footprint.w + u;
  bool isNearTop = abs(nearness - top) * depthTerms.w < EDGE_PIXELS;
  bool isUnderTop = top < min(sideX, sideY);
  bool looksLikeTop = hit ? isUnderTop : isNearTop;
  bool onTop = lifts.x == lifts.y || looksLikeTop;
  vec3 up = vec3(0.0, 0.0, 1.0);
#if defined(SHAPES) && defined(RAMPS)
  vec2 rise = (slope.y - 1.0 + vec2(slope.x, -slope.x)) / slope.y;
  up = mix(up, normalize(vec3(-rise * heightOfLift(), 1.0)), bvec3(flags & RAMP));
#endif
  bool hasFace = (flags & (CARD | DEPTH_MAP)) == 0;
  Receiver at;
  at.point = vec3(point, (nearness - ray.y) * heightOfLift());
  float facesY = step(sideY, sideX);
#ifdef SIDES
  up = mix(vec3(1.0 - facesY, facesY, 0.0), up, bvec3(onTop));
#endif
  at.face = up * float(hasFace);
  at.normal = mappedNormal(texel, at.face);
  at.footprint = box;
  at.top = mix(1e9, lifts.y * heightOfLift(), !hit && hasFace);
  at.takesShadows = (flags & UNSHADOWED) == 0;
  return at;
}

// Takes and gives premultiplied colour.
vec4 shaded(vec4 color, vec2 ray, vec2 texel, float nearness, float top, bool hit) {
  int flags = look.z;
#ifdef FLASHES
  vec4 flash = flashColor();
  color.rgb = mix(color.rgb, flash.rgb * color.a, flash.a);
#endif
  vec2 shift = vec2(extra.yz);
  vec2 point = vec2(nearness + ray.x, nearness - ray.x) * 0.5 + shift;
  vec4 box = footprint + shift.xyxy;
  vec2 cell = ownCell(point, box);

#if defined(GROUND_NOTES)
  if (any(bvec2(color.a < 0.5, flags & BLENDED))) discard;
  vec2 tilt = floor(mappedNormal(texel, vec3(0.0, 0.0, 1.0)).xy * 127.0 + 128.5);
  return vec4(ivec2(cell + notesShift) & 255, tilt) / 255.0;
#elif defined(GROUND_UNLIT)
  return (flags & UNLIT) != 0 || (flags & BLENDED) == MULTIPLY ? color : vec4(vec3(0.0), color.a);
#elif defined(GROUND_ART)
  return color;
#elif defined(SURFACES)
  Receiver at = receiverAt(point, box, ray, texel, nearness, top, hit);
  return keepSurface(at, color, nearness - ray.y, flags & (UNLIT | UNFOGGED | UNSHADOWED) | THING, cell);
#else

#ifdef BEHIND_SURFACES
  vec4 kept = texture(surfaces, onSurfaces);
  bool isHidden = min(kept.y - (nearness - ray.y), kept.w) > 0.0;
  if (isHidden) discard;
#else
  const bool isHidden = false;
#endif

#if defined(LIT) || defined(FOG)
  // Bytes, as a kept surface has them.
  color.rgb = mix(color.rgb, fromBytes(asBytes(color)).rgb, bvec3(color.a == 1.0));
#endif
#ifdef LIT
  Receiver at = receiverAt(point, box, ray, texel, nearness, top, hit);
  at.takesShadows = all(bvec3(at.takesShadows, !isHidden, color.a > 0.0));
  color.rgb = min(color.rgb * unlessUnlit(lampsAt(at) + sunAt(at), flags), color.a);
#endif

#ifdef FOG
  vec4 fog = fogAt(point, cell) * float((flags & UNFOGGED) == 0);
  // What lies behind a glow is fogged already.
  float isNormal = float((flags & BLENDED) == 0);
  color = vec4(fogged(color, vec4(fog.rgb * isNormal, fog.a)), color.a * max(1.0 - fog.a, isNormal));
#endif
  return color;
#endif
}
