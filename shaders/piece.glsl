// What piece.vert tells piece.frag. Uniforms come this way too: where WebGL runs on the CPU, a
// fragment reads a flat varying six times as fast. WebGL promises room for 15 vectors.
PASSED vec2 onCanvas;
// For `stepsAt`: the ray's u and v, and its screen point from the art's origin.
flat PASSED vec4 gridSteps, gridStarts, artSteps, artStarts;
flat PASSED vec4 texelOfStep;
// The art's last texel, and the range of alphas that is drawn.
flat PASSED vec4 limits;
// The art's address and width, and the piece's flags.
flat PASSED ivec3 look;
flat PASSED vec4 tint;
flat PASSED vec4 footprint;
// The floor's and the top's lift, the x + y that a card or a depth map stands at, and the map's scale.
flat PASSED vec4 lifts;
// `cameraDepth`, and half a tile's height.
flat PASSED vec4 depthTerms;
#ifdef SHAPES
flat PASSED vec3 slope;
flat PASSED vec4 fill;
#else
// The art's width and its first texel's middle in rows of the texture, and that row's middle in layers.
flat PASSED vec3 artRows;
#endif
