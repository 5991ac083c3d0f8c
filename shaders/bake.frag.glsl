// The end of three's Lambert shader, when a model is baked. three has found `diffuseColor`,
// `totalEmissiveRadiance` and the view-space `normal`. See src/tools/bake/page/surface.ts.
float metal = metalness;
#ifdef USE_ALPHAMAP
metal *= texture2D(alphaMap, vAlphaMapUv).b;
#endif
// `specularStrength` is the red of the transmission texture. Metal lets no light through.
float transmitted = transmission * specularStrength * (1.0 - metal);
float alpha = (isBlended ? diffuseColor.a : 1.0) * (1.0 - transmitted * (1.0 - GLASS_OPACITY));
bool isSolid = alpha > 254.5 / 255.0;
if (alpha < 0.5 / 255.0 || (pass != SHAPE && isSolid != (pass == SOLID))) discard;

float closeness = floor((1.0 - gl_FragCoord.z) * float(ALL_PEELED / 2)) + 1.0;
if (pass == PEEL || pass == TRANSLUCENT) {
  float last = texelFetch(peeled, ivec2(gl_FragCoord.xy), 0).r;
  if (pass == PEEL ? closeness <= last : closeness != last) discard;
}

if (pass == PEEL) {
  // The least depth wins, and here that is the farthest surface.
  gl_FragDepth = closeness / float(ALL_PEELED);
  gl_FragColor = vec4(closeness);
} else if (pass == SHAPE) {
  // A texel's depth is that of what mostly covers it, and that of thin glass only where nothing does.
  gl_FragDepth = 0.5 * gl_FragCoord.z + (alpha < 0.5 ? 0.5 : 0.0);
  gl_FragColor = vec4(normal, dot(-vViewPosition, nearness));
} else {
  float shade = isLit ? min(1.0, AMBIENT + max(0.0, dot(normal, light))) : 1.0;
#ifdef USE_AOMAP
  if (isLit) shade *= ambientOcclusion;
#endif
  // Light and blending work on sRGB values, as they do in a scene.
  vec3 lit = sRGBTransferEOTF(vec4(shade * sRGBTransferOETF(diffuseColor).rgb, 1.0)).rgb;
  vec3 shown = sRGBTransferOETF(vec4(min(lit + totalEmissiveRadiance, 1.0), 1.0)).rgb;
  if (role != PAINTED) {
    // A palette texture often has a gradient for each colour, so darker and lighter shades count too.
    const float TINT_SLACK = 0.12, SHADE_SLACK = 1.5;
    vec3 base = sRGBTransferOETF(diffuseColor).rgb + 0.02;
    float own = max(base.r, max(base.g, base.b));
    shown = vec3(role == IN_MASK);
    for (int i = 0; i < maskColorCount; i++) {
      vec3 goal = maskColors[i] + 0.02;
      float other = max(goal.r, max(goal.g, goal.b));
      bool hasTint = all(lessThan(abs(base / own - goal / other), vec3(TINT_SLACK)));
      if (hasTint && max(own, other) < SHADE_SLACK * min(own, other)) shown = vec3(1.0);
    }
  }
  gl_FragDepth = gl_FragCoord.z;
  gl_FragColor = vec4(alpha * shown, alpha);
}
