// The twin of samplePiece in src/geometry/surface/sample.ts: change both together.
// Without SHAPES it draws only art on upright boxes, which is much less work.
// Where WebGL runs on the CPU, `&&`, `||` and `?:` are slow unless their operands are plain names.
uniform bool isSilhouette;
uniform bool isGround;

in vec2 onRaster;
#ifndef G_BUFFER
out vec4 color;
#endif

#ifdef CUT
uniform isampler2D cuts;

// The twin of Volume.holds.
bool isInCut(float nearness, vec2 ray) {
  int cut = 4 * (look.w >> 1);
  vec4 measures = nearness + vec4(ray.x, -ray.x, -ray.y, 0.0);
  return clamp(measures, floatsAt(cuts, cut + 2), floatsAt(cuts, cut + 3)) == measures;
}
#endif

void main() {
  vec2 pixel = floor(onRaster);
  vec2 ray = stepsAt(pixel, gridSteps, gridStarts) * (1.0 / LATTICE);
  int flags = look.z;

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
  // Whole 256ths of a step, whose sum is the same in any order.
  vec3 terms = floor(slope * vec3(aside, top - corner, 1.0) * (256.0 * LATTICE) + 0.5);
  float steps = (terms.x + terms.y + terms.z) * (1.0 / 256.0);
  float plane = corner + floor(steps + SLOPE_ROUNDING) / LATTICE;
  bool faces = slope.y > 0.0;
  float exit = min(side - corner, faces ? steps / LATTICE : top - corner);
  float past = (flags & (LEFT_HALF | RIGHT_HALF)) != 0 ? aside : exit - 1.0;
  vec2 halves = vec2(notEqual(flags & ivec2(RIGHT_HALF | NEAR_HALF, LEFT_HALF | FAR_HALF), ivec2(0)));
  bool isInHalf = past * (halves.x - halves.y) > -HALF_OVERLAP;
  bool isRamp = (flags & RAMP) != 0;
  vec2 sloped = mix(vec2(top, back), vec2(min(top, plane), max(back, plane)), bvec2(faces, !faces));
  top = isRamp ? sloped.x : top;
  back = isRamp ? sloped.y : back;
#endif
  float front = min(side, top);
  bool hit = all(bvec2(u == ray.x, front >= back));

  float beyond = max(min(side, max(top, rear + 2.0 * DEPTH_STEP)), base + FLOOR_LIFT);
  bool isCard = (flags & CARD) != 0;
  float lift = (flags & (CARD | DEPTH_MAP)) != 0 ? FLOOR_LIFT + DEPTH_STEP : FLOOR_LIFT;
#ifdef WALLS
  float upright = nearnessAmong(int(-lifts.w), lifts.z, ray);
#else
  float upright = lifts.z;
#endif
  float nearness = isCard ? max(upright, base + lift) : isFlat ? base : hit ? front : beyond;
  bool isBeyond = !(isCard || isFlat || hit);

  vec2 offset = stepsAt(pixel, artSteps, artStarts);
#ifdef MATERIALS
  readMaterial(ray);
  vec3 face = faceOf(isFlat || top < side, sideX < sideY);
  offset = shiftedByMaterial(offset, ray, nearness - ray.y, face);
#endif
  vec2 point = texelOfStep.xz * offset.x + texelOfStep.yw * offset.y;
  vec2 inside = max(min(floor(point), limits.xy), 0.0);
  vec4 texel = fetch(inside);
#ifdef SMOOTH
  if (sharpness > 0.0 && (texel.a > 0.0 || (flags & FEATHERED) != 0)) texel = filtered(offset, texel);
#endif
  bool shown = all(bvec2(inside == floor(point), texel.a > 0.0));
#ifdef SHAPES
  bool plain = look.y == 0;
  shown = shown || plain;
  texel = plain ? vec4(1.0) : texel;
#endif
#ifdef POLYGONS
  if (look.y == 0 && look.x != 0) shown = isInPolygon(ray);
#endif
  texel.rgb *= tint.rgb;
#ifdef DEPTH_MAPS
  if ((flags & DEPTH_MAP) != 0) nearness = max(lifts.z + floor(stepsAtPoint(point) * lifts.w) / LATTICE, base + lift);
  isBeyond = isBeyond && (flags & DEPTH_MAP) == 0;
#endif
#ifdef MATERIALS
  texel = coloredByMaterial(texel, ray, nearness - ray.y, normalOf(inside, face));
  shown = shown && texel.a > 0.0;
  vec2 alphas = alphaRange;
#else
  vec2 alphas = limits.zw;
#endif
  vec3 rgb = texel.rgb;
  float alpha = texel.a * tint.a;
  shown = all(bvec2(shown, clamp(alpha, alphas.x, alphas.y) == alpha));
  nearness -= isBeyond && alpha < 1.0 ? DEPTH_STEP : 0.0;

#ifdef SHAPES
  bool onTop = hit ? top < side : isFlat;
  bool isOnRim = min(side - back, top - rear) * depthTerms.w <= RIM_PIXELS;
  // The flags that would leave this pixel out.
  ivec4 bars = ivec4(not(bvec4(hit, onTop, nearness < top, isOnRim))) * ivec4(CLIPPED, NO_SIDES, NO_TOP, RIM);
  shown = all(bvec3(shown, isInHalf, ((flags | int(plain) * CLIPPED) & (bars.x | bars.y | bars.z | bars.w)) == 0));
  float onSlope = max(nearness, plane + lift);
  nearness = all(bvec2((flags & ON_RAMP) != 0, faces)) ? onSlope : nearness;

  float shade = onTop ? 1.0 : sideX < sideY ? 5.0 / 8.0 : 13.0 / 16.0;
  shade = isRamp && (onTop || !plain) ? float(flags >> 16 & 255) / 128.0 : shade;
  vec3 dimmed = min(floor(floor(rgb * 255.0 + 0.5) * shade + 0.5) / 255.0, texel.a);
  rgb = mix(rgb, dimmed, bvec3((flags & SHADED) != 0));
#endif
#ifdef CUT
  shown = shown && isInCut(nearness, ray);
#endif

  if (!shown) discard;

  vec4 own = vec4(mix(rgb * tint.a, overlay.rgb * alpha, overlay.a), alpha);
#if defined(IDENTIFY)
  color = overlay;
  nearness = isGround ? ray.y - GROUND_SINK : nearness;
#elif defined(GROUND_NOTES)
  if (alpha < 0.5 || (flags & BLENDED) != 0) discard;
  color = groundNotesOf(ray, inside);
#elif defined(GROUND_UNLIT)
  color = (flags & UNLIT) != 0 || (flags & BLENDED) == MULTIPLY ? own : vec4(vec3(0.0), alpha);
#elif defined(SURFACES)
  bool looksLikeTop = hit ? top < side : abs(nearness - top) * depthTerms.w < EDGE_PIXELS;
  describeSurface(own, ray, inside, nearness, faceOf(isFlat || looksLikeTop, sideX < sideY), hit);
#ifndef G_BUFFER
  color = encode(rounded(shadePiece(own, ray)), nearness);
#endif
#else
#ifdef SHAPES
  own = isSilhouette ? vec4(overlay.rgb * overlay.a, overlay.a) : own;
#endif
  color = encode(rounded(own), nearness);
#endif
#ifdef BACKDROP
  color = mixedWithBackdrop(color);
#endif

#ifdef CUT
  // What wins its ties is tested a step nearer than it is.
  nearness += float(look.w & 1) * DEPTH_STEP;
#endif
#ifdef DEPTH
  gl_FragDepth = bufferDepth(nearness - ray.y, ray.y, depthTerms.xyz);
#endif
}
