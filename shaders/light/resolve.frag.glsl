// Lights and fogs each pixel of the G-buffer, once. The twin of src/lighting/pixel-shader.ts.
uniform isampler2D gBuffer, gBufferNormals;
uniform bool isGround;

in vec2 onRaster;
out vec4 color;

void main() {
  vec2 ray = stepsAt(floor(onRaster), gridSteps, gridStarts) * (1.0 / LATTICE);
  surface = texture(gBuffer, inPicture);
#ifdef NORMALS
  normals = texture(gBufferNormals, inPicture).xy;
#endif
  bool isActor = (surface.z & ACTOR) != 0;
#ifdef ONE_BAND
  if (isActor == isGround) discard;
#endif
  vec4 own = vec4(unpackBytes(surface.x), unpackBytes(surface.z).z) / 255.0;
#if defined(LIT) || defined(FOG)
  receive(ray);
  own.rgb = lit(own, unpackBytes(surface.w) * (float(!isActor) / 255.0));
#endif
#ifdef FOG
  own.rgb = fogged(own, fogOfSurface());
#endif
  color = encode(rounded(own), 0.0) + underlay * (1.0 - own.a);
#ifdef DEPTH
  float lift = isActor ? intBitsToFloat(surface.y) : -GROUND_SINK;
  gl_FragDepth = own.a == 1.0 ? bufferDepth(lift, ray.y, depthTerms) : 1.0;
#endif
}
