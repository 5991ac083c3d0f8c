precision highp float;
precision highp int;

// The same values as in src/geometry/surface.
const float LATTICE = 8192.0;
const float SUBPIXELS = 256.0;
const float DEPTH_STEP = 0.5 / LATTICE;
const float FLOOR_LIFT = 1.0 / 256.0;
const float GROUND_SINK = 1.0 / 256.0;
const float RIM_PIXELS = 1.5;
const float SLOPE_ROUNDING = 0.5137;
const int SHADED = 1;
const int NO_TOP = 2;
const int NO_SIDES = 4;
const int CLIPPED = 8;
const int RIM = 16;
const int RAMP = 32;
const int ON_RAMP = 64;
const int CARD = 128;
const int DEPTH_MAP = 256;
const int FAR_HALF = 4096;
const int RIGHT_HALF = 8192;
const int LEFT_HALF = 32768;
const int HALVES = 61440;
const float HALF_OVERLAP = 1.0 / 64.0 / LATTICE;

// A pixel's ray is (u, v, screen x, screen y), in lattice steps. Whole and fractional parts are
// kept apart, so that 32 bits find the same step as the CPU's 64.
uniform vec4 rayStartWhole;
uniform vec4 rayStartPart;
uniform vec4 rayStepWhole;
uniform vec4 rayStepPart;
// The camera's depth is x·nearness + y·v + z.
uniform vec3 cameraDepth;
// The depth view's grey is x·nearness + y.
uniform vec2 greyOfDepth;

// Two lines of a ray. Each vector holds their whole parts, and then their fractions.
vec2 stepsAt(vec2 pixel, vec4 steps, vec4 starts) {
  return pixel * steps.xy + floor(pixel * steps.zw + starts.zw) + starts.xy;
}

float bufferDepth(float nearness, float v, vec3 camera) {
  return camera.x * nearness + (camera.y * v + camera.z);
}

// Takes and gives premultiplied colour.
vec4 encode(vec4 color, float nearness) {
#ifdef SHOW_DEPTH
  color.rgb = vec3(clamp(greyOfDepth.x * nearness + greyOfDepth.y, 0.0, 1.0) * color.a);
#endif
#ifdef LINEAR_OUTPUT
  // Bytes first, as a cached picture has them.
  color.rgb = color.a == 1.0 ? floor(color.rgb * 255.0 + 0.5) / 255.0 : color.rgb;
  vec3 srgb = color.rgb / max(color.a, 1.0 / 1024.0);
  vec3 curved = pow((srgb + 0.055) / 1.055, vec3(2.4));
  color.rgb = mix(curved, srgb / 12.92, lessThanEqual(srgb, vec3(0.04045))) * color.a;
#endif
  return color;
}
