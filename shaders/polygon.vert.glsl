// src/render/gpu/polygon-table.ts says what the table holds.
uniform isampler2D extras;
uniform int ticks;

// Passes a record's polygon on, and gives the band that holds it: its slope, and its two heights at x = 0.
vec3 readPolygon(int record) {
  ivec4 dashes = wordsAt(extras, 4 * record + 2);
  ivec4 speedAndBand = wordsAt(extras, 4 * record + 3);
  uint shift = uint(dashes.z) - uint(speedAndBand.x) * uint(ticks);
  artSteps = floatsAt(extras, 4 * record);
  artStarts = floatsAt(extras, 4 * record + 1);
  texelOfStep = vec4(intBitsToFloat(dashes.xy), shift >> 16, dashes.w);
  return intBitsToFloat(speedAndBand.yzw);
}

// Moves a corner onto the band, so that a thin line does not cover all its bounds. It stays within the region.
vec2 banded(vec2 point, vec3 band, vec4 pixels, vec4 region, vec4 pixelOfScreen) {
  vec2 ends = clamp(ceil(pixels.xz - 0.5), region.x, region.z);
  vec2 rises = (ends - pixelOfScreen.z) / pixelOfScreen.x * band.x;
  vec2 tops = (rises + band.y) * pixelOfScreen.y + pixelOfScreen.w - 0.5;
  vec2 bottoms = (rises + band.z) * pixelOfScreen.y + pixelOfScreen.w + 0.5;
  vec2 span = vec2(floor(min(tops.x, tops.y)), ceil(max(bottoms.x, bottoms.y)));
  vec2 own = corner();
  vec2 heights = own.y == 0.0 ? tops : bottoms;
  bool fits = span.x >= region.y && span.y <= region.w && bottoms.x - tops.x < pixels.w - pixels.y;
  return vec2(point.x, fits ? (own.x == 0.0 ? heights.x : heights.y) : clamp(point.y, span.x, span.y));
}
