// Shows a picture on the background. With DEPTH it is the ground, which hides what lies below level 0.
uniform sampler2D picture;

in vec2 onRaster;
out vec4 color;

void main() {
  float v = stepsAt(floor(onRaster), gridSteps, gridStarts).y * (1.0 / LATTICE);
  vec4 texel = texture(picture, inPicture);
  color = encode(texel, v) + underlay * (1.0 - texel.a);
#ifdef DEPTH
  gl_FragDepth = texel.a == 1.0 ? bufferDepth(-GROUND_SINK, v, depthTerms) : 1.0;
#endif
}
