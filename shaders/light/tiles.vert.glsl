// Follows picture.vert.glsl, for tiles of the view. An index is 8·tile + corner.
// Three texels for each: its edges in pixels, and the addresses of its lamps' records.
uniform highp isampler2D tiles;

#ifdef PASSED_LAMPS
uniform highp isampler2D lampTable;
flat out vec4 passedLamps[2 * PASSED_LAMPS];

// A lamp's place lies just before its record. Where there is none, a black one stands in.
void passLamp(int address, out vec4 place, out vec4 glow) {
  place = intBitsToFloat(wordsOf(lampTable, max(address - 1, 0))) * float(address > 0);
  glow = intBitsToFloat(wordsOf(lampTable, address)) * float(address > 0);
}
#endif

void main() {
  int tile = 3 * (gl_VertexID >> 3);
  vec4 edges = vec4(wordsOf(tiles, tile));
#ifdef PASSED_LAMPS
  ivec4 lamps = wordsOf(tiles, tile + 1);
  passLamp(lamps.x, passedLamps[0], passedLamps[1]);
  passLamp(lamps.y, passedLamps[2], passedLamps[3]);
#if PASSED_LAMPS > 2
  passLamp(lamps.z, passedLamps[4], passedLamps[5]);
  passLamp(lamps.w, passedLamps[6], passedLamps[7]);
#endif
#if PASSED_LAMPS > 4
  lamps = wordsOf(tiles, tile + 2);
  passLamp(lamps.x, passedLamps[8], passedLamps[9]);
  passLamp(lamps.y, passedLamps[10], passedLamps[11]);
#endif
#if PASSED_LAMPS > 6
  passLamp(lamps.z, passedLamps[12], passedLamps[13]);
  passLamp(lamps.w, passedLamps[14], passedLamps[15]);
#endif
#endif
  placeCorner(mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2)));
}
