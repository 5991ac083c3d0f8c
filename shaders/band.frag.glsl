// Shows a band's cached picture, which wraps round at its edges as the camera pans.
uniform highp sampler2D picture;
// Where the view's first pixel lies in the picture, and the picture's size.
uniform vec4 scroll;

out vec4 color;

void main() {
  vec2 pixel = pixelAt(gl_FragCoord.xy);
  vec2 at = pixel + scroll.xy;
  vec4 texel = texelFetch(picture, ivec2(at - step(scroll.zw, at) * scroll.zw), 0);
  float v = (pixel.y * (rayStepWhole.y + rayStepPart.y) + rayStartWhole.y) / LATTICE;
  color = encode(texel, v);
#ifdef DEPTH
  gl_FragDepth = texel.a == 1.0 ? bufferDepth(v - GROUND_SINK, v) : 1.0;
#endif
}
