// Follows picture.vert.glsl, for the shadows of moving casters. An index is 8·shadow + corner.
uniform highp isampler2D sunTable;
// Two texels for each: its edges in pixels, and the address of its caster's slot.
uniform highp isampler2D shadows;

flat out ivec4 slot, stamp, card;

void main() {
  int shadow = 2 * (gl_VertexID >> 3);
  vec4 edges = vec4(wordsOf(shadows, shadow));
  int address = wordsOf(shadows, shadow + 1).x;
  slot = wordsOf(sunTable, address);
  stamp = wordsOf(sunTable, address + 1);
  card = wordsOf(sunTable, address + 2);
  placeCorner(mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2)));
}
