import { addFloor, removeFloor, type Entity, type Scene } from 'dimetric';
import { hasKit, KIT } from '../../art/kit.js';
import { areaOf, beside, cornersOf, HAIR, landAt, middleOf, outlineOf } from '../../grid.js';
import { rangeBetween, rangeUnder, type Cell, type Side } from '../../grid.js';
import { Refusal } from '../../refusal.js';
import type { Workspace } from '../../workspace.js';

const outlineOfCell = (cell: Cell): [number, number][] =>
  outlineOf(areaOf(rangeBetween(cell, cell)));

/** Lays the chosen floor, and leaves it open over stairs that come up through it. */
export function layFloor(
  work: Workspace,
  cells: Cell[],
  z: number,
  image?: string | null,
): Entity[] {
  const { scene, palette } = work;
  const art = (image === undefined ? palette.get('floor')!.image : image) ?? undefined;
  return cells.flatMap((cell) => {
    const below = {
      ...areaOf(rangeBetween(cell, cell)),
      z0: z - palette.storey + HAIR,
      z1: z - HAIR,
    };
    const isOverStairs = scene.entitiesIn(below).some(({ ramp, transient }) => ramp && !transient);
    return isOverStairs ? [] : addFloor(scene, outlineOfCell(cell), { z, image: art });
  });
}

export function openFloorOver(scene: Scene, stairs: Entity, z: number): void {
  removeFloor(scene, outlineOf(areaOf(rangeUnder(stairs.getBox()))), { z });
}

/** A straight deck at one level, wherever the land falls below that. With our art it has rails and posts. */
export function addBridge(
  work: Workspace,
  from: Cell,
  side: Side,
  length: number,
  z: number,
): void {
  const { scene } = work;
  const cells = Array.from({ length }, (_, i) => beside(from, side, i));
  const spanned = cells.filter(
    (cell) => cornersOf(scene, cell)?.some((at) => at < z - HAIR) ?? true,
  );
  if (spanned.length === 0) {
    throw new Refusal('Drag across water or a dip: a bridge stays at the height where it begins.');
  }
  const isAlongX = side[1] === 'x';
  for (const [i, deck] of layFloor(work, spanned, z).entries()) {
    if (!hasKit(scene) || !deck.image?.startsWith('kit/')) continue;
    const { x, y } = middleOf(spanned[i]);
    for (const aside of [-7 / 16, 7 / 16]) {
      const at = isAlongX ? { x, y: y + aside } : { x: x + aside, y };
      const direction = isAlongX ? 0 : 1;
      scene.add({ parent: deck, image: KIT.fence, position: [at.x, at.y, z], direction });
      const bed = landAt(scene, at) ?? z;
      if (i % 2 === 0 || deck.z - bed < 0.25) continue;
      const size = [0.125, 0.125, deck.z - bed] as const;
      scene.add({ parent: deck, position: [at.x, at.y, bed], size, color: '#7c4b35' });
    }
  }
}
