// Follows picture.frag.glsl. Lights and fogs the ground, or the picture of surfaces.
// `finishGround` in src/lighting/pixel-shader.ts is its twin, and for things so is piece.frag.glsl.
// The part of the art that takes no light.
uniform highp sampler2D groundUnlit;

#ifdef KEEPS_SHADE
// The colour without the sun, for the shadows of moving casters.
layout(location = 1) out vec4 shade;
#endif

vec4 finished(vec4 art, vec3 unlit, vec3 light, vec4 fog) {
#if defined(LIT) && defined(PARTLY_UNLIT)
  art.rgb = min(unlit + max(art.rgb - unlit, 0.0) * light, art.a);
#elif defined(LIT)
  art.rgb = min(art.rgb * light, art.a);
#endif
#ifdef FOG
  art.rgb = fogged(art, fog);
#endif
#ifdef SOFT_GROUND
  // Bytes before it is blended, whether that is here or from a picture.
  art.rgb = mix(art.rgb, fromBytes(asBytes(art)).rgb, bvec3(art.a < 1.0));
#endif
#ifdef SURFACES
  art += backdrop * (1.0 - art.a);
#endif
  return art;
}

void main() {
  vec2 ray = ownRay();
  Receiver at = groundAt(ray);
  vec3 unlit = vec3(0.0);
  vec4 fog = vec4(0.0);
  int marks = 0;
  vec2 cell;
#ifdef SURFACES
  vec4 surface = texture(surfaces, lastPlaces.zw);
  vec4 art = artOf(surface);
  marks = marksOf(surface);
  takeSurface(at, surface, lastPlaces.zw);
  cell = cellNear(at.point.xy, notedCellOf(marks));
#if defined(SUN_SHADOWS) || defined(LAMP_SHADOWS)
  at.footprint = texture(footprints, lastPlaces.zw);
#endif
#ifdef NORMAL_MAPS
  at.normal = texture(normals, lastPlaces.zw).xyz;
#else
  at.normal = at.face;
#endif
#ifdef DEPTH
  float v = ray.y - depthTerms.w;
  gl_FragDepth = mix(1.0, bufferDepth(v + surface.y, v, depthTerms.xyz), bool(marks & THING));
#endif
#else
  vec4 art = readGround(at, cell);
#endif

#ifdef PARTLY_UNLIT
  unlit = texture(groundUnlit, lastPlaces.xy).rgb * float((marks & THING) == 0);
#endif
#ifdef FOG
  fog = fogAt(at.point.xy, cell) * float((marks & UNFOGGED) == 0);
#endif
  at.takesShadows = all(bvec2(at.takesShadows, art.a > 0.0));
  vec3 ofLamps = lampsAt(at);
  color = encode(finished(art, unlit, unlessUnlit(ofLamps + sunAt(at), marks), fog), 0.0);
#ifdef KEEPS_SHADE
  shade = finished(art, unlit, unlessUnlit(ofLamps, marks), fog);
#endif
}
