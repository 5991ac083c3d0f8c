// Fogs a surface.
vec4 fogOfSurface() {
  vec2 cell = floor(point.xy) + unpackBytes(surface.z).xy - 128.0;
#ifdef SMOOTH_FOG
  vec4 fog = smoothFogOf(point.xy, cell);
#else
  vec4 fog = fogOfCell(cell);
#endif
  return fog * float((surface.z & UNFOGGED) == 0);
}

vec3 fogged(vec4 color, vec4 fog) {
  return color.rgb * (1.0 - fog.a) + fog.rgb * color.a;
}
