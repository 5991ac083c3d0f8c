// Makes each pixel the mean of four samples. The twin of src/reference/downsample.ts.
precision highp float;
precision highp int;
uniform highp sampler2D samples;

out vec4 color;

void main() {
  ivec2 first = 2 * ivec2(gl_FragCoord.xy);
  vec4 sum = texelFetch(samples, first, 0) + texelFetch(samples, first + ivec2(1, 0), 0);
  sum += texelFetch(samples, first + ivec2(0, 1), 0) + texelFetch(samples, first + 1, 0);
  // An eighth of a step makes a half round up on every driver.
  color = sum * 0.25 + 0.125 / 255.0;
}
