import { hash, noise, pebble, wrap } from '../paint/noise.js';
import { colorOf, GRASS, ROCK, SEA, type Paint } from '../paint/palette.js';
import { Picture } from '../paint/picture.js';

/** For each turn, how much darker than in full sun the left and the right face are. */
const SHADE = [
  [0, 1.3],
  [0.6, 1.3],
  [0.5, 1],
  [0.8, 0],
];

/** Both faces of a column. `paint` gets the place along a face and the depth below its top. */
function paintFaces(
  levels: number,
  turn: number,
  paint: (along: number, down: number) => Paint,
): Picture {
  const picture = new Picture(64, 16 + levels * 16, [32, 0]);
  picture.forEach((column, row, sx, sy) => {
    const down = sy - (32 - Math.abs(sx)) / 2;
    if (down < 0 || down >= levels * 16) return;
    const [shades, tone] = paint(column, Math.floor(down));
    picture.set(column, row, colorOf([shades, tone - SHADE[turn][sx > 0 ? 1 : 0]]));
  });
  return picture;
}

/** Weathered rock, under a ragged lip of turf if `turf` is set. */
export function paintCliff(levels: number, variant: number, turf: boolean, turn: number): Picture {
  return paintFaces(levels, turn, (along, down) => {
    const lip = turf ? 3.6 + noise(along / 2.2, 0, variant) * 2 + noise(along / 9, 1, variant) : 0;
    if (down < lip) return [GRASS, down > lip - 1.5 ? 2 : 2.8];
    if (down < lip + 2) return [ROCK, 1.6];
    const vine = Math.floor(along / 3);
    if (turf && hash(vine, variant) > 0.86 && down < hash(vine, variant, 1) * 34) {
      if (wrap(along + down, 4) < 3) return [GRASS, 1.5 + hash(along, down) * 1.3];
    }
    const rock = pebble(along / 16 + variant * 4, down / 13, 4);
    if (rock.margin < 0.07) return [ROCK, 2];
    const bevel = rock.margin < 0.24 ? (rock.dy + rock.dx * 0.5 < 0 ? 0.6 : -0.5) : 0;
    const strata = noise(along / 9, down / 1.6, variant) * 0.25;
    return [ROCK, 3.1 + rock.id * 0.7 + bevel + strata - down / 130];
  });
}

/** Falling water. `phase` runs from 0 to 1 while the streaks move down by their own length. */
export function paintWaterfall(levels: number, phase: number, turn: number): Picture {
  return paintFaces(levels, turn, (along, down) => {
    const streak = noise(along / 2, down / 12 - phase * 3 + hash(along >> 1) * 3, 5, 3);
    const spray = Math.max(0, down - levels * 16 + 12) / 7 + (down < 2 ? 0.8 : 0);
    const edge = Math.min(wrap(along, 32), 31 - wrap(along, 32)) < 2 ? -0.7 : 0;
    return [SEA, 3.7 + streak * 0.9 + spray + edge];
  });
}
