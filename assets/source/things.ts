import type { ArtShape, EntityOptions, Scene } from 'dimetric/core';
import { MODELS } from './catalog.js';
import { groundAt } from './ground/island.js';
import { INN_AT, PLACEMENTS, type Placement } from './layout.js';
import { innPieces } from './models/inn.js';
import { feetOf, type Extent, type Model } from './models/model.js';
import { SHADOW } from './paint/palette.js';
import { Picture } from './paint/picture.js';
import { groundPoint, paintShadow, paintSolids } from './paint/ray-caster.js';
import { add, LEVEL, TILE, type Solid, type Vec } from './paint/solids.js';
import type { Sheet } from './sheet.js';

/** From model units to tiles and levels. */
export function toGrid([x, y, z]: Vec): Vec {
  return [x / TILE, y / TILE, z / LEVEL];
}

export function sizeOf([min, max]: Extent): Vec {
  return toGrid(add(max, min, -1));
}

export function boxesOf({ box, parts }: Model): Pick<ArtShape, 'size' | 'parts'> {
  if (!parts) return { size: sizeOf(box) };
  return {
    parts: parts.map((part) => ({
      offset: toGrid(add(feetOf(part), feetOf(box), -1)),
      size: sizeOf(part),
    })),
  };
}

const TREES = ['oak', 'elm', 'maple', 'cherry', 'apple', 'pine', 'fir'];

const shadows = new Map<Solid[], Picture>();

/**
 * A flat, translucent entity for the shadow that solids cast on the ground at `origin`. It stops at
 * a cliff's edge, where it would otherwise hang in the air.
 */
function shadowOf(solids: Solid[], origin: Vec): { picture: Picture; options: EntityOptions } {
  const { height } = groundAt(origin[0], origin[1]);
  const whole = shadows.get(solids) ?? paintShadow(solids, [0, 0, (height - origin[2]) * LEVEL]);
  if (height === origin[2]) shadows.set(solids, whole);

  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  const kept = new Picture(whole.width, whole.height, whole.anchor);
  whole.forEach((x, y, sx, sy) => {
    const offset = toGrid(groundPoint([0, 0, 0], sx, sy));
    const ground = groundAt(origin[0] + offset[0], origin[1] + offset[1]);
    if (whole.alphaAt(x, y) === 0 || ground.height !== height) return;
    kept.set(x, y, SHADOW, whole.alphaAt(x, y));
    for (const axis of [0, 1]) {
      // Eighths of a tile put the middle of the box on a whole pixel.
      low[axis] = Math.min(low[axis], Math.floor(offset[axis] * 8) / 8);
      high[axis] = Math.max(high[axis], Math.ceil(offset[axis] * 8) / 8);
    }
  });
  const [x, y] = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
  kept.anchor = [whole.anchor[0] + (x - y) * TILE, whole.anchor[1] + ((x + y) * TILE) / 2];
  const options: EntityOptions = {
    position: [origin[0] + x, origin[1] + y, height],
    size: [high[0] - low[0], high[1] - low[1], 0],
    pickable: false,
  };
  return { picture: kept.cropped(), options };
}

function rulesOf({ role = 'solid', ramp }: Placement): EntityOptions {
  if (role === 'decal') return { zBias: 1 };
  return { solid: true, walkable: role === 'floor' || undefined, ramp };
}

/** Gives the scene its buildings, props and plants, and the sheet their art. */
export function addThings(scene: Scene, sheet: Sheet): void {
  for (const [name, model] of Object.entries(MODELS)) {
    sheet.addViews(name, (turn, frame) =>
      sheet.add(frame, [paintSolids(model.solids, feetOf(model.box), { ...model, turn })]),
    );
  }
  const addShadow = (name: string, solids: Solid[], origin: Vec, parent: string): void => {
    const { picture, options } = shadowOf(solids, origin);
    const image = sheet.share(`${name}-shadow`, [picture]);
    scene.add({ ...options, id: `${parent}-shadow`, image, parent });
  };

  const counts = new Map<string, number>();
  for (const placement of PLACEMENTS) {
    const { model: name, at } = placement;
    const model = MODELS[name];
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const id = placement.id ?? `${name}-${counts.get(name)}`;
    const origin: Vec = [at[0], at[1], at[2] ?? groundAt(at[0], at[1]).height];
    const position = add(origin, toGrid(feetOf(model.box)));
    const material = TREES.includes(name) ? { name: 'sway' } : null;
    scene.add({ id, image: name, position, material, ...boxesOf(model), ...rulesOf(placement) });
    if (placement.shadow !== false) addShadow(name, model.solids, origin, id);
  }
  const inn = Object.values(innPieces()).flatMap((piece) => piece.solids);
  addShadow('inn', inn, INN_AT, 'inn-floor');
}
