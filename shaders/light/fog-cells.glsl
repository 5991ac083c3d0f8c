// The twin of src/lighting/fog-color.ts: change both together.
uniform sampler2D fogColors;
// A cell's column and row in the texture are x·cell.x + y·cell.y + z, and the last is w.
uniform vec4 fogAcross, fogDown;
uniform vec4 fogOutside;
// How far a cell's colour reaches toward its neighbours': half a cell if the fog is smooth, or else 0.
uniform float fogSpread;

// Premultiplied.
vec4 fogOfCell(vec2 cell) {
  vec2 own = floor(vec2(dot(fogAcross.xy, cell) + fogAcross.z, dot(fogDown.xy, cell) + fogDown.z));
  vec2 inside = clamp(own, vec2(0.0), vec2(fogAcross.w, fogDown.w));
  // The texture holds 0xRRGGBBAA with the lowest byte first. Transparent white is a cell not set.
  vec4 rgba = texelFetch(fogColors, ivec2(inside), 0).abgr;
  bool isSet = all(bvec2(own == inside, rgba.r - rgba.a < 1.0));
  vec4 premultiplied = vec4(rgba.rgb * rgba.a, rgba.a);
  return isSet ? premultiplied : fogOutside;
}

// At a place that belongs to a cell.
vec4 smoothFogOf(vec2 place, vec2 cell) {
  vec2 between = clamp(place - 0.5, cell - fogSpread, cell + fogSpread);
  vec2 first = floor(between);
  vec2 share = between - first;
  vec4 upper = mix(fogOfCell(first), fogOfCell(first + vec2(1.0, 0.0)), share.x);
  vec4 lower = mix(fogOfCell(first + vec2(0.0, 1.0)), fogOfCell(first + 1.0), share.x);
  return mix(upper, lower, share.y);
}
