// Reads a piece's stamp. Stamps lie end to end, row by row, through layers of 1024×256 texels.
#ifndef SHAPES
// `sizes` is as `artRows`.
vec4 fetchByRows(vec2 texel, vec3 sizes) {
  float rows = texel.y * sizes.x + (texel.x * (1.0 / 1024.0) + sizes.y);
  float layers = floor(rows) * (1.0 / 256.0) + sizes.z;
  return textureLod(art, vec3(rows - floor(rows), layers, layers - 0.5), 0.0);
}
#endif

vec4 fetch(vec2 texel) {
#ifdef SHAPES
  return artAt(look.x + int(texel.y) * look.y + int(texel.x));
#else
  return fetchByRows(texel, artRows);
#endif
}

// Its depth map's rows follow its own, and then its normal map's.
vec4 fetchMap(vec2 texel, float map) {
  return fetch(texel + vec2(0.0, map * (limits.y + 1.0)));
}

#ifdef DEPTH_MAPS
const float TEXEL_PARTS = 256.0;

float stepsWithin(vec2 texel) {
  return stepsOfTexel(fetchMap(max(min(texel, limits.xy), 0.0), 1.0));
}

// The twin of `stepsAtPoint` in src/geometry/surface/depth-map.ts.
float stepsAtPoint(vec2 point) {
  vec2 texel = floor(point);
  float own = stepsWithin(texel);
  vec2 before = own - vec2(stepsWithin(texel - vec2(1.0, 0.0)), stepsWithin(texel - vec2(0.0, 1.0)));
  vec2 after = vec2(stepsWithin(texel + vec2(1.0, 0.0)), stepsWithin(texel + vec2(0.0, 1.0))) - own;
  vec2 slopes = clamp(before, min(after, 0.0), max(after, 0.0));
  vec2 parts = trunc((point - texel - 0.5) * TEXEL_PARTS);
  return own + floor(dot(parts, slopes) / TEXEL_PARTS);
}
#endif

#ifdef SMOOTH
const float PARTS = 64.0;
const float BYTE_PARTS = 16.0;

// Premultiplied, in parts of a byte. The levels of a mipmap have straight alpha.
vec4 partsAt(vec2 texel, float width) {
#ifdef SHAPES
  vec4 bytes = toBytes(artAt(levelAddress + int(texel.y) * int(width) + int(texel.x)));
#else
  vec4 bytes = toBytes(fetchByRows(texel, rowsOf(levelAddress, width)));
#endif
  float weight = sharpness < 1.0 ? bytes.a * (BYTE_PARTS / 255.0) : BYTE_PARTS;
  return vec4(floor(bytes.rgb * weight + 0.5), bytes.a * BYTE_PARTS);
}

// The twin of `filterTexel` in src/geometry/surface/filter.ts. `own` is the nearest texel.
vec4 filtered(vec2 offset, vec4 own) {
  // Without the ray's nudge, which would let a texel leak into the next.
  vec2 point = texelOfStep.xz * (offset.x - 0.5) + texelOfStep.yw * (offset.y - 0.5);
  float shrink = min(sharpness, 1.0);
  vec2 last = floor(limits.xy * shrink);
  vec2 place = point * shrink - 0.5;
  vec2 first = floor(place);
  vec2 next = floor(clamp((place - first - 0.5) * max(sharpness, 1.0) + 0.5, 0.0, 1.0) * PARTS + ROUNDING);
  vec2 rest = PARTS - next;
  // It lies within one texel.
  if (shrink == 1.0 && next * rest == vec2(0.0)) return own;
  vec4 corners = clamp(vec4(first, first + 1.0), vec4(0.0), last.xyxy);
  float width = last.x + 1.0;
  vec4 upper = rest.x * partsAt(corners.xy, width) + next.x * partsAt(corners.zy, width);
  vec4 lower = rest.x * partsAt(corners.xw, width) + next.x * partsAt(corners.zw, width);
  vec4 sums = rest.y * upper + next.y * lower;
  bool isFeathered = (look.z & FEATHERED) != 0;
  float share = isFeathered ? 1.0 / (BYTE_PARTS * PARTS * PARTS) : toBytes(own).a / max(sums.a, 1.0);
  vec4 bytes = floor(sums * share + ROUNDING);
  // A driver's division may leave 255 / 255 short of 1, and then nothing would be solid.
  vec4 mean = vec4(bytes.rgb / 255.0, bytes.a == 255.0 ? 1.0 : bytes.a / 255.0);
  return isFeathered || sums.a > 0.0 ? mean : own;
}
#endif
