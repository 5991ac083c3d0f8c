// What picture.vert tells the shaders that read a picture.
PASSED vec2 inPicture;
flat PASSED vec4 gridSteps, gridStarts;
flat PASSED vec3 depthTerms;
flat PASSED vec4 underlay;
