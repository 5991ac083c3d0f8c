// There are no attributes. An index is 8·record + 4·(only the top face's rows) + corner.
uniform highp usampler2D records;
uniform vec4 pixelOfScreen;
uniform vec4 clipOfPixel;
uniform vec2 pixelCount;
// Half a tile's height, and the screen y of the grid's origin.
uniform vec2 screenOfV;
uniform bool asSilhouette;

flat out vec4 footprint;
// The floor's and the top's lift, the x + y that a card or a depth map stands at, and the map's scale.
flat out vec4 lifts;
flat out vec2 artOrigin;
flat out vec4 texelOfScreen;
flat out vec2 artSize;
flat out int artAddress;
flat out vec4 tint;
flat out int flags;
#ifdef SHAPES
flat out vec3 slope;
flat out vec4 fill;
#endif

vec4 bytesOf(uint word) {
  return vec4(uvec4(word >> 24, word >> 16, word >> 8, word) & 255u);
}

void main() {
  int record = gl_VertexID >> 3;
  ivec2 at = ivec2((record & 255) * 7, record >> 8);
  vec4 edges = uintBitsToFloat(texelFetch(records, at, 0));
  footprint = uintBitsToFloat(texelFetch(records, at + ivec2(1, 0), 0));
  vec4 liftsAndOrigin = uintBitsToFloat(texelFetch(records, at + ivec2(2, 0), 0));
  texelOfScreen = uintBitsToFloat(texelFetch(records, at + ivec2(3, 0), 0));
  uvec4 look = texelFetch(records, at + ivec2(4, 0), 0);

  uvec4 shape = texelFetch(records, at + ivec2(6, 0), 0);
  flags = int(shape.x);
  lifts = vec4(liftsAndOrigin.xy, uintBitsToFloat(shape.yz));
  artOrigin = liftsAndOrigin.zw;
  artAddress = int(look.x);
  artSize = vec2(look.y & 65535u, look.y >> 16);
  tint = vec4(bytesOf(look.z).yzw / 255.0, 1.0);
#ifdef SHAPES
  uvec4 extras = texelFetch(records, at + ivec2(5, 0), 0);
  slope = uintBitsToFloat(extras.xyz);
  fill = bytesOf(extras.w) / 255.0;
  if (!asSilhouette) tint.a = uintBitsToFloat(look.w);
#else
  tint.a = uintBitsToFloat(look.w);
#endif

  if ((gl_VertexID & 4) != 0) {
    float lowestOfTop = (footprint.z + footprint.w - lifts.y) * screenOfV.x + screenOfV.y;
    edges.w = min(edges.w, lowestOfTop + 1.0);
  }
  // Whole pixels only, so that the fragment shader alone decides coverage, also with antialiasing.
  vec4 centres = edges * pixelOfScreen.xyxy + pixelOfScreen.zwzw - 0.5;
  vec2 first = clamp(ceil(centres.xy), vec2(0.0), pixelCount);
  vec2 last = clamp(floor(centres.zw) + 1.0, first, pixelCount);
  vec2 corner = mix(first, last, bvec2(gl_VertexID & 1, gl_VertexID & 2));
  gl_Position = vec4(corner * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
