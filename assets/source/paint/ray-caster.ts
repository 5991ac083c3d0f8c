import { colorOf, GLOW, SHADOW } from './palette.js';
import { Picture } from './picture.js';
import { add, dot, rotated, unit, type Solid, type Vec } from './solids.js';
import { tracer, type Hit } from './tracer.js';

const TO_EYE: Vec = [1, 1, 1];
/** Unturned, the sun is on the left: +y faces are lit, and shadows fall to the right. */
const TO_SUN: Vec = [-0.2, 0.34, 1];
const TO_SKY: Vec = [0.3, 0.3, 1];
/** Shading uses a lower sun than shadows do, so that walls are bright and shadows stay short. */
const LIGHT = unit([-0.22, 0.62, 0.75]);
const SHADOW_ALPHA = 88;

/** The point of the plane z = 0 that a screen offset from `feet` shows. */
export function groundPoint(feet: Vec, sx: number, sy: number, turn = 0): Vec {
  return add(feet, rotated([sy + sx / 2, sy - sx / 2, 0], -turn));
}

/** An empty picture that holds the solids once each point is slid to the ground along `along`. */
function pictureAround(solids: Solid[], feet: Vec, along: Vec, margin: number, turn = 0): Picture {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const { min, max } of solids) {
    for (let corner = 0; corner < 8; corner++) {
      const pick = (axis: number): number => ((corner >> axis) & 1 ? max : min)[axis] - feet[axis];
      const [x, y] = rotated(add([pick(0), pick(1), 0], along, -pick(2)), turn);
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
  /** Quarter turns of the view. The sun stays where it is in the world. */
  turn?: number;
  /** Hears of each pixel that shows a solid, by its place on the screen from the feet. */
  onSurface?: (sx: number, sy: number, surface: Surface) => void;
}

/** What a pixel shows, in the model's own axes. */
export interface Surface {
  solid: Solid;
  point: Vec;
  normal: Vec;
  glows: boolean;
}

/** Draws solids as pixel art: lit, self-shadowed and outlined, anchored at `feet`. */
export function paintSolids(solids: Solid[], feet: Vec, options: PaintOptions = {}): Picture {
  const { shadedBy = [], outline = 1, blob = 0, even = false, turn = 0, onSurface } = options;
  const [toEye, toSky, fill] = [TO_EYE, TO_SKY, LIGHT].map((toward) => rotated(toward, -turn));
  const picture = pictureAround(solids, feet, toEye, blob + 1, turn);
  const look = tracer(solids, toEye);
  const shine = tracer([...solids, ...shadedBy], even ? toSky : TO_SUN);
  const facing = (normal: Vec, toward: Vec): number =>
    even ? 0.65 : Math.max(0, dot(normal, toward));
  const hits: (Hit | null)[] = [];
  picture.forEach((_x, _y, sx, sy) => hits.push(look(groundPoint(feet, sx, sy, turn))));

  picture.forEach((x, y, sx, sy) => {
    const at = y * picture.width + x;
    const hit = hits[at];
    if (!hit) {
      const inside = blob - Math.sqrt((sx - 1) ** 2 + (sy * 2) ** 2);
      if (blob > 0 && inside > 0) picture.set(x, y, SHADOW, inside > 2 ? SHADOW_ALPHA : 44);
      return;
    }
    const { solid, normal } = hit;
    const point = add(groundPoint(feet, sx, sy, turn), toEye, hit.distance);
    const [shades, tone] = solid.material(point, normal);
    const shaded = (shine(add(point, normal, 0.6))?.distance ?? 0) > 0;
    // A fill light that goes round with the eye keeps two walls apart when both are in shade.
    const sun = Math.max(shaded ? 0 : facing(normal, LIGHT), facing(normal, fill) * 0.4);
    const light = 1.75 + 2.4 * sun + 0.35 * normal[2];
    const around = [at - 1, at + 1, at - picture.width, at + picture.width].map((i) => hits[i]);
    const lit = shades === GLOW ? 3 : light + edgeTone(hit, around, outline);
    picture.set(x, y, colorOf([shades, tone + lit]));
    onSurface?.(sx, sy, { solid, point, normal, glows: shades === GLOW });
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
