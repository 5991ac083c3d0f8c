// The twin of samplePiece in src/geometry/surface/sample.ts: change both together.
// Without SHAPES it draws only art on upright boxes, which is much less work.
uniform highp sampler2DArray art;
uniform bool asSilhouette;
uniform bool asGround;

layout(location=0) out vec4 color;

// Stamps lie end to end, row by row, through layers of 1024×256 texels.
vec4 fetch(vec2 texel) {
#ifdef SHAPES
  int address = look.x + int(texel.y) * look.y + int(texel.x);
  return texelFetch(art, ivec3(address & 1023, (address >> 10) & 255, address >> 18), 0);
#else
  float rows = texel.y * artRows.x + (texel.x * (1.0 / 1024.0) + artRows.y);
  float layers = floor(rows) * (1.0 / 256.0) + artRows.z;
  return texture(art, vec3(rows - floor(rows), layers, layers - 0.5));
#endif
}

#ifdef SMOOTH
// Only the colour is filtered. Alpha stays that of the nearest texel, so no seam opens.
vec4 smoothed(vec2 point, float alpha) {
  vec2 share = fract(point - 0.5);
  vec2 low = max(floor(point - 0.5), 0.0);
  vec2 high = min(floor(point + 0.5), limits.xy);
  vec4 upper = mix(fetch(low), fetch(vec2(high.x, low.y)), share.x);
  vec4 lower = mix(fetch(vec2(low.x, high.y)), fetch(high), share.x);
  vec4 blend = mix(upper, lower, share.y);
  return blend * (alpha / max(blend.a, 1e-6));
}
#endif

float applyCut(float nearness, vec2 ray);

void main() {
  vec2 pixel = floor(onCanvas);
  vec2 ray = stepsAt(pixel, gridSteps, gridStarts) * (1.0 / LATTICE);
  int flags = look.z;

  vec2 offset = stepsAt(pixel, artSteps, artStarts);
  vec2 point = texelOfStep.xz * offset.x + texelOfStep.yw * offset.y;
  vec2 inside = max(min(floor(point), limits.xy), 0.0);
  vec4 texel = fetch(inside);
  bool shown = inside == floor(point) && texel.a > 0.0;
#ifdef SMOOTH
  texel.rgb = smoothed(point, texel.a).rgb;
#endif

#ifdef SHAPES
  bool plain = look.y == 0;
  shown = shown || plain;
  float alpha = (plain ? 1.0 : texel.a) * tint.a;
#else
  float alpha = texel.a * tint.a;
#endif
  shown = shown && alpha >= limits.z && alpha <= limits.w;
  vec3 rgb = texel.rgb * tint.rgb;

  float u = clamp(ray.x, footprint.x - footprint.w, footprint.z - footprint.y);
  float sideX = 2.0 * footprint.z - u;
  float sideY = 2.0 * footprint.w + u;
  float side = min(sideX, sideY);
  float rear = max(2.0 * footprint.x - u, 2.0 * footprint.y + u);
  float base = ray.y + lifts.x;
  float top = ray.y + lifts.y;
  float back = max(rear, base);
  bool isFlat = lifts.x == lifts.y;
#ifdef SHAPES
  // Measured from its cell's far corner, where the numbers are small, and alike for all that lies there.
  vec2 cell = floor(footprint.xy);
  float corner = cell.x + cell.y;
  float aside = ray.x - (cell.x - cell.y);
  float along = slope.x * aside + slope.y * (top - corner) + slope.z;
  float plane = corner + floor(along * LATTICE + SLOPE_ROUNDING) / LATTICE;
  bool faces = slope.y > 0.0;
  float past = (flags & (LEFT_HALF | RIGHT_HALF)) != 0 ? aside : min(side - corner, faces ? along : top - corner) - 1.0;
  shown = shown && ((flags & HALVES) == 0 || ((flags & (LEFT_HALF | FAR_HALF)) != 0 ? -past : past) > -HALF_OVERLAP);
  bool isRamp = (flags & RAMP) != 0;
  top = isRamp && faces ? min(top, plane) : top;
  back = isRamp && !faces ? max(back, plane) : back;
#endif
  float front = min(side, top);
  bool hit = u == ray.x && front >= back;

  float beyond = max(min(side, max(top, rear + 2.0 * DEPTH_STEP)), base + FLOOR_LIFT);
  beyond -= alpha < 1.0 ? DEPTH_STEP : 0.0;
  bool isCard = (flags & CARD) != 0;
  float lift = (flags & (CARD | DEPTH_MAP)) != 0 ? FLOOR_LIFT + DEPTH_STEP : FLOOR_LIFT;
  float nearness = isCard ? max(lifts.z, base + lift) : isFlat ? base : hit ? front : beyond;
#ifdef MAPS
  // The map's rows follow the stamp's.
  ivec4 depthBytes = ivec4(fetch(inside + vec2(0.0, limits.y + 1.0)) * 255.0 + 0.5) << ivec4(0, 8, 16, 24);
  float steps = floor(float(depthBytes.x | depthBytes.y | depthBytes.z | depthBytes.w) * lifts.w);
  nearness = (flags & DEPTH_MAP) != 0 ? max(lifts.z + steps / LATTICE, base + lift) : nearness;
#endif

#ifdef SHAPES
  bool onTop = hit ? top < side : isFlat;
  shown = shown && (hit || !(plain || (flags & CLIPPED) != 0));
  shown = shown && (flags & (onTop ? NO_TOP : NO_SIDES)) == 0;
  shown = shown && ((flags & RIM) == 0 || min(side - back, top - rear) * depthTerms.w <= RIM_PIXELS);
  nearness = (flags & ON_RAMP) != 0 && faces ? max(nearness, plane + lift) : nearness;

  float shade = onTop ? 1.0 : sideX < sideY ? 5.0 / 8.0 : 13.0 / 16.0;
  shade = isRamp && (onTop || !plain) ? float(flags >> 16 & 255) / 128.0 : shade;
  rgb = plain ? tint.rgb : rgb;
  vec3 dimmed = floor(floor(rgb * 255.0 + 0.5) * shade + 0.5) / 255.0;
  rgb = (flags & SHADED) != 0 ? min(dimmed, plain ? 1.0 : texel.a) : rgb;
#endif

  if (!shown) discard;

  vec4 own = vec4(rgb * tint.a, alpha);
#ifdef LIGHT
  own = shaded(own, ray, inside, nearness, top, hit);
#endif
#if defined(IDENTIFY)
  color = fill;
  nearness = asGround ? ray.y - GROUND_SINK : nearness;
#elif defined(SHAPES)
  color = encode(asSilhouette ? vec4(fill.rgb * fill.a, fill.a) : own, nearness);
#else
  color = encode(own, nearness);
#endif
#ifdef CUT
  nearness = applyCut(nearness, ray);
#endif
#ifdef DEPTH
  gl_FragDepth = bufferDepth(nearness, ray.y, depthTerms.xyz);
#endif
}
