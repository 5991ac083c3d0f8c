// The twin of `isInPolygon` in src/geometry/surface/polygon.ts: change both together.
// A polygon has no art, so polygon.vert.glsl passes its numbers where those of art would be.
bool isInPolygon(vec2 ray) {
  vec4 us = artSteps;
  vec4 vs = artStarts;
  bvec4 runsRight = lessThan(us, us.yzwx);
  vec4 leftU = min(us, us.yzwx);
  vec4 rightU = max(us, us.yzwx);
  vec4 leftV = mix(vs.yzwx, vs, runsRight);
  vec4 rightV = mix(vs, vs.yzwx, runsRight);
  vec4 isBelow = vec4(greaterThan((ray.y - leftV) * (rightU - leftU), (ray.x - leftU) * (rightV - leftV)));
  float crossings = dot(isBelow, step(leftU, vec4(ray.x)) * step(vec4(ray.x), rightU));
#ifdef IDENTIFY
  return (int(crossings) & 1) == 1;
#else
  ivec2 along = ivec2(floor(texelOfStep.xy * (ray - vec2(us.x, vs.x))));
  return (int(crossings) & 1) == 1 && ((along.x + along.y + int(texelOfStep.z)) & 65535) < int(texelOfStep.w);
#endif
}
