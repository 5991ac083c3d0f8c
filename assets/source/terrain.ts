import type { Scene } from 'dimetric/core';
import { paintCliff, paintWaterfall } from './ground/cliffs.js';
import { groundAt, ISLAND, type Ground, type Surface } from './ground/island.js';
import { paintTop, type Site } from './ground/tops.js';
import { hash } from './paint/noise.js';
import { EARTH, GRASS, hexOf, SAND, SEA, STONE, type Paint } from './paint/palette.js';
import type { Sheet } from './sheet.js';

const PHASES = [0, 0.25, 0.5, 0.75];
const [WAVE_SECONDS, FALL_SECONDS] = [0.4, 0.1];

/** Fills the hairline gaps between a top's art and its cliff's when the view is zoomed in. */
const COLORS: Record<Surface, Paint> = {
  water: [SEA, 3.5],
  sand: [SAND, 3.5],
  grass: [GRASS, 3],
  path: [EARTH, 4],
  stone: [STONE, 4],
  soil: [EARTH, 2],
};

function addTop(sheet: Sheet, site: Site): string {
  const { surface } = site.near(0, 0);
  const wet = [-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => isWet(site, dx, dy)));
  const pictures = (wet ? PHASES : [0]).map((phase) => paintTop(site, phase));
  return sheet.share(surface, pictures, WAVE_SECONDS);
}

function isWet(site: Site, dx: number, dy: number): boolean {
  const { surface, height } = site.near(dx, dy);
  return surface === 'water' && height === site.near(0, 0).height;
}

function isShallowWater(site: Site): boolean {
  const isLand = (dx: number, dy: number): boolean => site.near(dx, dy).surface !== 'water';
  return !isLand(0, 0) && [-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => isLand(dx, dy)));
}

function addCliff(sheet: Sheet, { surface, height }: Ground, variant: number): string {
  if (surface === 'water') {
    return sheet.addViews(`waterfall-${height}`, (turn, name) => {
      const pictures = PHASES.map((phase) => paintWaterfall(height, phase, turn));
      return sheet.add(name, pictures, FALL_SECONDS);
    });
  }
  const hasTurf = surface === 'grass';
  return sheet.addViews(`${hasTurf ? 'cliff' : 'bare-cliff'}-${height}-${variant}`, (turn, name) =>
    sheet.add(name, [paintCliff(height, variant, hasTurf, turn)]),
  );
}

/** Gives the scene the island's columns, and the sheet their art. */
export function addTerrain(scene: Scene, sheet: Sheet): void {
  // The plain tile of each surface comes first, so that it is the one with the bare name.
  for (const surface of Object.keys(COLORS) as Surface[]) {
    const height = surface === 'water' || surface === 'sand' ? 0 : 1;
    addTop(sheet, { near: () => ({ surface, height }), variant: surface === 'water' ? 2 : 0 });
  }
  const tops = new Map<string, string>();
  ISLAND.forEach((row, y) =>
    row.forEach((ground, x) => {
      const variant = Math.floor(hash(x, y) ** 2 * 7);
      const site: Site = { near: (dx, dy) => groundAt(x + dx, y + dy), variant };
      const around = [-2, -1, 0, 1, 2].map((dy) =>
        [-2, -1, 0, 1, 2].map((dx) => site.near(dx, dy)),
      );
      const key = JSON.stringify([variant, around]);
      const tile = tops.get(key) ?? addTop(sheet, site);
      tops.set(key, tile);
      scene.terrain.set(x, y, { height: ground.height, tile, blocked: ground.surface === 'water' });
      if (isShallowWater(site))
        scene.tiles.set(scene.terrain.get(x, y)!.tile as number, { material: { name: 'ripple' } });
      // Roads are quicker than open country, so that paths keep to them.
      if (ground.surface === 'grass') scene.terrain.set(x, y, { cost: 1.5 });
      // Each of the four sides faces the eye at some turn.
      const beside = [site.near(1, 0), site.near(0, 1), site.near(-1, 0), site.near(0, -1)];
      if (beside.every(({ height }) => height >= ground.height)) return;
      const cliff = addCliff(sheet, ground, (x * 2 + y) % 3);
      scene.terrain.set(x, y, { cliff, color: hexOf(COLORS[ground.surface]) });
    }),
  );
}
