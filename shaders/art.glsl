// Reads a piece's stamp. Stamps lie end to end, row by row, through layers of 1024×256 texels.
vec4 fetch(vec2 texel) {
#ifdef SHAPES
  return artAt(look.x + int(texel.y) * look.y + int(texel.x));
#else
  float rows = texel.y * artRows.x + (texel.x * (1.0 / 1024.0) + artRows.y);
  float layers = floor(rows) * (1.0 / 256.0) + artRows.z;
  return textureLod(art, vec3(rows - floor(rows), layers, layers - 0.5), 0.0);
#endif
}

// Its depth map's rows follow its own, and then its normal map's.
vec4 fetchMap(vec2 texel, float map) {
  return fetch(texel + vec2(0.0, map * (limits.y + 1.0)));
}

#ifdef DEPTH_MAPS
const float TEXEL_PARTS = 256.0;

float stepsWithin(vec2 texel) {
  return stepsOfTexel(fetchMap(max(min(texel, limits.xy), 0.0), 1.0));
}

// The twin of `stepsAtPoint` in src/geometry/surface/depth-map.ts.
float stepsAtPoint(vec2 point) {
  vec2 texel = floor(point);
  float own = stepsWithin(texel);
  vec2 before = own - vec2(stepsWithin(texel - vec2(1.0, 0.0)), stepsWithin(texel - vec2(0.0, 1.0)));
  vec2 after = vec2(stepsWithin(texel + vec2(1.0, 0.0)), stepsWithin(texel + vec2(0.0, 1.0))) - own;
  vec2 slopes = clamp(before, min(after, 0.0), max(after, 0.0));
  vec2 parts = trunc((point - texel - 0.5) * TEXEL_PARTS);
  return own + floor(dot(parts, slopes) / TEXEL_PARTS);
}
#endif

// Only the colour is filtered. Alpha stays that of the nearest texel, so no seam opens.
vec3 smoothed(vec2 point, float alpha) {
  vec2 share = fract(point - 0.5);
  vec2 low = max(floor(point - 0.5), 0.0);
  vec2 high = min(floor(point + 0.5), limits.xy);
  vec4 upper = mix(fetch(low), fetch(vec2(high.x, low.y)), share.x);
  vec4 lower = mix(fetch(vec2(low.x, high.y)), fetch(high), share.x);
  vec4 blend = mix(upper, lower, share.y);
  return blend.rgb * (alpha / max(blend.a, 1e-6));
}
