// Where the records' origin lies.
uniform vec2 recordsOrigin;
uniform vec4 givenTerms[12];

// An entity's flash, or else the cell that owns the piece; and `recordsOrigin`.
flat out ivec3 extra;

void passLight(uint word) {
  extra = ivec3(word, recordsOrigin);
#ifdef PASSED_TERMS
  terms = givenTerms;
#endif
}
