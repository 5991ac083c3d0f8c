// Starts the fragment shader of a pass over pictures that were painted unlit.
layout(location = 0) out vec4 color;

vec2 ownRay() {
  return stepsAt(floor(onRaster), gridSteps, gridStarts) * (1.0 / LATTICE);
}

Receiver groundAt(vec2 ray) {
  vec3 up = vec3(0.0, 0.0, 1.0);
  return Receiver(vec3(vec2(ray.y + ray.x, ray.y - ray.x) * 0.5, 0.0), up, up, vec4(1e9), 1e9, true);
}
