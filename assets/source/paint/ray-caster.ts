import { colorOf, GLOW, SHADOW } from './palette.js';
import { Picture } from './picture.js';
import { add, dot, unit, type Exit, type Solid, type Vec } from './solids.js';

export const TO_EYE: Vec = [1, 1, 1];
/** The sun is on the left of the screen: +y faces are lit, and shadows fall to the right. */
const TO_SUN: Vec = [-0.2, 0.34, 1];
const TO_SKY: Vec = [0.3, 0.3, 1];
/** Shading uses a lower sun than shadows do, so that walls are bright and shadows stay short. */
const LIGHT = unit([-0.22, 0.62, 0.75]);
const SHADOW_ALPHA = 88;

interface Hit extends Exit {
  solid: Solid;
}

/** Finds the last solid along any line that runs in one fixed direction. */
export function tracer(solids: Solid[], direction: Vec): (origin: Vec) => Hit | null {
  // Sliding everything along the direction to z = 0 gives rectangles that reject most solids at once.
  const outlines = solids.map((solid) => {
    const { min, max } = solid;
    const [x0, x1, y0, y1] = [0, 1].flatMap((axis) => {
      const slides = [min[2] * direction[axis], max[2] * direction[axis]];
      return [min[axis] - Math.max(...slides), max[axis] - Math.min(...slides)];
    });
    return { solid, x0, y0, x1, y1 };
  });
  return (origin) => {
    const [x, y] = add(origin, direction, -origin[2]);
    let last: Hit | null = null;
    for (const { solid, x0, y0, x1, y1 } of outlines) {
      if (x < x0 || x > x1 || y < y0 || y > y1) continue;
      const exit = solid.exit(origin, direction);
      if (exit && (!last || exit.distance >= last.distance)) {
        last = { distance: exit.distance, normal: exit.normal, solid };
      }
    }
    return last;
  };
}

/** The point of the plane z = 0 that a screen offset from `feet` shows. */
export function groundPoint(feet: Vec, sx: number, sy: number): Vec {
  return add(feet, [sy + sx / 2, sy - sx / 2, 0]);
}

/** An empty picture that holds the solids once each point is slid to the ground along `along`. */
function pictureAround(solids: Solid[], feet: Vec, along: Vec, margin: number): Picture {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const { min, max } of solids) {
    for (let corner = 0; corner < 8; corner++) {
      const pick = (axis: number): number => ((corner >> axis) & 1 ? max : min)[axis] - feet[axis];
      const [x, y] = add([pick(0), pick(1), 0], along, -pick(2));
      [left, right] = [Math.min(left, x - y), Math.max(right, x - y)];
      [top, bottom] = [Math.min(top, (x + y) / 2), Math.max(bottom, (x + y) / 2)];
    }
  }
  const [ax, ay] = [margin - Math.floor(left), margin - Math.floor(top)];
  return new Picture(ax + Math.ceil(right) + margin, ay + Math.ceil(bottom) + margin, [ax, ay]);
}

export interface PaintOptions {
  /** Solids that shade these ones but belong to another picture. */
  shadedBy?: Solid[];
  /** How many tones darker the silhouette's rim is. */
  outline?: number;
  /** The radius, in pixels, of a translucent blob under the feet. */
  blob?: number;
  /** Lights it from all round, for a scene that has a sun of its own. */
  even?: boolean;
}

/** Draws solids as pixel art: lit, self-shadowed and outlined, anchored at `feet`. */
export function paintSolids(solids: Solid[], feet: Vec, options: PaintOptions = {}): Picture {
  const { shadedBy = [], outline = 1, blob = 0, even = false } = options;
  const picture = pictureAround(solids, feet, TO_EYE, blob + 1);
  const look = tracer(solids, TO_EYE);
  const shine = tracer([...solids, ...shadedBy], even ? TO_SKY : TO_SUN);
  const hits: (Hit | null)[] = [];
  picture.forEach((_x, _y, sx, sy) => hits.push(look(groundPoint(feet, sx, sy))));

  picture.forEach((x, y, sx, sy) => {
    const at = y * picture.width + x;
    const hit = hits[at];
    if (!hit) {
      const inside = blob - Math.sqrt((sx - 1) ** 2 + (sy * 2) ** 2);
      if (blob > 0 && inside > 0) picture.set(x, y, SHADOW, inside > 2 ? SHADOW_ALPHA : 44);
      return;
    }
    const point = add(groundPoint(feet, sx, sy), TO_EYE, hit.distance);
    const [shades, tone] = hit.solid.material(point, hit.normal);
    const shaded = (shine(add(point, hit.normal, 0.6))?.distance ?? 0) > 0;
    const sun = (even ? 0.65 : Math.max(0, dot(hit.normal, LIGHT))) * (shaded ? 0.4 : 1);
    const light = 1.75 + 2.4 * sun + 0.35 * hit.normal[2];
    const around = [at - 1, at + 1, at - picture.width, at + picture.width].map((i) => hits[i]);
    const lit = shades === GLOW ? 3 : light + edgeTone(hit, around, outline);
    picture.set(x, y, colorOf([shades, tone + lit]));
  });
  return picture.cropped();
}

/** Darkens the rim and the pixels just behind a nearer shape, and lights a top's front edge. */
function edgeTone(hit: Hit, around: (Hit | null)[], outline: number): number {
  if (around.some((other) => !other)) return -outline;
  if (around.some((other) => other && other.distance > hit.distance + 4)) return -0.6;
  const below = around[3];
  return below?.solid === hit.solid && hit.normal[2] - below.normal[2] > 0.7 ? 0.6 : 0;
}

/** The soft, translucent shadow that solids cast on flat ground. */
export function paintShadow(solids: Solid[], feet: Vec): Picture {
  const [blurX, blurY] = [4, 2];
  const picture = pictureAround(solids, feet, TO_SUN, blurX * 2);
  const shine = tracer(solids, TO_SUN);
  const dark: boolean[] = [];
  picture.forEach((_x, _y, sx, sy) => dark.push(shine(groundPoint(feet, sx, sy)) !== null));
  picture.forEach((x, y) => {
    let covered = 0;
    for (let j = -blurY; j <= blurY; j++) {
      for (let i = -blurX; i <= blurX; i++) if (dark[(y + j) * picture.width + x + i]) covered++;
    }
    const share = covered / ((blurX * 2 + 1) * (blurY * 2 + 1));
    picture.set(x, y, SHADOW, (Math.round(share * 8) / 8) * SHADOW_ALPHA);
  });
  return picture.cropped();
}
