// Copies a premultiplied picture into linear colour for a view's passes, or back out of that.
precision highp float;
uniform highp sampler2D picture;
// The size of a pixel, as a share of the picture.
uniform vec2 pixelSize;
// 1 to make it linear, -1 to make it sRGB, and 0 to leave it.
uniform int direction;

out vec4 color;

void main() {
  // An antialiased picture is twice as large, and its filter then averages four samples.
  vec4 texel = max(texture(picture, gl_FragCoord.xy * pixelSize), 0.0);
  float alpha = min(texel.a, 1.0);
  vec3 own = min(texel.rgb / max(alpha, 1.0 / 1024.0), 1.0);
  vec3 linear = mix(pow((own + 0.055) / 1.055, vec3(2.4)), own / 12.92, lessThanEqual(own, vec3(0.04045)));
  vec3 srgb = mix(1.055 * pow(own, vec3(1.0 / 2.4)) - 0.055, own * 12.92, lessThanEqual(own, vec3(0.0031308)));
  color = vec4(direction > 0 ? linear : direction < 0 ? srgb : own, 1.0) * alpha;
}
