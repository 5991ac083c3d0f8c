// Holds pictures and hits to the model.
import { parseScene, type Hit, type Pixels, type Rect, type Scene } from 'dimetric/core';
import type { Model } from './model/model.js';
import type { Surface } from './model/surfaces.js';
import type { Plan } from './model/things.js';

/**
 * A point on an edge belongs to the side below and right of it, so the first offset is the model's
 * answer. The others allow for the lattice of 1/8192 of a cell that boxes and rays snap to,
 * which also makes a tie of depths that close.
 */
function offsetsOf({ eye: { tiles } }: Model): number[][] {
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x / 128 + 1e-4, y / 128 + 2e-4]));
  const hair = [tiles.tileWidth / 2 ** 15, tiles.tileHeight / 2 ** 14];
  return [hair, [...hair, 1 / 8000], ...around];
}

export function sceneOf({ file, images }: Plan): Scene {
  const scene = parseScene(file);
  for (const [name, image] of Object.entries(images)) {
    scene.art.setImage(name, image, { depth: file.images[name]?.depth });
  }
  return scene;
}

export interface Drawn {
  name: string;
  picture: Pixels;
  /** It promises the exact colour only under at most one translucent actor, as `zbuffer` does. */
  sortsOneSheer?: boolean;
}

/**
 * For each opaque picture of `view`: the pixels that the model does not bear out, and how many it
 * bears out only within 1/128 of a pixel of their centres.
 */
export function judgePictures(model: Model, view: Rect, drawn: Drawn[]) {
  const { width, height } = drawn[0].picture;
  const zoom = width / view.width;
  const offsets = offsetsOf(model);
  const verdicts = drawn.map(({ name }) => ({ name, wrong: [] as string[], onAnEdge: 0 }));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const sx = view.x + ((pixel % width) + 0.5) / zoom;
    const sy = view.y + (Math.floor(pixel / width) + 0.5) / zoom;
    const centre = model.pixelAt(sx + offsets[0][0], sy + offsets[0][1]);
    drawn.forEach(({ picture, sortsOneSheer }, i) => {
      const shown = picture.data.subarray(4 * pixel, 4 * pixel + 3);
      // Each blend in 8 bits may be one off. A solid pixel must be the nearest byte.
      const agrees = ({ rgb, sheer }: typeof centre) =>
        rgb.every((value, c) => Math.abs(value - shown[c]) <= 0.501 + sheer.length) ||
        (sortsOneSheer && sheer.filter(({ thing }) => thing.band === 'actor').length > 1);
      if (agrees(centre)) return;
      if (offsets.some(([dx, dy, tie]) => agrees(model.pixelAt(sx + dx, sy + dy, tie)))) {
        verdicts[i].onAnEdge++;
      } else {
        const stack = model.surfacesAt(sx + offsets[0][0], sy + offsets[0][1]).map(describe);
        const wanted = centre.rgb.map(Math.round).join();
        verdicts[i].wrong.push(
          `(${sx}, ${sy}) is ${shown.join()}, not ${String(wanted)}: ${String(stack)}`,
        );
      }
    });
  }
  return verdicts;
}

const describe = ({ thing, plane, nearness, color }: Surface) =>
  ` ${thing.name} ${plane?.face ?? 'art'} at ${nearness.toFixed(4)} × ${color[3].toFixed(2)}`;

function nameOf({ kind, entity, layer, paintedCell: { x, y } }: Hit): string {
  if (kind === 'image') return layer!.name;
  return entity?.id ?? `${layer?.name ?? 'terrain'} ${x},${y}`;
}

/** What is wrong with the hit at a screen point, or `null`. */
export function judgeHit(model: Model, { x, y }: { x: number; y: number }, hit: Hit | null) {
  const agrees = (surface?: Surface) => {
    if (!surface || !hit) return !surface && !hit;
    const { thing, plane, point } = surface;
    const away = Math.hypot(hit.point.x - point[0], hit.point.y - point[1], hit.point.z - point[2]);
    return nameOf(hit) === thing.name && (plane?.face ?? hit.face) === hit.face && away < 1 / 64;
  };
  const picks = offsetsOf(model).map(([dx, dy, tie]) => model.pickAt(x + dx, y + dy, tie));
  if (picks.some(agrees)) return null;
  const found = hit && `${nameOf(hit)} ${hit.face} ${Object.values(hit.point).join()}`;
  return `(${x}, ${y}) gives ${found}, not${picks[0] ? `${describe(picks[0])}, ${picks[0].point.join()}` : ' nothing'}`;
}
