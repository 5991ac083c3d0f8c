// Starts the fragment shader of a pass over pictures that were painted unlit.
uniform highp sampler2D groundArt;
// For the texel that a pick would give: the last byte of its cell's x and y, and its normal's x and y.
uniform highp sampler2D groundNotes;

layout(location = 0) out vec4 color;

vec2 ownRay() {
  return stepsAt(floor(onRaster), gridSteps, gridStarts) * (1.0 / LATTICE);
}

Receiver groundAt(vec2 ray) {
  vec3 up = vec3(0.0, 0.0, 1.0);
  return Receiver(vec3(vec2(ray.y + ray.x, ray.y - ray.x) * 0.5, 0.0), up, up, vec4(1e9), 1e9, true);
}

// The cell nearest to a point whose x and y end in two noted bytes.
vec2 cellNear(vec2 point, vec2 noted) {
  vec2 cell = floor(point);
  return cell + vec2((ivec2(noted - notesShift - cell) + 128 & 255) - 128);
}

// Returns the ground's art, and gives the normal and the cell that are noted for it.
vec4 readGround(inout Receiver at, out vec2 cell) {
  cell = floor(at.point.xy);
#ifdef NOTED
  vec4 notes = asBytes(texture(groundNotes, firstPlaces.zw));
  cell = mix(cell, cellNear(at.point.xy, notes.xy), bvec2(notes.z));
#ifdef NORMAL_MAPS
  vec2 tilt = (notes.zw - 128.0) * (step(0.5, notes.z) / 127.0);
  at.normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
#endif
#endif
  return texture(groundArt, firstPlaces.xy);
}
