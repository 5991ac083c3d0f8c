// Lights and fogs the ground's picture. `finishGround` in src/shading/pixel-shader.ts is its twin.
uniform highp sampler2D groundArt;
// For the texel that a pick would give: the last byte of its cell's x and y, and its normal's x and y.
uniform highp sampler2D groundNotes;
// The part of the art that takes no light.
uniform highp sampler2D groundUnlit;
uniform vec2 notesShift;

in vec4 pixelAndArt;
in vec4 notesAndUnlit;
flat in vec4 gridSteps, gridStarts;

out vec4 color;

void main() {
  vec2 ray = stepsAt(floor(pixelAndArt.xy), gridSteps, gridStarts) * (1.0 / LATTICE);
  vec2 point = vec2(ray.y + ray.x, ray.y - ray.x) / 2.0;
  color = texture(groundArt, pixelAndArt.zw);
  vec3 up = vec3(0.0, 0.0, 1.0);
  Receiver at = Receiver(vec3(point, 0.0), up, up, vec4(1e9), 1e9, color.a > 0.0);
#ifdef NOTED
  vec4 notes = floor(texture(groundNotes, notesAndUnlit.xy) * 255.0 + 0.5);
  bool isNoted = notes.z > 0.0;
#ifdef NORMAL_MAPS
  vec2 tilt = isNoted ? (notes.zw - 128.0) / 127.0 : vec2(0.0);
  at.normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
#endif
#endif

#if defined(LIT) && defined(PARTLY_UNLIT)
  vec3 unlit = texture(groundUnlit, notesAndUnlit.zw).rgb;
  color.rgb = min(unlit + max(color.rgb - unlit, 0.0) * lightAt(at), color.a);
#elif defined(LIT)
  color.rgb = min(color.rgb * lightAt(at), color.a);
#endif

#ifdef FOG
  vec2 cell = floor(point);
  cell += isNoted ? mod(notes.xy - notesShift - cell + 128.0, 256.0) - 128.0 : vec2(0.0);
  vec4 fog = fogAt(point, cell.xyxy);
  color.rgb = color.rgb * (1.0 - fog.a) + fog.rgb * color.a;
#endif
}
