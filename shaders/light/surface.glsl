// What is kept of a still thing's texel, so that it can be lit again without being drawn again.
// src/render/light/piece-notes.ts sets these flags.
const int UNLIT = 1 << 24;
const int UNFOGGED = 1 << 25;
const int UNSHADOWED = 1 << 26;
// Among a surface's marks, it says that this is not the ground.
const int THING = 1 << 27;

// Makes a note of a cell the same whatever cell the points are measured from.
uniform vec2 notesShift;

vec4 asBytes(vec4 color) {
  return floor(color * 255.0 + 0.5);
}

vec4 fromBytes(vec4 bytes) {
  return bytes * (1.0 / 255.0);
}

vec3 unlessUnlit(vec3 light, int flags) {
  return mix(light, vec3(1.0), bvec3(flags & UNLIT));
}

// The height of a point that lies 1 nearer on its ray than level 0 does.
float heightOfLift() {
  return trueSpace.x / trueSpace.y * sqrt(0.5);
}

#ifdef SURFACES
#ifndef LIGHTS_PICTURES
#define KEEPS_SURFACES
#endif

// A surface is its colour's bytes, its lift, `Receiver.top` or else the ground's alpha, and its marks.
// A float holds 24 bits, so the marks are kept a byte lower: the flags, the face, and the last byte of its
// cell's y and x.
// The face leans toward x, toward y, and up.
const ivec3 FACE = ivec3(1 << 28, 1 << 29, 1 << 30);

#ifndef KEEPS_SURFACES
uniform highp sampler2D surfaces, footprints, faces, normals;

int marksOf(vec4 surface) {
  return int(surface.w * 256.0);
}

vec4 artOf(vec4 surface) {
  vec3 bytes = vec3(int(surface.x) & ivec3(255, 255 << 8, 255 << 16)) * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0);
  return vec4(fromBytes(vec4(bytes, 0.0)).rgb, mix(surface.z, 1.0, bool(marksOf(surface) & THING)));
}

vec2 notedCellOf(int marks) {
  return vec2(marks & ivec2(255 << 8, 255 << 16)) * vec2(1.0 / 256.0, 1.0 / 65536.0);
}

// Lifts the ground's receiver to the surface on the same ray. Its footprint and its normal are left.
void takeSurface(inout Receiver at, vec4 surface, vec2 place) {
  int marks = marksOf(surface);
  at.point = vec3(at.point.xy + surface.y * 0.5, surface.y * heightOfLift());
  at.top = surface.z;
  at.takesShadows = (marks & UNSHADOWED) == 0;
#ifdef RAMPS
  at.face = texture(faces, place).xyz;
#elif defined(SIDES)
  at.face = vec3(marks & FACE) * (1.0 / vec3(FACE));
#else
  at.face.z = float(marks & FACE.z) * (1.0 / float(FACE.z));
#endif
}
#else
layout(location = 1) out vec4 keptFootprint;
layout(location = 2) out vec4 keptFace;
layout(location = 3) out vec4 keptNormal;

vec4 keepSurface(Receiver at, vec4 art, float lift, int flags, vec2 cell) {
  keptFootprint = at.footprint;
  keptFace = vec4(at.face, 0.0);
  keptNormal = vec4(at.normal, 0.0);
  ivec2 noted = ivec2(cell + notesShift) & 255;
  int marks = flags | noted.x << 8 | noted.y << 16;
  ivec3 face = ivec3(greaterThan(at.face, vec3(0.0))) * FACE;
  marks |= face.x | face.y | face.z;
  return vec4(dot(asBytes(art).rgb, vec3(1.0, 256.0, 65536.0)), lift, at.top, marks >> 8);
}
#endif
#endif
