/** What an atlas says of the world that its art shows. */
import { FieldError, show } from '../../math/checks.js';
import { Projection } from '../../math/projection.js';
import { type ArtShape, checkShape } from '../../scene/art/shape-fields.js';
import { scaledBoxes } from '../../scene/art/shape.js';
import type { Fields } from '../fields.js';
import type { Atlas, AtlasProjection } from './atlas.js';

export function readShapes(metas: Fields[]): Record<string, ArtShape> {
  return Object.fromEntries(
    metas.flatMap((meta) =>
      Object.entries(meta.child('shapes').values).map(([name, shape]) => [
        name,
        attempt(meta, () => checkShape(`shapes[${show(name)}]`, shape)),
      ]),
    ),
  );
}

/** The keys that a scene takes from its atlas, if it states no projection. */
export function readSceneKeys(meta: Fields): Pick<Atlas, 'projection' | 'antialias'> {
  const stated = meta.child('projection');
  return {
    ...(meta.has('projection') && {
      projection: tileSizeOf(attempt(stated, () => new Projection(stated.values))),
    }),
    ...(meta.has('antialias') && { antialias: meta.flag('antialias', false) }),
  };
}

export function tileSizeOf({ tileWidth, tileHeight, unitZ }: AtlasProjection): AtlasProjection {
  return { tileWidth, tileHeight, unitZ };
}

/** An atlas's shapes in the cells and levels of another projection, where they fill the same pixels. */
export function shapesIn(
  to: AtlasProjection | undefined,
  { shapes = {}, projection: from }: Pick<Atlas, 'shapes' | 'projection'>,
): [name: string, shape: ArtShape][] {
  const [across, up] = from && to ? [from.tileWidth / to.tileWidth, from.unitZ / to.unitZ] : [1, 1];
  return Object.entries(shapes).map(([name, shape]) => [name, scaledBoxes(shape, across, up)]);
}

function attempt<T>(owner: Fields, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof FieldError ? owner.error(error.reason, error.field) : error;
  }
}
