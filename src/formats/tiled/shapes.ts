import type { Pair, TiledObject } from './document.js';
import { addTurned, type MapSpace } from './map-space.js';
import type { TiledShape } from './public-types.js';

const STEPS_A_QUARTER = 8;

/** A shape's outline around its own position, before any rotation. */
export function localOutline({ shape, width, height, points }: TiledObject): Pair[] {
  if (shape === 'point') return [{ x: 0, y: 0 }];
  if (shape === 'polygon' || shape === 'polyline') return points;
  const corners = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  if (shape !== 'ellipse' && shape !== 'capsule') return corners;
  const radiusX = (shape === 'ellipse' ? width : Math.min(width, height)) / 2;
  const radiusY = (shape === 'ellipse' ? height : Math.min(width, height)) / 2;
  return corners.flatMap(({ x, y }, quarter) =>
    Array.from({ length: STEPS_A_QUARTER + 1 }, (_, step) => {
      const angle = ((quarter + 2 + step / STEPS_A_QUARTER) * Math.PI) / 2;
      return {
        x: Math.abs(x - radiusX) + radiusX * Math.cos(angle),
        y: Math.abs(y - radiusY) + radiusY * Math.sin(angle),
      };
    }),
  );
}

export function screenOutline(object: TiledObject, offset: Pair, space: MapSpace): Pair[] {
  const origin = space.fromObject(object, offset);
  return localOutline(object).map((point) =>
    addTurned(origin, space.vector(point), object.rotation),
  );
}

export function hasArea({ tile, shape, width, height }: TiledObject): boolean {
  if (tile || shape === 'point' || shape === 'polyline' || shape === 'text') return false;
  return shape === 'polygon' || width * height > 0;
}

/** A shape of an object layer, standing at level `z`. */
export function layerShape(
  object: TiledObject,
  offset: Pair,
  z: number,
  space: MapSpace,
): TiledShape {
  const toGrid = (screen: Pair): [number, number] => {
    const { x, y } = space.projection.toGrid(screen, z);
    return [x, y];
  };
  return {
    ...stored(object),
    position: [...toGrid(space.fromObject(object, offset)), z],
    points: screenOutline(object, offset, space).map(toGrid),
  };
}

export function stored(object: TiledObject): Omit<TiledShape, 'points'> {
  const { id, name, properties, shape, visible, text, x, y, width, height, rotation } = object;
  const label = { id, name, class: object.class, properties };
  return {
    ...label,
    shape,
    visible,
    ...(text !== undefined && { text }),
    x,
    y,
    width,
    height,
    rotation,
  };
}

/** A closed outline that answers whether it holds a point. */
export class Area {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  constructor(private readonly outline: Pair[]) {
    for (const { x, y } of outline) {
      this.left = Math.min(this.left, x);
      this.top = Math.min(this.top, y);
      this.right = Math.max(this.right, x);
      this.bottom = Math.max(this.bottom, y);
    }
  }

  holds({ x, y }: Pair): boolean {
    if (x < this.left || x > this.right || y < this.top || y > this.bottom) return false;
    let inside = false;
    let a = this.outline.at(-1)!;
    for (const b of this.outline) {
      const crosses = a.y > y !== b.y > y;
      if (crosses && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) inside = !inside;
      a = b;
    }
    return inside;
  }
}
