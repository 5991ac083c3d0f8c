// The normals of a piece's texel. The twin of src/lighting/receiver.ts: change both together.
#if defined(NORMALS) || defined(MATERIALS)
#define TRUE_NORMALS
#endif

vec3 faceOf(bool isTop, bool isTowardX) {
  vec3 top = UP;
#if defined(SHAPES) && defined(TRUE_NORMALS)
  // Only a ramp has a slope to divide by.
  bool isRamp = (look.z & RAMP) != 0;
  vec2 rise = (slope.y - 1.0 + vec2(slope.x, -slope.x)) / (isRamp ? slope.y : 1.0);
  top = normalize(vec3(rise * (float(isRamp) * -heightOfLift()), 1.0));
#endif
  vec3 side = vec3(isTowardX, !isTowardX, 0.0);
  return (isTop ? top : side) * float((look.z & (CARD | DEPTH_MAP)) == 0);
}

// Flipped or turned art takes its normals along: about the vertical if it lies level, or else in the picture.
vec3 normalOf(vec2 texel, vec3 face) {
#ifdef TRUE_NORMALS
  if ((look.z & NORMAL_MAP) != 0) {
    vec3 own = fetchMap(texel, (look.z & HAS_DEPTHS) != 0 ? 2.0 : 1.0).rgb * 2.0 - 1.0;
    vec4 squares = texelOfStep * texelOfStep;
    vec2 scales = inversesqrt(max(squares.xz + squares.yw, 1e-30));
    bool isLevel = face.z > 0.0;
    float down = isLevel ? own.z * trueSpace.y - own.y * trueSpace.x : -own.y;
    vec2 seen = own.x * scales.x * texelOfStep.xy + down * scales.y * texelOfStep.zw;
    float forward = isLevel ? seen.y : own.z * trueSpace.y + seen.y * trueSpace.x;
    float height = own.z * trueSpace.x + (isLevel ? own.y : -seen.y) * trueSpace.y;
    return normalize(vec3(vec2(forward + seen.x, forward - seen.x) * sqrt(0.5), height));
  }
#endif
  return face;
}
