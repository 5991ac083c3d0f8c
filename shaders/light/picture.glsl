// What picture.vert.glsl tells a fragment shader. Uniforms are passed on, as piece.glsl explains.
PASSED vec2 onRaster;
// The pixel's place in each of four pictures.
PASSED vec4 firstPlaces, lastPlaces;
flat PASSED vec4 gridSteps, gridStarts;
#ifdef SURFACES
// The background, premultiplied.
flat PASSED vec4 backdrop;
// `cameraDepth`, and the nearness of the origin that it measures from.
flat PASSED vec4 depthTerms;
#endif
