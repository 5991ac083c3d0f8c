// The twin of src/lighting/fog-color.ts: change both together.
#ifdef FOG
uniform highp sampler2D fogColors;

// Premultiplied.
vec4 fogOfCell(vec2 cell) {
  vec2 own = floor(vec2(dot(fogAcross.xy, cell) + fogAcross.z, dot(fogDown.xy, cell) + fogDown.z));
  vec2 inside = clamp(own, vec2(0.0), vec2(fogAcross.w, fogDown.w));
  // The texture holds 0xRRGGBBAA with the lowest byte first. Transparent white is a cell not set.
  vec4 rgba = texture(fogColors, (inside + 0.5) * fogTexel).abgr;
  bool isSet = rgba.r - rgba.a < 1.0;
  return mix(fogOutside, vec4(rgba.rgb * rgba.a, rgba.a), bvec4(own == inside && isSet));
}

// `cell` is the one that owns the point.
vec4 fogAt(vec2 point, vec2 cell) {
#ifdef SMOOTH_FOG
  vec2 between = clamp(point, cell, cell + 1.0) - 0.5;
  vec2 first = floor(between);
  vec2 share = between - first;
  vec4 upper = mix(fogOfCell(first), fogOfCell(first + vec2(1.0, 0.0)), share.x);
  vec4 lower = mix(fogOfCell(first + vec2(0.0, 1.0)), fogOfCell(first + 1.0), share.x);
  return mix(upper, lower, share.y);
#else
  return fogOfCell(cell);
#endif
}

vec3 fogged(vec4 color, vec4 fog) {
  return color.rgb * (1.0 - fog.a) + fog.rgb * color.a;
}
#endif
