// Shows a band's cached picture, which wraps round at its edges as the camera pans.
uniform highp sampler2D picture;

in vec2 at;
out vec4 color;

void main() {
  vec2 pixel = pixelAt(gl_FragCoord.xy);
  vec4 texel = texture(picture, at);
  float v = (pixel.y * (rayStepWhole.y + rayStepPart.y) + rayStartWhole.y) / LATTICE;
  color = encode(texel, v);
#ifdef DEPTH
  gl_FragDepth = texel.a == 1.0 ? bufferDepth(v - GROUND_SINK, v, cameraDepth) : 1.0;
#endif
}
