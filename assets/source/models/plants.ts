import { plain } from '../paint/materials.js';
import { hash, noise, randomStream, wrap } from '../paint/noise.js';
import { LEAF, NEEDLE, STRAW, WOOD, type Shades } from '../paint/palette.js';
import { add, ball, column, dot, limb, unit } from '../paint/solids.js';
import type { Material, Solid, Vec } from '../paint/solids.js';
import { around, type Model } from './model.js';

const bark: Material = ([x, y, z]) => [WOOD, -0.3 + noise((x - y) / 1.3, z / 7, 2) * 0.55];

/** A mass of foliage: a dark core under many small tufts, lit as one round shape. */
function foliage(
  center: Vec,
  radius: number,
  shades: Shades,
  seed: number,
  fruit?: Shades,
): Solid[] {
  const random = randomStream(seed);
  const solids = [ball(center, radius - 2, plain(shades, -1), 0.85)];
  const count = Math.round(radius * radius * 0.62);
  for (let i = 0; i < count; i++) {
    // The golden angle spreads the tufts evenly over the ball.
    const rise = 1 - (1.75 * (i + 0.5)) / count;
    const [ring, angle] = [Math.sqrt(1 - rise * rise), i * 2.39996 + seed];
    const out: Vec = [Math.cos(angle) * ring, Math.sin(angle) * ring, rise];
    const place = add(center, out, (radius - 2) * random(0.66, 0.78));
    if (fruit && random(0, 1) < 0.07) {
      solids.push(ball(add(place, out, 2.4), 1.9, plain(fruit, 0.7)));
      continue;
    }
    const tuft = ball(place, random(2.4, 4), plain(shades, random(-0.7, 0.1) + rise * 0.6), 0.8);
    solids.push({
      ...tuft,
      exit(origin, direction) {
        const exit = tuft.exit(origin, direction);
        return exit && { distance: exit.distance, normal: unit(add(exit.normal, out, 1.1)) };
      },
    });
  }
  return solids;
}

/** A broad-leaved tree. Its crown starts above a figure's head. */
export function broadleaf(shades: Shades, seed: number, fruit?: Shades): Model {
  const random = randomStream(seed);
  const fork: Vec = [random(-1, 1), random(-1, 1), 30];
  const solids = [
    ...limb([0, 0, 3], fork, [5.6, 3.8], bark),
    ...foliage([random(-3, 3), random(-3, 3), 71], 20, shades, seed, fruit),
  ];
  for (let i = 0; i < 7; i++) {
    const angle = seed + (i * Math.PI * 2) / 7;
    const out: Vec = [Math.cos(angle), Math.sin(angle), 0];
    const bough = add([0, 0, random(50, 65)], out, random(13, 16));
    solids.push(
      ...limb([0, 0, 6], add([0, 0, 1], out, 5), [3, 1.4], bark),
      ...limb(fork, bough, [2.8, 1.5], bark),
      ...foliage(bough, random(12, 16), shades, seed * 7 + i, fruit),
    );
  }
  return { solids, box: around(8, 92), parts: [around(8, 40), around(24, 92, 40)] };
}

/** A conifer of drooping, ragged tiers. */
export function pine(height: number, seed: number): Model {
  const solids = limb([0, 0, 2], [0, 0, 30], [3.6, 2.6], bark);
  const random = randomStream(seed);
  const tiers = Math.round(height / 13);
  for (let tier = 0; tier < tiers; tier++) {
    const share = tier / tiers;
    const [z, reach] = [17 + share * (height - 20), 15 * (1 - share) + 1.5];
    solids.push(column([0, 0, z + 2], 17, [reach * 0.7, 0.3], plain(NEEDLE, -0.4)));
    const boughs = Math.round(6 + reach * 0.8);
    for (let i = 0; i < boughs; i++) {
      const angle = ((i + random(0, 0.5)) * Math.PI * 2) / boughs + tier;
      const out: Vec = [Math.cos(angle), Math.sin(angle), 0];
      const tip = add([0, 0, z + random(-1.5, 1.5)], out, reach * random(0.85, 1));
      const needles: Material = (point) => [
        NEEDLE,
        (dot(point, out) / reach) * 1.1 - 0.6 + dot(out, [-0.35, 0.35, 0]) + hash(i, tier) * 0.3,
      ];
      solids.push(...limb(add([0, 0, z + 10], out, reach * 0.3), tip, [3.2, 1.3], needles));
    }
  }
  return { solids, box: around(16, Math.ceil(height / 4) * 4 + 8) };
}

export function bush(seed: number, flowers?: Shades): Model {
  return {
    solids: [
      ...foliage([-2, 2, 8], 10.5, LEAF, seed, flowers),
      ...foliage([4, -3, 6], 8.5, LEAF, seed + 1, flowers),
    ],
    box: around(12, 20),
  };
}

/** One cell of ripe wheat. */
export function wheat(): Model {
  const random = randomStream(4);
  const solids: Solid[] = [];
  for (let i = 0; i < 56; i++) {
    const root: Vec = [wrap(i, 14) * 2.1 - 14, Math.floor(i / 14) * 8 - 12 + random(-1.5, 1.5), 0];
    const ear = add(root, [random(0, 1), random(-1, 0.5), random(8, 11)]);
    solids.push(
      ...limb(root, ear, [0.7, 0.7], plain(STRAW, 0)),
      ball(ear, 1.4, plain(STRAW, random(0.6, 1.4)), 2.4),
    );
  }
  return { solids, box: around(16, 16) };
}
