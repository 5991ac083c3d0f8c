// Sloped cells, and what is draped over the terrain: docs/slopes.md.
import { Art } from './art.js';
import { Eye } from './eye.js';
import { boxOn, clip, crossing, cutBy, dot, pointOn } from './solids.js';
import type { Line, Plane, Vector } from './solids.js';
import type { Plan, Thing } from './things.js';
import { adapt } from './turns.js';

/** The plane through three points, whose inside is below it. */
function topThrough([p, q, r]: Vector[]): Plane {
  const [a, b] = [q, r].map((point) => point.map((value, i) => value - p[i]));
  const up = a[0] * b[1] - a[1] * b[0];
  const normal: Vector = [(a[1] * b[2] - a[2] * b[1]) / up, (a[2] * b[0] - a[0] * b[2]) / up, 1];
  return { normal, reach: dot(normal, p), face: 'top' };
}

/** The upright plane through the first and the last of three points, with the second inside it. */
function wallBehind([p, q, r]: Vector[]): Plane {
  const normal: Vector = [2 * (p[0] + r[0]) - 4 * q[0], 2 * (p[1] + r[1]) - 4 * q[1], 0];
  return { normal, reach: dot(normal, p), face: 'inside' };
}

/** A column as it is, or as two prisms if its cell has a slope. */
export function splitBySlope(column: Thing, slopes: any[] = []): Thing[] {
  const { low, high } = column.solids[0];
  const [x, y] = low;
  const rises = slopes.find((entry) => entry[0] === x && entry[1] === y)?.[2];
  if (!rises) return [column];
  const [a, b, c, d] = [0, 1, 2, 3].map((i): Vector => [
    x + +(i === 1 || i === 2),
    y + +(i > 1),
    high[2] + rises[i],
  ]);
  const isCrossed = Math.abs(b[2] - d[2]) < Math.abs(a[2] - c[2]);
  // prettier-ignore
  const triangles = isCrossed ? [[d, a, b], [b, c, d]] : [[a, b, c], [c, d, a]];
  const box = boxOn(column.feet, [1, 1, high[2] + Math.max(...rises) + 1]);
  return triangles.map((triangle) => {
    const slope = topThrough(triangle);
    const solids = [cutBy(cutBy(box, slope), wallBehind(triangle))];
    return { ...column, band: 'actor', solids, slope };
  });
}

/**
 * What a plan lays on its columns: their own tiles, then those of a layer named `roads`.
 * Each point of a top shows what it would show on level ground.
 */
export function drapedThings({ file, images }: Plan, columns: Thing[], viewer: Eye): Thing[] {
  const { terrain, layers, tiles, projection } = file;
  const eye = new Eye(projection);
  const roads = layers.find(({ name }) => name === 'roads');
  const backToFront = (a: Thing, b: Thing) =>
    viewer.nearnessOf(a.feet) - viewer.nearnessOf(b.feet) ||
    viewer.screenOf(a.feet)[0] - viewer.screenOf(b.feet)[0];
  const tilesOf = (grid: number[][] | undefined, layer: string) =>
    columns.toSorted(backToFront).flatMap((column): Thing[] => {
      const [x, y] = column.solids[0].low;
      const id = grid?.[y - terrain.origin[1]][x - terrain.origin[0]];
      if (!id) return [];
      const image = images[tiles[id - 1].image];
      const art = new Art(image, [image.width / 2, 0], eye.screenOf([x, y, 0]));
      const paint = (point: Vector) => {
        const [sx, sy] = eye.screenOf([point[0], point[1], 0]);
        const index = art.texelAt(sx, sy)?.index;
        // A stepped edge is filled out to the cell's with the art's rim, which is all one colour.
        const isRim = Math.max(Math.abs(point[0] - x - 0.5), Math.abs(point[1] - y - 0.5)) > 0.4;
        const at = index ?? (isRim ? 4 * (image.width + image.width / 2) : null);
        return at === null ? null : Array.from(image.data.subarray(at, at + 4), (v) => v / 255);
      };
      const cut = { ...column, slope: undefined, name: `${layer} ${x},${y}`, paint };
      if (column.slope) return [cut];
      // On a level cell it is drawn texel for texel, so its stepped edge may leave the cell.
      const middle = [x + 0.5, y + 0.5, column.solids[0].high[2]];
      const pivot = viewer.screenOf(middle);
      const whole = new Art(image, [image.width / 2, image.height / 2], pivot);
      adapt(whole, {}, file, viewer, pivot, true);
      const solids = [boxOn(middle, [1, 1, 0])];
      return [cut, { ...cut, paint: undefined, art: whole, solids, color: [1, 1, 1, 1] }];
    });
  return [...tilesOf(terrain.tiles, 'terrain'), ...tilesOf(roads?.tiles, 'roads')];
}

/** An entity as it is, or on each column if it is flat, lies on the terrain and reaches a slope. */
export function drapeIfFlat(thing: Thing, columns: Thing[], eye: Eye): Thing[] {
  const { source, solids, art, feet, color } = thing;
  if (!source.id || source.size?.[2] !== 0 || art?.image.depth) return [thing];
  const down: Line = { start: [feet[0] + 1e-9, feet[1] + 1e-9, 0], step: [0, 0, 1] };
  const levelOf = (column: Thing) => {
    const walls = column.solids[0].planes.filter(({ normal }) => normal[2] === 0);
    const isOver = walls.every(({ normal, reach }) => dot(normal, down.start) <= reach + 1e-12);
    return isOver ? clip(down, column.solids[0].planes).leave : Infinity;
  };
  if (!columns.some((column) => Math.abs(levelOf(column) - feet[2]) <= 1 / 16)) return [thing];

  const level: Plane = { normal: [0, 0, 1], reach: feet[2], face: 'top' };
  const [xs, ys] = [0, 1].map((axis) => art?.corners().map((corner) => corner[axis]) ?? []);
  const rays = xs.flatMap((sx) => ys.map((sy) => eye.rayAt(sx, sy)));
  const { low, high } = solids[0];
  const span = art ? rays.map((ray) => pointOn(ray, crossing(ray, level))) : [low, high];
  const isReached = ({ solids: [cell] }: Thing) =>
    [0, 1].every(
      (i) => span.some((at) => at[i] > cell.low[i]) && span.some((at) => at[i] < cell.high[i]),
    );
  if (!columns.some((column) => column.slope && isReached(column))) return [thing];

  const paint = (point: Vector) => {
    if (!art) return [0, 1].every((i) => low[i] <= point[i] && point[i] <= high[i]) ? color : null;
    const texel = art.texelAt(...eye.screenOf([point[0], point[1], feet[2]]));
    return texel && color.map((value, i) => (value * art.image.data[texel.index + i]) / 255);
  };
  return columns
    .filter(isReached)
    .map((cell) => ({ ...thing, art: null, solids: cell.solids, paint }));
}
