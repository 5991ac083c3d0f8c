// The blend modes that WebGL's factors cannot do. The twin of src/lighting/blend-modes.ts: change both together.
const int OVERLAY = 4;
const int DARKEN = 5;
const int LIGHTEN = 6;
const int COLOR_DODGE = 7;
const int COLOR_BURN = 8;
const int HARD_LIGHT = 9;
const int SOFT_LIGHT = 10;
const int DIFFERENCE = 11;
// Takes the place of a 0 that is to be divided by.
const float LEAST = 1.0 / 65536.0;

// A copy of the target. See src/render/gpu/backdrop.ts.
uniform sampler2D backdrop;
uniform int blendMode;
uniform vec4 rasterGridSteps;

vec3 hardLight(vec3 under, vec3 over) {
  return mix(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, step(over, vec3(0.5)));
}

vec3 softLight(vec3 under, vec3 over) {
  vec3 lifted = mix(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, step(under, vec3(0.25)));
  return under + (2.0 * over - 1.0) * mix(lifted - under, under * (1.0 - under), step(over, vec3(0.5)));
}

vec3 mixOf(vec3 under, vec3 over) {
  if (blendMode == OVERLAY) return hardLight(over, under);
  if (blendMode == DARKEN) return min(under, over);
  if (blendMode == LIGHTEN) return max(under, over);
  if (blendMode == COLOR_DODGE) return min(under / max(1.0 - over, LEAST), 1.0);
  if (blendMode == COLOR_BURN) return 1.0 - min((1.0 - under) / max(over, LEAST), 1.0);
  if (blendMode == HARD_LIGHT) return hardLight(under, over);
  if (blendMode == SOFT_LIGHT) return softLight(under, over);
  if (blendMode == DIFFERENCE) return abs(under - over);
  return under + over - 2.0 * under * over;
}

vec3 straight(vec4 color) {
  return clamp(color.rgb / max(color.a, LEAST), 0.0, 1.0);
}

// The premultiplied colour that gives the mode's result when it is blended normally.
vec4 mixedWithBackdrop(vec4 over) {
  vec4 under = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
  return vec4(mix(over.rgb, mixOf(straight(under), straight(over)) * over.a, under.a), over.a);
}
