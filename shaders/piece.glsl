// What piece.vert tells piece.frag. With `onRaster` these are the 15 vectors that WebGL promises room for.
// For `stepsAt`: the ray's u and v, and its screen point from the art's origin.
flat PASSED vec4 gridStarts, artSteps, artStarts;
#ifdef BACKDROP
// It reads gl_FragCoord, which takes the room of one.
#define gridSteps rasterGridSteps
#else
flat PASSED vec4 gridSteps;
#endif
flat PASSED vec4 texelOfStep;
// The art's last texel, and the range of alphas that is drawn, unless shaders/material.glsl needs the room.
flat PASSED vec4 limits;
// The art's address and width, the piece's flags, and twice its cut's number plus 1 if that wins its ties.
flat PASSED ivec4 look;
flat PASSED vec4 tint;
// Its flash. For a silhouette or an id, the colour that replaces its own.
flat PASSED vec4 overlay;
flat PASSED vec4 footprint;
// The floor's and the top's lift, the x + y that a card or a depth map stands at, and the scale of that map
// or of its diamond, or else the address of its walls, negated.
flat PASSED vec4 lifts;
// `depthOfLift`, and half a tile's height.
flat PASSED vec4 depthTerms;
#ifdef SHAPES
flat PASSED vec3 slope;
#else
// The art's width and its first texel's middle in rows of the texture, and that row's middle in layers.
flat PASSED vec3 artRows;
#endif
#ifdef SMOOTH
// Where the level of the mipmap begins. Below 1, its scale; above, the pixels to a texel; 0 for no filter.
// As scalars they pack beside the vectors of three.
flat PASSED int levelAddress;
flat PASSED float sharpness;
#endif
#ifdef SURFACES
// The cell of a tile, and the key by which it knows its own caster.
flat PASSED ivec3 owner;
#endif
