import { clamp } from './noise.js';

export type Rgb = readonly [number, number, number];

/** Six shades of one material: cool in the shadows, warm in the light. */
export type Shades = readonly Rgb[];

/** A place on a material's shades, from 0 (darkest) to 5. */
export type Paint = readonly [shades: Shades, tone: number];

function shades(colors: string): Shades {
  return colors.split(' ').map((hex) => {
    const value = parseInt(hex, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  });
}

export const GRASS = shades('27483f 3d6643 5c8746 80a54b a5bf58 d0dc7a');
export const LEAF = shades('16333a 1f4f42 32713f 56953e 8aba47 c8dd6a');
export const NEEDLE = shades('122633 173f42 1f5a4c 33795a 5c9c62 9cc276');
export const AMBER = shades('4a2433 853630 bb562d e0832f f2b043 fbdc7c');
export const BLOSSOM = shades('5a2c52 934670 c96a8c ea96a8 f9c1c3 ffe9dd');
export const SEA = shades('1d5273 22688a 2b86a0 3fa9b0 7fd0c2 ecfaf0');
export const SAND = shades('6f5548 a07f5b c7a672 e2c68b f1dca5 fcf0c8');
export const EARTH = shades('3d2a30 634035 8c6042 b48856 d2ab6e e9cd93');
export const ROCK = shades('33293f 54414f 7d5f5c a6836c c9a884 e8cfa3');
export const STONE = shades('33304a 545169 7e7884 a8a09c cdc3b0 eee5cc');
export const WOOD = shades('2e1e2b 52302f 7c4b35 a66e41 c99656 e6c07c');
export const PLASTER = shades('5e4c63 94808a c4ab9f e8d2b2 f8e9c8 fff8e2');
export const CLAY = shades('451f33 762c38 a84038 cf6040 e88a52 f7b977');
export const SLATE = shades('1e2140 2c3760 3c5585 5379a6 78a2c4 aed0e0');
export const STRAW = shades('4d332f 7d5533 ad7d38 d4a646 ecc964 fae79a');
export const IRON = shades('15131f 262438 3c3c53 5a5d75 858ca0 bfc7d1');
export const SKIN = shades('5e3340 a25e52 d68e6c f0b48a fbd2a8 ffe9cb');
export const PLUM = shades('231638 3e2260 5f3588 8553ad ad7fcb d6b3e6');
export const RED = shades('401730 741f38 ad2c3b dc4a43 f37a5c fcb188');
export const GLOW = shades('a8502e d98236 f5b445 ffd769 ffeb9e fffad8');

/** The colour of every cast shadow. */
export const SHADOW: Rgb = [24, 28, 66];

/** Tones snap to half steps, which keeps the flat areas and short palette of pixel art. */
export function colorOf([ramp, tone]: Paint): Rgb {
  const snapped = clamp(Math.round(tone * 2) / 2, 0, ramp.length - 1);
  const [dark, light] = [ramp[Math.floor(snapped)], ramp[Math.ceil(snapped)]];
  return [(dark[0] + light[0]) >> 1, (dark[1] + light[1]) >> 1, (dark[2] + light[2]) >> 1];
}

export function hexOf(paint: Paint): string {
  return `#${Buffer.from(colorOf(paint)).toString('hex')}`;
}
