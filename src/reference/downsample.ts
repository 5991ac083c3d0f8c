/**
 * Makes each pixel from `left` to `right` the mean of four samples, from two rows of twice the width.
 * All are straight RGBA. The twin of shaders/downsample.frag.glsl.
 */
export function downsample(rows: Uint8Array[], left: number, right: number, to: Uint8Array): void {
  for (let x = left; x < right; x++) {
    let [red, green, blue, alpha] = [0, 0, 0, 0];
    for (let sample = 0; sample < 4; sample++) {
      const row = rows[sample >> 1];
      const at = 8 * x + 4 * (sample & 1);
      red += row[at] * row[at + 3];
      green += row[at + 1] * row[at + 3];
      blue += row[at + 2] * row[at + 3];
      alpha += row[at + 3];
    }
    if (alpha < 2) continue;
    to[4 * x] = Math.round(red / alpha);
    to[4 * x + 1] = Math.round(green / alpha);
    to[4 * x + 2] = Math.round(blue / alpha);
    to[4 * x + 3] = Math.round(alpha / 4);
  }
}
