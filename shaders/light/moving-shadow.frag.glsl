// Follows picture.frag.glsl. Where one moving caster hides the sun, it shows the colour without the sun.
uniform highp sampler2D shade;
uniform highp isampler2D shadows;

flat in ivec4 slot, stamp, card;

void main() {
  Receiver at = groundAt(ownRay());
  vec4 surface = texture(surfaces, firstPlaces.xy);
  takeSurface(at, surface, firstPlaces.xy);
  vec3 from = startOf(at);
  vec3 way = SUN_REACH * sunWay.xyz;
  bool meets = false;
#ifdef OF_OUTLINES
  vec3 feet = intBitsToFloat(card.xyz);
  vec3 crossing = crossingOf(way) * (from - feet);
  int texel;
  bool casts = castsAt(intBitsToFloat(slot), stamp, vec2(crossing.x, -crossing.y), texel);
  if (isAhead(crossing) && casts) {
    at.footprint = texture(footprints, firstPlaces.xy);
    meets = standApart(ownFeetOf(at), feet.xy);
    color = texture(shade, firstPlaces.zw);
  }
#else
  at.footprint = texture(footprints, firstPlaces.xy);
  traceSolids(shadows, intBitsToFloat(slot.z), slot.xy, 1.0, at, from, way, meets);
  color = texture(shade, firstPlaces.zw);
#endif
  if (!(at.takesShadows && meets)) discard;
  color = encode(color, 0.0);
}
