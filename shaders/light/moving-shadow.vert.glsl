// Follows picture.vert.glsl, for the shadows of moving casters. An index is 8·address + corner.
// src/render/relight/moving-shadows.ts says what lies at that address.
uniform highp isampler2D shadows;

flat out ivec4 slot, stamp, card;

void main() {
  vec4 edges = vec4(wordsOf(shadows, gl_VertexID >> 3));
  int caster = wordsOf(shadows, (gl_VertexID >> 3) + 1).x;
  slot = wordsOf(shadows, caster);
#ifdef OF_OUTLINES
  stamp = wordsOf(shadows, caster + 1);
  card = wordsOf(shadows, caster + 2);
#else
  slot.z = floatBitsToInt(1.0 / float(1024 * textureSize(shadows, 0).y));
#endif
  placeCorner(mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2)));
}
