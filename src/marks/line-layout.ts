import { parseColor } from '../math/color.js';
import type { Point3 } from '../math/shapes.js';
import type { Line, LineSettings } from '../scene/marks/line.js';
import type { Scene } from '../scene/scene.js';
import { Bed } from './bed.js';
import type { Load, Part } from './carriers.js';
import { FlatPart } from './flat-part.js';
import { carrierSettings, FILL, STROKE } from './layout.js';
import type { Laid } from './layout.js';
import type { Paint } from './paint.js';
import { lengthOf, NOISE } from './polyline.js';
import { footprintOf } from './quad.js';
import type { Quad } from './quad.js';
import { Ribbon } from './ribbon.js';
import { fillOf, strokeOf } from './stroke.js';

/** A thinner line is picked as if it were so wide, in cells. */
const PICK_WIDTH = 0.2;
/** A longer quad, in cells, is too long for 32-bit floats to place its edges and dashes. */
const LONGEST_QUAD = 256;
/** A line that would be cut into more quads than this gets longer ones. */
const MOST_CUTS = 4096;

export function layLine(scene: Scene, line: Line, path: Point3[], drapes: boolean): Laid {
  const { settings } = line;
  const { closed, fill, color, opacity, width, dash, flow, arrowSize } = settings;
  const level = path.reduce((least, { z }) => Math.min(least, z), Infinity);
  const isFlat = drapes || path.every(({ z }) => z < level + NOISE);
  const area = footprintOf(path, PICK_WIDTH + Math.max(2 * width, (arrowSize ?? 0) / 2));
  const bed = new Bed(scene, area, level, drapes);
  const lay = (quads: Quad[], paint: Paint): Part[] =>
    quads.flatMap((quad) => bed.lay(quad)).map((patch) => new FlatPart(patch, paint));
  const longest = Math.max(LONGEST_QUAD, lengthOf(path) / MOST_CUTS);
  const stroke = (style: LineSettings, paint: Paint): Part[] =>
    isFlat
      ? lay(strokeOf(path, style, longest), paint)
      : [new Ribbon(path, style, paint, scene.projection)];
  const load = (kind: number, parts: Part[], picked = parts): Load => ({
    line,
    text: null,
    parts,
    picked,
    settings: carrierSettings(line, kind),
  });

  const paint = { rgba: parseColor(color), opacity, dash, flow, isOverlay: false };
  const parts = stroke(settings, paint);
  const isThin = width > 0 && width < PICK_WIDTH && settings.pickable;
  const wide = { ...settings, width: PICK_WIDTH, arrowSize: arrowSize ?? 0.1 + 3 * width };
  const loads = [load(STROKE, parts, isThin ? stroke(wide, paint) : parts)];
  if (closed && fill !== null) {
    loads.push(load(FILL, lay(fillOf(path, settings), { ...paint, rgba: parseColor(fill) })));
  }
  return { loads, area, level, floors: bed.entities };
}
