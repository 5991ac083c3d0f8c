// Follows picture.frag.glsl. Lights and fogs the ground, and with SURFACES the still things on it.
// `finishGround` in src/shading/pixel-shader.ts is its twin, and for those things so is piece.frag.glsl.
uniform highp sampler2D groundArt;
// For the texel that a pick would give: the last byte of its cell's x and y, and its normal's x and y.
uniform highp sampler2D groundNotes;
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
  // Bytes before it is blended, whether that is here or from a picture.
  art.rgb = mix(art.rgb, fromBytes(asBytes(art)).rgb, bvec3(art.a < 1.0));
#ifdef SURFACES
  art += backdrop * (1.0 - art.a);
#endif
  return art;
}

void main() {
  vec2 ray = ownRay();
  Receiver at = groundAt(ray);
  vec4 art = texture(groundArt, firstPlaces.xy);
  vec3 unlit = vec3(0.0);
  vec4 fog = vec4(0.0);
  int marks = 0;
#ifdef PARTLY_UNLIT
  unlit = texture(groundUnlit, lastPlaces.xy).rgb;
#endif
#ifdef NOTED
  vec4 notes = asBytes(texture(groundNotes, firstPlaces.zw));
#ifdef NORMAL_MAPS
  vec2 tilt = (notes.zw - 128.0) * (step(0.5, notes.z) / 127.0);
  at.normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
#endif
#endif

#ifdef SURFACES
  vec4 surface = texture(surfaces, lastPlaces.zw);
  marks = marksOf(surface);
  bvec4 isKept = bvec4(marks);
  takeSurface(at, surface, lastPlaces.zw);
  art = mix(art, artOf(surface), isKept);
  unlit *= float(!isKept.x);
#ifdef NOTED
  notes.xyz = mix(notes.xyz, vec3(notedCellOf(marks), 1.0), isKept.xyz);
#endif
#if defined(SUN_SHADOWS) || defined(LAMP_SHADOWS)
  at.footprint = mix(at.footprint, texture(footprints, lastPlaces.zw), isKept);
#endif
#ifdef NORMAL_MAPS
  at.normal = mix(at.normal, texture(normals, lastPlaces.zw).xyz, isKept.xyz);
#else
  at.normal = at.face;
#endif
#ifdef DEPTH
  float v = ray.y - depthTerms.w;
  gl_FragDepth = mix(1.0, bufferDepth(v + surface.y, v, depthTerms.xyz), isKept.x);
#endif
#endif

#ifdef FOG
  vec2 cell = floor(at.point.xy);
  cell += vec2((ivec2(notes.xy - notesShift - cell) + 128 & 255) - 128) * step(0.5, notes.z);
  fog = fogAt(at.point.xy, cell) * float((marks & UNFOGGED) == 0);
#endif

  at.takesShadows = all(bvec2(at.takesShadows, art.a > 0.0));
  vec3 ofLamps = lampsAt(at);
  color = encode(finished(art, unlit, unlessUnlit(ofLamps + sunAt(at), marks), fog), 0.0);
#ifdef KEEPS_SHADE
  shade = finished(art, unlit, unlessUnlit(ofLamps, marks), fog);
#endif
}
