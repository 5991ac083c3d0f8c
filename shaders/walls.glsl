// The twin of src/geometry/surface/wall-chain.ts: change both together. See src/render/gpu/wall-table.ts.
uniform isampler2D walls;

float nearnessAmong(int wall, float feetSum, vec2 ray) {
  vec2 range = vec2(feetSum, 1e30);
  if (wall > 0) do {
    vec4 sides = 2.0 * floatsAt(walls, wall) + vec4(-ray.x, ray.x, -ray.x, ray.x);
    ivec4 rest = wordsAt(walls, wall + 1);
    vec2 levels = intBitsToFloat(rest.xy) + ray.y;
    float front = min(min(sides.z, sides.w), levels.y);
    float back = max(max(sides.x, sides.y), levels.x);
    if (front >= back) range = rest.z != 0 ? vec2(range.x, min(range.y, back)) : vec2(max(range.x, front), range.y);
    wall = rest.w;
  } while (wall > 0);
  return min(range.x, range.y);
}
