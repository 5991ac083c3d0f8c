import type { Scene, Turn } from 'dimetric';
import { extentOf } from '../../art/catalog.js';
import { KIT } from '../../art/kit.js';
import { beside, keyOf, middleOf, type Cell, type Side } from '../../grid.js';

/** A gabled roof of our art over some cells, with its ridge along x or along y. */
export function addGabledRoof(
  scene: Scene,
  cells: Cell[],
  z: number,
  image: string,
  isAlongX: boolean,
): void {
  const rise = extentOf(scene.art.getShape(image))![2];
  const covered = new Set(cells.map(keyOf));
  const [across, along]: Side[][] = isAlongX
    ? [
        ['-y', '+y'],
        ['-x', '+x'],
      ]
    : [
        ['+x', '-x'],
        ['-y', '+y'],
      ];
  /** How many cells lie between one and the eaves on each side. */
  const reachOf = (cell: Cell): number[] =>
    across.map((side) => {
      let count = 0;
      while (covered.has(keyOf(beside(cell, side, count + 1)))) count++;
      return count;
    });
  const tierOf = (cell: Cell): number =>
    covered.has(keyOf(cell)) ? Math.min(...reachOf(cell)) : 0;

  for (const cell of cells) {
    const { x, y } = middleOf(cell);
    const [one, other] = reachOf(cell);
    const tier = Math.min(one, other);
    // As drawn, a slope rises toward -y.
    const direction = ((isAlongX ? 0 : 1) + (one < other ? 2 : 0)) as Turn;
    const piece = one === other ? KIT.ridgeOf(image) : image;
    scene.add({ image: piece, position: [x, y, z + tier * rise], direction });
    const lowest = Math.min(...along.map((side) => tierOf(beside(cell, side))));
    for (let under = lowest; under < tier; under++) {
      scene.add({ image: KIT.gable, position: [x, y, z + under * rise] });
    }
  }
}
