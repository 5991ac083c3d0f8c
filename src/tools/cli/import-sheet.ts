/** The picture by which a user checks `import`: each thing's first view, under its cell and its boxes. */
import { PIXEL_FONT } from '../../effects/captions/pixel-font.js';
import type { Sprite } from '../../formats/atlas/pack.js';
import { Projection } from '../../math/projection.js';
import type { RampDirection } from '../../math/shapes.js';
import type { EntityPart, Triple } from '../../scene/art/shape-fields.js';
import { boxesOf } from '../../scene/art/shape.js';
import { cutStamp, type Pixels } from '../../scene/art/stamp.js';
import type { Entry } from './import-report.js';
import type { AtlasContent } from './write-atlas.js';

const COLORS = { floor: 0x40e080, box: 0x30d0ff, ramp: 0xff70e0, card: 0xffffff };
const [BACKGROUND, CELL, DOUBT] = [0x39424e, 0x77828f, 0xffc030];
/** The room for one thing, and for its name below it. */
const [WIDTH, HEIGHT, MARGIN, LABEL] = [200, 250, 6, 28];
/** Further things would make a sheet too large to open. */
const MOST_THINGS = 2000;
const FLOOR: EntityPart = { offset: [0, 0, 0], size: [1, 1, 0] };

type Point = [x: number, y: number];

export function drawFits(entries: Entry[], content: AtlasContent): Pixels {
  const shown = entries.slice(0, MOST_THINGS);
  const columns = Math.ceil(Math.sqrt(1.5 * shown.length));
  const sheet = new Canvas(columns * WIDTH, Math.ceil(shown.length / columns) * HEIGHT);
  const sprites = new Map(content.sprites.map((sprite) => [sprite.name, sprite]));
  for (const { name, frames } of content.animations)
    sprites.set(name, sprites.get(frames[0].frame)!);
  const { tileWidth, tileHeight, unitZ } = content.projection!;
  const { resolution } = content;
  const projection = new Projection({
    tileWidth: tileWidth * resolution,
    tileHeight: tileHeight * resolution,
    unitZ: unitZ * resolution,
  });
  for (const [i, entry] of shown.entries()) {
    const corner: Point = [(i % columns) * WIDTH, Math.floor(i / columns) * HEIGHT];
    const sprite = sprites.get(entry.views[0]);
    if (sprite) drawFit(sheet, corner, entry, sprite, projection);
  }
  return sheet;
}

function drawFit(
  sheet: Canvas,
  [left, top]: Point,
  entry: Entry,
  sprite: Sprite,
  projection: Projection,
): void {
  const { pixels, anchor: [feetX, feetY] = [0, 0] } = sprite;
  const ink = cutStamp({ ...pixels, pixels, x: 0, y: 0, offsetX: 0, offsetY: 0 }) ?? {
    x: feetX,
    y: feetY,
    width: 0,
    height: 0,
  };
  const reach = Math.max(projection.halfWidth, feetX - ink.x, ink.x + ink.width - feetX);
  const above = Math.max(projection.halfHeight, feetY - ink.y);
  const below = Math.max(projection.halfHeight, ink.y + ink.height - feetY);
  const room = Math.min((WIDTH / 2 - MARGIN) / reach, (HEIGHT - LABEL - MARGIN) / (above + below));
  const zoom = room > 1 ? Math.min(Math.floor(room), Math.ceil(96 / projection.tileWidth)) : room;
  const [x, y] = [left + WIDTH / 2, top + HEIGHT - LABEL - below * zoom];
  const trace = (part: EntityPart, ramp: RampDirection | null, color: number): void => {
    for (const edge of edgesOf(part, ramp)) {
      const [from, to] = edge.map((point) => projection.toScreen(point));
      sheet.line([x + from.x * zoom, y + from.y * zoom], [x + to.x * zoom, y + to.y * zoom], color);
    }
  };
  trace(FLOOR, null, CELL);
  sheet.draw(pixels, [x - feetX * zoom, y - feetY * zoom], zoom);
  const color = entry.doubt ? DOUBT : COLORS[entry.kind];
  const { size, offset = FLOOR.offset, parts, ramp } = boxesOf(entry.shape);
  const box = size && { offset, size: [size[0], size[1], size[2] ?? 1] as const };
  for (const part of parts ?? (box ? [box] : [])) trace(part, parts ? null : ramp, color);
  sheet.line([x - 3, y], [x + 3, y], color);
  sheet.line([x, y - 3], [x, y + 3], color);

  const notes = [
    entry.kind,
    entry.shape.solid && 'solid',
    entry.doubt && 'doubtful',
    entry.isCorrected && 'corrected',
  ];
  const lines = [entry.name.slice(-36), notes.filter(Boolean).join(', ')];
  const label = PIXEL_FONT.draw(lines, { color: color * 256 + 255, outline: 0 });
  sheet.draw(label, [x - (label.width >> 1), top + HEIGHT - LABEL], 1);
}

function edgesOf({ offset, size }: EntityPart, ramp: RampDirection | null): Triple[][] {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]): Triple[] => {
    const isLow = ramp !== null && (ramp[1] === 'x' ? x : y) > 0 !== (ramp[0] === '+');
    return [0, isLow ? 0 : size[2]].map((z) => [
      offset[0] + (x * size[0]) / 2,
      offset[1] + (y * size[1]) / 2,
      offset[2] + z,
    ]);
  });
  return corners.flatMap(([foot, head], i) => {
    const [nextFoot, nextHead] = corners[(i + 1) % 4];
    return [
      [foot, head],
      [foot, nextFoot],
      [head, nextHead],
    ];
  });
}

class Canvas implements Pixels {
  readonly data: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint8Array(4 * width * height).fill(255);
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) this.blend(x, y, BACKGROUND, 1);
  }

  line([x0, y0]: Point, [x1, y1]: Point, color: number): void {
    const steps = Math.min(this.width + this.height, Math.ceil(Math.hypot(x1 - x0, y1 - y0)) || 1);
    for (let step = 0; step <= steps; step++) {
      const along = step / steps;
      this.blend(Math.floor(x0 + (x1 - x0) * along), Math.floor(y0 + (y1 - y0) * along), color, 1);
    }
  }

  draw({ width, height, data }: Pixels, [left, top]: Point, zoom: number): void {
    const [right, bottom] = [
      Math.min(this.width, left + width * zoom),
      Math.min(this.height, top + height * zoom),
    ];
    for (let y = Math.max(0, Math.round(top)); y + 0.5 < bottom; y++) {
      for (let x = Math.max(0, Math.round(left)); x + 0.5 < right; x++) {
        const at =
          4 * (Math.floor((y + 0.5 - top) / zoom) * width + Math.floor((x + 0.5 - left) / zoom));
        const color = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
        if (data[at + 3] > 0) this.blend(x, y, color, data[at + 3] / 255);
      }
    }
  }

  private blend(x: number, y: number, color: number, alpha: number): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    for (let channel = 0, at = 4 * (y * this.width + x); channel < 3; channel++, at++) {
      this.data[at] += (((color >> (16 - 8 * channel)) & 255) - this.data[at]) * alpha;
    }
  }
}
