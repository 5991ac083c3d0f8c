// Follows picture.frag.glsl. Starts the picture of surfaces with the ground.
void main() {
  Receiver at = groundAt(ownRay());
  vec2 cell;
  vec4 art = readGround(at, cell);
  at.top = art.a;
  color = keepSurface(at, art, 0.0, 0, cell);
  gl_FragDepth = 1.0;
}
