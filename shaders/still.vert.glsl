// Left, top, right and bottom, in pixels. An index is 8·rectangle + corner.
uniform highp sampler2D rects;
// Where the first pixel lies in the picture, and the picture's size.
uniform vec4 scroll;
uniform vec4 clipOfPixel;
uniform float depthRange;

out vec2 at;
out vec2 onCanvas;
flat out vec4 gridSteps, gridStarts, depthTerms;

void main() {
  vec4 edges = texelFetch(rects, ivec2(gl_VertexID >> 3, 0), 0);
  onCanvas = mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2));
  at = (onCanvas + scroll.xy) / scroll.zw;
  gridSteps = vec4(rayStepWhole.xy, rayStepPart.xy);
  gridStarts = vec4(rayStartWhole.xy, rayStartPart.xy);
  depthTerms = vec4(cameraDepth, depthRange);
  gl_Position = vec4(onCanvas * clipOfPixel.xy + clipOfPixel.zw, 0.5, 1.0);
}
