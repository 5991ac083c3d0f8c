// Where the records' origin lies.
uniform vec2 recordsOrigin;
uniform vec4 givenTerms[TERMS];

// An entity's flash, or else the cell that owns the piece; and `recordsOrigin`.
flat out ivec3 extra;

#ifdef BEHIND_SURFACES
// Where the first pixel lies in the picture of surfaces, and that picture's size.
uniform vec4 surfacesScroll;
out vec2 onSurfaces;
#endif

void passLight(uint word) {
#ifdef BEHIND_SURFACES
  onSurfaces = (onCanvas + surfacesScroll.xy) / surfacesScroll.zw;
#endif
  extra = ivec3(word, recordsOrigin);
#ifdef PASSED_TERMS
  terms = givenTerms;
#endif
}
