// Chooses how a piece's art is filtered. The twin of src/geometry/surface/filter.ts: change both together.
const float DENSE = 1.02;
const int LEVELS = 10;

// A pixel's area; the texels in it above which art is filtered, and stretched art; 1 if the filter is linear.
uniform vec4 sampling;
uniform bool hasLevels;

void chooseFilter() {
  float density = abs(texelOfStep.x * texelOfStep.w - texelOfStep.y * texelOfStep.z) * (SUBPIXELS * SUBPIXELS);
  // A plain box has no art, and its matrix may hold anything.
  float area = look.y == 0 ? 0.0 : density * sampling.x;
  int exponent = (floatBitsToInt(area * DENSE) >> 23) - 127;
  int level = hasLevels ? clamp(exponent >> 1, 0, LEVELS) : 0;
  levelAddress = look.x;
  for (int i = 1; i <= level; i++) {
    ivec2 size = (ivec2(limits.xy) >> i) + 1;
    levelAddress -= size.x * size.y;
  }
  float enlarged = floor(16.0 * inversesqrt(max(area, 1e-12)) + ROUNDING) / 16.0;
  sharpness = level > 0 ? intBitsToFloat((127 - level) << 23) : sampling.w > 0.0 ? 1.0 : max(enlarged, 1.0);
  sharpness *= float(area > ((look.z & STRETCHED) != 0 ? sampling.z : sampling.y));
}
