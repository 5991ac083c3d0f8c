import { LEVEL, TILE, turned, type Solid, type Vec } from '../paint/solids.js';

/** A box in model units. */
export type Extent = readonly [min: Vec, max: Vec];

/** Something to paint, with the boxes that the scene gives it. */
export interface Model {
  solids: Solid[];
  box: Extent;
  /** Boxes that fit the art more closely than `box` does. */
  parts?: Extent[];
  /** Solids of other models that shade this one. */
  shadedBy?: Solid[];
}

/** A box whose back corner is the origin, given in tiles and levels. */
export function cells(width: number, length: number, height: number): Extent {
  return [
    [0, 0, 0],
    [width * TILE, length * TILE, height * LEVEL],
  ];
}

/** A square box around the z axis, given in units. */
export function around(reach: number, top: number, bottom = 0): Extent {
  return [
    [-reach, -reach, bottom],
    [reach, reach, top],
  ];
}

export function feetOf([min, max]: Extent): Vec {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2]];
}

/** The same model, running along y instead of x. */
export function turnedModel({ solids, box: [min, max] }: Model): Model {
  return {
    solids: solids.map(turned),
    box: [
      [min[1], min[0], min[2]],
      [max[1], max[0], max[2]],
    ],
  };
}
