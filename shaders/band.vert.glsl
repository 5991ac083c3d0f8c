// Where the view's first pixel lies in the picture, and the picture's size.
uniform vec4 scroll;
uniform vec4 clipOfPixel;
uniform vec2 pixelCount;

out vec2 at;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * pixelCount;
  at = (corner + scroll.xy) / scroll.zw;
  gl_Position = vec4(corner * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
