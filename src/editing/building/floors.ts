import { checkName, FieldError, LIMITS } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { numberIn } from '../../math/rules.js';
import type { Point2 } from '../../math/shapes.js';
import { checkScene } from '../../scene/checks.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkLevel } from '../../scene/fields/kinds.js';
import type { Scene } from '../../scene/scene.js';
import { edgesAlong, groundAt, MAX_PIECES } from './edges.js';
import type { Corners } from './edges.js';
import { boxOfArt, optionsOfBareArt, SAME_LEVEL } from './pieces.js';
import { readOptions } from './walls.js';
import type { StoreyOptions } from './walls.js';

export interface FloorOptions extends StoreyOptions {
  /** How far it reaches below `z`, in levels. Default 0.25, or with an image 0. */
  thickness?: number;
  color?: ColorLike;
  /** One cell of floor. If it has a shape, that gives the thickness. */
  image?: string;
}

const FLOOR_CHECKS = {
  z: checkLevel,
  thickness: numberIn(0, LIMITS.height),
  color: checkColor,
  image: checkName,
};

/**
 * Lays a floor, or a flat roof, with its top at `z` over the cells within an outline, in place of any that is there.
 * Returns an entity for each cell.
 */
export function addFloor(scene: Scene, outline: Corners, options: FloorOptions = {}): Entity[] {
  const { z, image, color = '#b08a5a', ...given } = readOptions(options, FLOOR_CHECKS);
  const { thickness = image === undefined ? 0.25 : 0 } = given;
  const middles = middlesWithin(outline);
  const drawn = boxOfArt(checkScene(scene), image, thickness);
  const { offset, size } = drawn ?? { offset: [0, 0, 0], size: [1, 1, thickness] as const };
  const bare = image === undefined ? { color } : optionsOfBareArt(scene, image);
  const look = drawn ? { image } : { size, ...bare };
  return middles.map((middle) => {
    const top = z ?? groundAt(scene, middle);
    const old = floorsAt(scene, middle, top);
    const position = [
      middle.x - offset[0],
      middle.y - offset[1],
      top - offset[2] - size[2],
    ] as const;
    const floor = scene.add({ structure: 'floor', walkable: true, position, ...look });
    for (const one of old) scene.remove(one);
    return floor;
  });
}

/** Takes away the floor within an outline, as for a stairwell, and returns its entities. */
export function removeFloor(scene: Scene, outline: Corners, options: StoreyOptions = {}): Entity[] {
  checkScene(scene);
  const { z } = readOptions(options, { z: checkLevel });
  const floors = middlesWithin(outline).flatMap((middle) =>
    floorsAt(scene, middle, z ?? groundAt(scene, middle)),
  );
  return floors.filter((floor) => scene.remove(floor));
}

function floorsAt(scene: Scene, { x, y }: Point2, top: number): Entity[] {
  const area = { x0: x - 0.1, y0: y - 0.1, x1: x + 0.1, y1: y + 0.1 };
  return scene
    .entitiesIn({ ...area, z0: top - SAME_LEVEL, z1: top + SAME_LEVEL })
    .filter((one) => one.structure === 'floor' && Math.abs(one.getBox().z1 - top) < SAME_LEVEL);
}

/** The middles of the cells that an outline encloses. It need not repeat its first point. */
function middlesWithin(outline: Corners): Point2[] {
  const crossings = edgesAlong(outline, true).filter(({ turn }) => turn === 1);
  crossings.sort((a, b) => a.y - b.y || a.x - b.x);
  const middles: Point2[] = [];
  for (let i = 0; i < crossings.length; i += 2) {
    const [{ x: from, y }, { x: to }] = [crossings[i], crossings[i + 1]];
    if (middles.length + to - from > MAX_PIECES) {
      throw new FieldError('points', `the outline holds more than ${MAX_PIECES} cells`);
    }
    for (let x = from + 0.5; x < to; x++) middles.push({ x, y });
  }
  return middles;
}
