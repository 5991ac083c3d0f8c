// The surface that is being lit, in true space, in the view's turned grid, measured from the origin.
vec3 point;
// The normal of its face or slope, and the one that light sees. Each is 0 where there is none.
vec3 face, normal;
// Where its shadow rays start.
vec3 start;
// The key of the caster that is its own, or 0.
int ownKey;
bool takesShadows;

const float LIFT_OFF = 1.0 / 256.0;

// 1, or 0 where there is no face or normal.
float presenceOf(vec3 unit) {
  return step(0.5, dot(unit, unit));
}

void receive(vec2 ray) {
  float lift = intBitsToFloat(surface.y);
  int marks = surface.z;
  point = vec3(placeOf(ray, lift), lift * heightOfLift());
#ifdef NORMALS
  face = unpackNormal(normals.x);
  normal = unpackNormal(normals.y);
#else
  face = normal = vec3(marks & FACE) * (1.0 / vec3(FACE));
#endif
  vec3 toViewer = vec3(vec2(trueSpace.y * sqrt(0.5)), trueSpace.x);
  float liftOff = LIFT_OFF + JOINT * float((marks & AT_JOINT) != 0);
  start = point + liftOff * (face + toViewer * (1.0 - presenceOf(face)));
  ownKey = surface.w * int((marks & ACTOR) != 0);
  takesShadows = all(bvec2((marks & UNSHADOWED) == 0, marks & (255 << 16)));
}
