// Starts the G-buffer with the ground, from its pictures.
uniform sampler2D picture, groundNotes, groundUnlit;

void main() {
  vec4 bytes = toBytes(texture(picture, inPicture));
  // Where nothing is noted all is 0, which counts as the cell under the pixel and no tilt.
  vec4 notes = toBytes(texture(groundNotes, inPicture));
  notes += 128.0 * float(notes.z == 0.0);
  int marks = packBytes(vec3(notes.xy, bytes.a)) | FACE.z;
  surface = ivec4(packBytes(bytes.rgb), 0, marks, packBytes(toBytes(texture(groundUnlit, inPicture)).rgb));
#ifdef NORMALS
  vec2 tilt = (notes.zw - 128.0) / 127.0;
  normals = ivec2(packNormal(UP), packNormal(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)))));
#endif
#ifdef DEPTH
  gl_FragDepth = bytes.a == 255.0 ? bufferDepth(-GROUND_SINK, 0.0, depthTerms) : 1.0;
#endif
}
