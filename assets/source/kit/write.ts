// Paints the art that the editor starts with, and writes it into src/editor/art/kit/. `npm run art` runs it.
import type { ArtShape } from 'dimetric/core';
import { MODELS } from '../catalog.js';
import { COSTUMES, FACINGS, figure } from '../models/figures.js';
import { feetOf, type Model } from '../models/model.js';
import { railing, ramp, stairs } from '../models/structures.js';
import { paintSolids } from '../paint/ray-caster.js';
import { paintRelief } from '../paint/relief.js';
import { Sheet, writeOutput, type Output } from '../sheet.js';
import { boxesOf } from '../things.js';
import { FLOORS, ROOFS, WALLS } from './building.js';
import { addGround } from './ground.js';

const THINGS = `oak maple cherry apple pine fir bush roses wheat boulder rock lamp well crate barrel
  table bed haystack boat red-stall cottage thatched-cottage lighthouse`.split(/\s+/);
const SOLID = { solid: true };
const FLOOR = { solid: true, walkable: true };

/** Art that fills its box needs no maps. */
const plain = new Sheet('ground');
const mapped = new Sheet('things');

function addBoxed(name: string, model: Model, rules: ArtShape): void {
  const options = { even: true, outline: 0 };
  plain.addViews(`kit/${name}`, (turn, frame) =>
    plain.add(frame, [paintSolids(model.solids, feetOf(model.box), { ...options, turn })]),
  );
  plain.setShape(`kit/${name}`, { ...boxesOf(model), ...rules });
}

function addMapped(name: string, model: Model, rules: ArtShape, outline?: number): void {
  mapped.addViews(`kit/${name}`, (turn, frame) => {
    const options = { ...model, turn, outline };
    const { picture, maps } = paintRelief(model.solids, feetOf(model.box), options);
    return mapped.addMapped(frame, picture, maps);
  });
  mapped.setShape(`kit/${name}`, { ...boxesOf(model), ...rules });
}

function addWalker(): void {
  const [costume] = Object.values(COSTUMES);
  FACINGS.forEach((direction, facing) => {
    const paint = (phase: number | null): ReturnType<typeof paintSolids> =>
      paintSolids(figure(costume, facing, phase), [0, 0, 0], { blob: 9, outline: 1.8 });
    const walk = Array.from({ length: 8 }, (_, frame) => paint(frame / 8));
    plain.add(`kit/part/walk-${direction}`, walk, 0.08);
    plain.add(`kit/part/idle-${direction}`, [paint(null)]);
  });
}

addGround(plain);
addWalker();
for (const [name, model] of Object.entries(WALLS)) addBoxed(name, model, SOLID);
for (const [name, model] of Object.entries(FLOORS)) addBoxed(name, model, FLOOR);
for (const [name, model] of Object.entries(ROOFS)) addMapped(name, model, SOLID, 0);
for (const name of THINGS) addMapped(name, MODELS[name], name === 'wheat' ? {} : SOLID);
addMapped('fence', railing(1), SOLID);
addMapped('wooden-stairs', stairs(3, 'wood'), { ...FLOOR, ramp: '-y' });
addMapped('stone-stairs', stairs(3, 'stone'), { ...FLOOR, ramp: '-y' });
addMapped('ramp', ramp(), { ...FLOOR, ramp: '-y' });

const output: Output = { images: {}, documents: {} };
for (const sheet of [plain, mapped]) sheet.writeTo(output);
await writeOutput(output, new URL('../../../src/editor/art/kit/', import.meta.url));
