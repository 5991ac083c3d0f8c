// Gives a material its inputs, and applies what it returns. It has no twin on the CPU.
// src/render/gpu/material-table.ts says what a record's extras hold.
// The varyings have no room left, so the address of those is passed where this would be.
uniform vec2 alphaRange;
// The origin's cell, and the cosine and the sine of the turn that leads back to the scene's own grid.
uniform vec4 viewGrid;
// Half a tile's width and height, and a level's height in art pixels and in half tile heights.
uniform vec4 tileSizes;

// 0 for plain art.
int materialKind = 0;
// As a place and a lift.
vec3 materialFeet;
float materialHeight, materialReach;
bool isOutline;
// From its feet, in art pixels.
vec2 materialPixel;

void readMaterial(vec2 ray) {
  int at = int(limits.z);
  materialAddress = max(at, 0);
  ivec4 head = wordsAt(extras, materialAddress) * int(at >= 0);
  materialFeet = intBitsToFloat(head.xyz);
  materialHeight = float(head.w & 4095);
  materialReach = float(head.w >> 12 & 1023);
  materialKind = head.w >> 22 & 255;
  isOutline = head.w >> 30 != 0;
  vec2 rayOfFeet = vec2(materialFeet.x - materialFeet.y, materialFeet.x + materialFeet.y - materialFeet.z);
  materialPixel = (ray - rayOfFeet) * tileSizes.xy;
}

mat2 backTurn() {
  return mat2(viewGrid.zw, -viewGrid.w, viewGrid.z);
}

// A place is exact, so this does not depend on where the origin is.
vec3 worldPoint(vec2 place, float lift) {
  return vec3(backTurn() * (place + viewGrid.xy), lift / tileSizes.w);
}

// A card has no normal, and faces the viewer.
vec3 worldNormal(vec3 unit) {
  vec3 own = unit == vec3(0.0) ? vec3(sqrt(0.5), sqrt(0.5), 0.0) : unit;
  return vec3(backTurn() * own.xy, own.z);
}

mat3x2 screenOfWorld() {
  mat2 ofGround = mat2(tileSizes.xy, -tileSizes.x, tileSizes.y) * transpose(backTurn());
  return mat3x2(ofGround[0], ofGround[1], 0.0, -tileSizes.z);
}

float alphaAtOffset(vec2 offset) {
  vec2 texel = floor(texelOfStep.xz * offset.x + texelOfStep.yw * offset.y);
  vec2 inside = max(min(texel, limits.xy), 0.0);
  return fetch(inside).a * float(inside == texel);
}

// Takes and gives a screen point from the art's origin, in subpixels.
vec2 shiftedByMaterial(vec2 offset, vec2 ray, float lift, vec3 face) {
  vec3 point = worldPoint(placeOf(ray, lift), lift);
  vec3 feet = worldPoint(materialFeet.xy, materialFeet.z);
  vec2 shift = shiftOfKind(
    materialKind, point, worldNormal(face), feet, materialPixel, materialHeight, screenOfWorld()
  );
  float most = materialReach > 0.0 ? materialReach : 4096.0;
  vec2 steps = floor(clamp(shift, -most, most) * SUBPIXELS + ROUNDING) * float(look.y != 0);
  if (materialReach == 0.0 && steps != vec2(0.0)) {
    // It keeps its outline, or seams would open between tiles.
    float own = alphaAtOffset(offset);
    steps *= float(abs(alphaAtOffset(offset - steps) - own) < 0.125 * own);
  }
  materialPixel -= steps / SUBPIXELS;
  return offset - steps;
}

// Takes and gives premultiplied colour. The alpha is whole bytes, so that every pass agrees on what is solid.
vec4 coloredByMaterial(vec4 own, vec2 ray, float lift, vec3 normal) {
  vec4 texel = vec4(own.rgb / max(own.a, 1.0 / 1024.0), own.a);
  vec3 point = worldPoint(placeOf(ray, lift), lift);
  vec3 feet = worldPoint(materialFeet.xy, materialFeet.z);
  vec4 color = colorOfKind(
    materialKind, texel, point, worldNormal(normal), feet, materialPixel, materialHeight, screenOfWorld()
  );
  float bytes = max(toBytes(color).a, 0.0);
  float alpha = bytes >= toBytes(own).a ? own.a : bytes / 255.0;
  return materialKind == 0 ? own : vec4(isOutline ? texel.rgb : clamp(color.rgb, 0.0, 1.0), 1.0) * alpha;
}
