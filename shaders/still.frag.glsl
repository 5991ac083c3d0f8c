// Copies rectangles of a cached picture. With DEPTH, its depths become the camera's.
uniform highp sampler2D picture;
uniform highp sampler2D depths;

in vec2 at;
in vec2 onCanvas;
// `cameraDepth`, and the range of nearness that the cached depths span.
flat in vec4 gridSteps, gridStarts, depthTerms;
out vec4 color;

void main() {
  color = encode(texture(picture, at), 0.0);
#ifdef DEPTH
  if (color.a == 0.0) discard;
  float depth = texture(depths, at).r;
  float v = stepsAt(floor(onCanvas), gridSteps, gridStarts).y * (1.0 / LATTICE);
  gl_FragDepth = depth == 1.0 ? 1.0 : bufferDepth((0.5 - depth) * depthTerms.w, v, depthTerms.xyz);
#endif
}
