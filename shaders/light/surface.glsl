// A surface is all that light and fog need to know of a pixel: a texel of the G-buffer.
//   x  its colour, as 0xBBGGRR
//   y  its lift, as a float
//   z  its marks: flags, its alpha, and its cell as a step of y and of x from the cell under it
//   w  the key of its own caster; for the ground, the part of its colour that takes no light
// With NORMALS, a second texel holds the normal of its face, and the one that light sees.
#ifdef G_BUFFER
layout(location = 0) out ivec4 surface;
#else
ivec4 surface;
#endif
#if defined(G_BUFFER) && defined(NORMALS)
layout(location = 1) out ivec2 normals;
#else
ivec2 normals;
#endif

// Marks, beside UNLIT, UNFOGGED and UNSHADOWED. A face leans toward x, toward y and up; a card has none.
const int ACTOR = 1 << 27;
const ivec3 FACE = ivec3(1 << 28, 1 << 29, 1 << 30);
// It lies on a wall's end, up to JOINT behind the front that it is lit as.
const int AT_JOINT = 1 << 31;
const float JOINT = 1.0 / 64.0;
const vec3 UP = vec3(0.0, 0.0, 1.0);

// The sine and cosine of the pitch, and the art pixels of a length of 1 across and upright.
uniform vec4 trueSpace;

// The height of a point that lies 1 nearer on its ray than level 0 does.
float heightOfLift() {
  return trueSpace.x / trueSpace.y * sqrt(0.5);
}

// On the ground plane, measured from the origin.
vec2 placeOf(vec2 ray, float lift) {
  return (ray.y + lift + vec2(ray.x, -ray.x)) * 0.5;
}

int packBytes(vec3 bytes) {
  return int(dot(bytes, vec3(1.0, 256.0, 65536.0)));
}

vec3 unpackBytes(int word) {
  return vec3(word & ivec3(255, 255 << 8, 255 << 16)) * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0);
}

// Ten bits an axis, in which 0 and 1 are exact.
int packNormal(vec3 unit) {
  ivec3 axes = ivec3(unit * 511.0 + 512.5) * ivec3(1, 1 << 10, 1 << 20);
  return axes.x | axes.y | axes.z;
}

vec3 unpackNormal(int word) {
  vec3 axes = vec3(word & ivec3(1023, 1023 << 10, 1023 << 20)) * vec3(1.0, 1.0 / 1024.0, 1.0 / 1048576.0);
  return (axes - 512.0) / 511.0;
}

// A step between cells, as two bytes.
vec2 bytesOfStep(vec2 cells) {
  return clamp(cells, -127.0, 127.0) + 128.0;
}
