// Starts every shader. All of them keep to rules that real drivers need, and test/render/drivers holds them to:
// - No structs, whose members some phones keep in 16 bits.
// - No NaN or infinity, even one that is then dropped: a driver may choose between values by arithmetic.
// - No read that needs gradients within a loop or a branch.
// - What two programs must agree on is exact, so that the order of a sum cannot change it.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp sampler2DArray;

// The same values as in src/geometry/surface.
const float LATTICE = 8192.0;
const float SUBPIXELS = 256.0;
const float DEPTH_STEP = 0.5 / LATTICE;
const float FLOOR_LIFT = 1.0 / 256.0;
const float GROUND_SINK = 1.0 / 256.0;
const float RIM_PIXELS = 1.5;
const float SLOPE_ROUNDING = 0.5137;
const float ROUNDING = 0.5137;
const float HALF_OVERLAP = 1.0 / 64.0 / LATTICE;

// A piece's flags, from the same place.
const int SHADED = 1;
const int NO_TOP = 2;
const int NO_SIDES = 4;
const int CLIPPED = 8;
const int RIM = 16;
const int RAMP = 32;
const int ON_RAMP = 64;
const int CARD = 128;
const int DEPTH_MAP = 256;
const int NORMAL_MAP = 512;
const int FEATHERED = 1024;
const int STRETCHED = 2048;
const int FAR_HALF = 4096;
const int RIGHT_HALF = 8192;
const int NEAR_HALF = 16384;
const int LEFT_HALF = 32768;

// Those that src/render/gpu/records.ts adds.
const int UNLIT = 1 << 24;
const int UNFOGGED = 1 << 25;
const int UNSHADOWED = 1 << 26;
const int OWN_CELL = 1 << 27;
const int ANY_CELL = 1 << 28;
const int HAS_DEPTHS = 1 << 29;
const int MULTIPLY = 2 << 30;
const int BLENDED = 3 << 30;

// The depth view's grey is x·nearness + y.
uniform vec2 greyOfDepth;

// A texel of a table. See src/render/gpu/table.ts.
ivec4 wordsAt(isampler2D table, int address) {
  return texelFetch(table, ivec2(address & 2047, address >> 11), 0);
}

vec4 floatsAt(isampler2D table, int address) {
  return intBitsToFloat(wordsAt(table, address));
}

// Two lines of a pixel's ray, in lattice steps. Each vector holds their whole parts and then their
// fractions, so that 32 bits find the same step as the CPU's 64.
vec2 stepsAt(vec2 pixel, vec4 steps, vec4 starts) {
  return pixel * steps.xy + floor(pixel * steps.zw + starts.zw) + starts.xy;
}

// A point's lift is its nearness less its ray's v. The depth is x·lift + y·v + z, in 24-bit steps.
float bufferDepth(float lift, float v, vec3 terms) {
  ivec3 steps = ivec3(terms * vec3(lift, v, 1.0));
  return float(steps.x + steps.y + steps.z) * (1.0 / 16777216.0);
}

// The twin of `keyOfFeet` in src/lighting/owner.ts.
int keyOfFeet(vec2 feet) {
  ivec2 steps = ivec2(floor(feet * 1024.0 + 0.5));
  return steps.x + steps.y * 0x61c88647 + 0x40000000;
}

// Of 0xRRGGBBAA.
vec4 colorOf(int word) {
  return vec4((ivec4(word) >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
}

vec4 toBytes(vec4 color) {
  return floor(color * 255.0 + 0.5);
}

// A solid colour as the nearest bytes. A GPU's own rounding may be off by a tenth of a step.
vec4 rounded(vec4 color) {
  vec3 nearest = floor(color.rgb * 255.0 + 0.5) * (1.0 / 255.0);
  return vec4(mix(color.rgb, nearest, bvec3(color.a == 1.0)), color.a);
}

// Takes and gives premultiplied colour.
vec4 encode(vec4 color, float nearness) {
#ifdef SHOW_DEPTH
  color.rgb = vec3(clamp(greyOfDepth.x * nearness + greyOfDepth.y, 0.0, 1.0) * color.a);
#endif
#ifdef LINEAR_OUTPUT
  vec3 srgb = color.rgb / max(color.a, 1.0 / 1024.0);
  vec3 curved = pow((srgb + 0.055) / 1.055, vec3(2.4));
  color.rgb = mix(curved, srgb / 12.92, lessThanEqual(srgb, vec3(0.04045))) * color.a;
#endif
  return color;
}

// All the art in use. See src/render/gpu/art-texture.ts.
uniform sampler2DArray art;

vec4 artAt(int address) {
  return texelFetch(art, ivec3(address & 1023, (address >> 10) & 255, address >> 18), 0);
}

// For `artRows`.
vec3 rowsOf(int address, float width) {
  return vec3(width, float(address & 1023) + 0.5, 4 * (address >> 10) + 2) / 1024.0;
}

// A depth map's texel, in lattice steps.
float stepsOfTexel(vec4 texel) {
  ivec4 bytes = ivec4(toBytes(texel)) * ivec4(1, 1 << 8, 1 << 16, 1 << 24);
  return float(bytes.x | bytes.y | bytes.z | bytes.w);
}
