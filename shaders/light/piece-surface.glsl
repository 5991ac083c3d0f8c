// Makes a surface of a piece's texel. The twin of src/lighting/receiver.ts: change both together.
const float EDGE_PIXELS = 2.0;

// The step from the cell under a place to the nearest that may own it.
vec2 stepToOwnCell(vec2 place) {
  vec2 under = floor(place);
  vec2 within = max(min(under, ceil(footprint.zw) - 1.0), floor(footprint.xy));
  vec2 own = (look.z & OWN_CELL) != 0 ? vec2(owner.xy) : within;
  return (own - under) * float((look.z & ANY_CELL) == 0);
}

// For the ground: the step to its cell, and its normal's x and y.
vec4 groundNotesOf(vec2 ray, vec2 texel) {
  vec2 tilt = floor(normalOf(texel, UP).xy * 127.0 + 128.5);
  return vec4(bytesOfStep(stepToOwnCell(placeOf(ray, 0.0))), tilt) / 255.0;
}

bool isAtJoint(vec2 ray, vec3 face) {
  vec2 sides = footprint.zw - footprint.xy;
  bool isEnd = face.z == 0.0 && 1.5 * dot(sides, face.yx) < dot(sides, face.xy);
  return isEnd && look.y != 0 && abs(ray.x - (footprint.z - footprint.w)) < JOINT;
}

void describeSurface(vec4 own, vec2 ray, vec2 texel, float nearness, vec3 face, bool hit) {
  float lift = nearness - ray.y;
  bool isJoint = isAtJoint(ray, face);
  face = isJoint ? face.yxz : face;
  ivec3 leanings = ivec3(greaterThan(face, vec3(0.0))) * FACE;
  int marks = packBytes(vec3(bytesOfStep(stepToOwnCell(placeOf(ray, lift))), 255.0));
  marks |= look.z & (UNLIT | UNFOGGED | UNSHADOWED) | ACTOR | leanings.x | leanings.y | leanings.z;
  marks |= isJoint ? AT_JOINT : 0;
  // Art that is on its box cannot be within it, so the box may shadow it.
  bool isOnBox = hit && (look.z & (CARD | DEPTH_MAP)) == 0;
  surface = ivec4(packBytes(toBytes(own).rgb), floatBitsToInt(lift), marks, owner.z * int(!isOnBox));
#ifdef NORMALS
  normals = ivec2(packNormal(face), packNormal(normalOf(texel, face)));
#endif
}

#if defined(LIT) || defined(FOG)
// For what the G-buffer cannot hold. The twin of `add` in src/lighting/pixel-shader.ts.
vec4 shadePiece(vec4 own, vec2 ray) {
  // A solid texel must come out as it does from the G-buffer.
  own.rgb = own.a == 1.0 ? unpackBytes(surface.x) / 255.0 : own.rgb;
  receive(ray);
  own.rgb = lit(own, vec3(0.0));
#ifdef FOG
  // What lies behind a glow is fogged already.
  vec4 fog = fogOfSurface();
  float isNormal = float((look.z & BLENDED) == 0);
  own = vec4(fogged(own, vec4(fog.rgb * isNormal, fog.a)), own.a * max(1.0 - fog.a, isNormal));
#endif
  return own;
}
#endif
