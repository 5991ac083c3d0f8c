// Shows a band's cached picture, which wraps round at its edges as the camera pans.
uniform highp sampler2D picture;

in vec2 at;
in vec2 level;
out vec4 color;

void main() {
  vec4 texel = texture(picture, at);
  color = encode(texel, level.x);
#ifdef DEPTH
  gl_FragDepth = texel.a == 1.0 ? level.y : 1.0;
#endif
}
