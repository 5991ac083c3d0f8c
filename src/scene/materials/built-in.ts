import type { MaterialOptions } from './definition.js';

/** Close to a sine. It is cheaper, and a GPU's own is poor far from 0. */
const WAVE = `
float wave(float turns) {
  float phase = 1.0 - 2.0 * fract(turns);
  return 4.0 * phase * (1.0 - abs(phase));
}`;

const NOISE = `
float hash(ivec2 corner) {
  uint bits = uint(corner.x) * 0x9e3779b1u ^ uint(corner.y) * 0x85ebca6bu;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  return float(bits >> 16) / 65536.0;
}
float noise(vec2 place) {
  ivec2 corner = ivec2(floor(place));
  vec2 share = smoothstep(0.0, 1.0, fract(place));
  float upper = mix(hash(corner), hash(corner + ivec2(1, 0)), share.x);
  float lower = mix(hash(corner + ivec2(0, 1)), hash(corner + 1), share.x);
  return mix(upper, lower, share.y);
}`;

/** In whole art pixels, so that pixel art stays so when it is enlarged. */
const WAVE_PLACE = `
vec2 place = (point.xy + inverse(mat2(toScreen)) * (0.5 - fract(pixel))) / size;
float beat = time * speed;`;

/** They use the same hook as a program's own. */
export const BUILT_IN: Record<string, MaterialOptions> = {
  ripple: {
    uniforms: { amount: 0.04, size: 1, speed: 1, glint: '#ffffff50' },
    functions: WAVE,
    shift: `${WAVE_PLACE}
vec2 swell = vec2(wave(dot(place, vec2(0.5, 1.1)) - 0.45 * beat), wave(dot(place, vec2(1.2, -0.3)) - 0.35 * beat));
return floor(toScreen * vec3(amount * swell, 0.0) + 0.5);`,
    color: `${WAVE_PLACE}
vec2 seen = mat2(toScreen) * place / abs(toScreen[0]);
float patches = wave(dot(place, vec2(0.83, 0.31)) - 0.21 * beat) * wave(dot(place, vec2(-0.37, 0.71)) + 0.13 * beat);
float crest = wave(1.3 * seen.y + 0.12 * wave(0.9 * seen.x + 0.3 * beat) - 0.25 * beat);
return vec4(mix(texel.rgb, glint.rgb, glint.a * step(1.0, 0.87 * crest + 0.27 * patches)), texel.a);`,
    cutout: true,
    fps: 12,
  },
  sway: {
    uniforms: { amount: 0.05, speed: 1 },
    functions: WAVE,
    shift: `
float up = clamp(-floor(pixel.y) / height, 0.0, 1.0);
float gust = wave(0.27 * time * speed - dot(feet.xy, vec2(0.07, 0.03)));
float flutter = wave(0.71 * time * speed + dot(feet.xy, vec2(0.37, 0.61)) - 0.4 * up);
return vec2(amount * height * up * up * (0.7 * gust + 0.3 * flutter), 0.0);`,
    reach: 'amount',
    fps: 30,
  },
  dissolve: {
    uniforms: { amount: 0.5, size: 6, edge: '#ffb040' },
    functions: NOISE,
    color: `
vec2 place = floor(pixel);
float left = 0.8 * noise(place / max(size, 1.0)) + 0.2 * hash(ivec2(place)) - amount;
float burn = edge.a * float(left < min(amount, 0.07));
return vec4(mix(texel.rgb, edge.rgb, burn), texel.a * step(0.0, left));`,
    cutout: true,
  },
};
