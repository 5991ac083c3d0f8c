// Makes each pixel the mean of four samples. The twin of src/reference/downsample.ts.
precision highp float;
uniform highp sampler2D samples;
// The middle of the lower left pixel, and the size of a sample, in the texture. Its rows may run downward.
uniform vec4 place;

out vec4 color;

void main() {
  vec2 middle = place.xy + 2.0 * floor(gl_FragCoord.xy) * place.zw;
  vec4 sides = middle.xyxy + place.zwzw * vec4(-0.5, -0.5, 0.5, 0.5);
  vec4 sum = texture(samples, sides.xy) + texture(samples, sides.zy);
  sum += texture(samples, sides.xw) + texture(samples, sides.zw);
  // An eighth of a step makes a half round up on every driver.
  color = sum * 0.25 + 0.125 / 255.0;
}
