// Where the view's first pixel lies in the picture, and the picture's size.
uniform vec4 scroll;
uniform vec4 clipOfPixel;
uniform vec2 pixelCount;

out vec2 at;
// The nearness of level 0, and the ground's depth.
out vec2 level;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * pixelCount;
  at = (corner + scroll.xy) / scroll.zw;
  float v = ((corner.y - 0.5) * (rayStepWhole.y + rayStepPart.y) + rayStartWhole.y) / LATTICE;
  level = vec2(v, bufferDepth(v - GROUND_SINK, v, cameraDepth));
  gl_Position = vec4(corner * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
