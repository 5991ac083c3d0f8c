// Follows picture.vert.glsl, for rectangles of a lit picture.
in vec2 corner;

void main() {
  placeCorner(corner);
}
