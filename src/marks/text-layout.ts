import { BlockList } from '../gameplay/world/block-list.js';
import type { Block } from '../gameplay/world/block.js';
import type { Footprint, Point2, Point3, RampDirection } from '../math/shapes.js';
import type { SceneText } from '../scene/marks/text.js';
import type { Scene } from '../scene/scene.js';
import { Bed, NEAR, terrainLevel } from './bed.js';
import type { Part } from './carriers.js';
import { isOnSlopes } from './course.js';
import { carrierSettings, TEXT } from './layout.js';
import type { Laid } from './layout.js';
import { footprintOf, rectangle } from './quad.js';
import { flushOf } from './text-block.js';
import type { TextBlock } from './text-block.js';
import { FloorText, ScreenText, WallText } from './text-parts.js';

const STEPS: Record<RampDirection, Point2> = {
  '+x': { x: 1, y: 0 },
  '-x': { x: -1, y: 0 },
  '+y': { x: 0, y: 1 },
  '-y': { x: 0, y: -1 },
};
/** A wall is looked for behind at most so many cells of a text. */
const LONGEST_WALL = 256;

export function layText(scene: Scene, text: SceneText, block: TextBlock): Laid {
  const { position, follow, plane, along, align, height, opacity } = text.settings;
  const feet = follow === null ? { x: 0, y: 0, z: 0 } : scene.get(follow)!;
  const hasLevel = position.length === 3 || follow !== null;
  const at = { x: feet.x + position[0], y: feet.y + position[1], z: feet.z + (position[2] ?? 0) };
  if (!hasLevel) at.z = terrainLevel(scene, at) ?? 0;

  const normal = plane === 'floor' || plane === 'screen' ? null : STEPS[plane];
  // On a wall it runs left to right for whoever faces that.
  const way = normal ? { x: normal.y, y: -normal.x } : STEPS[along];
  const em = { x: way.x * height, y: way.y * height };
  const shift = plane === 'screen' ? 0 : (0.5 - flushOf(align)) * block.width;
  const middle = { x: at.x + em.x * shift, y: at.y + em.y * shift, z: at.z };
  const paint = { rgba: 0xffffffff, opacity, dash: null, flow: 0, isOverlay: false };
  const setting = { block, middle, em, paint };
  const laid = (parts: Part[], area: Footprint, floors: Laid['floors']): Laid => {
    const settings = carrierSettings(text, TEXT);
    const loads = [{ line: null, text, parts, picked: parts, settings }];
    return { loads, area: footprintOf([at, ...rectangle(area, 0).corners]), level: at.z, floors };
  };

  if (plane === 'screen') {
    const card = new ScreenText(setting, flushOf(align), scene.projection);
    return laid([card], footprintOf([at]), []);
  }
  if (normal !== null) {
    const part = new WallText(setting, normal, scene.projection);
    const walls = wallsBehind(scene, part.box, normal, middle);
    part.walls = walls.map(({ x0, y0, z0, x1, y1, z1 }) => ({ x0, y0, z0, x1, y1, z1 }));
    const entities = walls.flatMap(({ entity }) => entity ?? []);
    return laid([part], part.box, entities);
  }
  const [long, short] = [block.outerWidth / 2, block.outerHeight / 2];
  const [x, y] = [em.x * long - em.y * short, em.y * long + em.x * short];
  const area = footprintOf(
    [1, -1].map((sign) => ({ x: middle.x + sign * x, y: middle.y + sign * y })),
  );
  const bed = new Bed(scene, area, at.z, !hasLevel || isOnSlopes(scene, [at]));
  const parts = bed.lay(rectangle(area, at.z)).map((patch) => new FloorText(setting, patch));
  return laid(parts, area, bed.entities);
}

function wallsBehind(scene: Scene, box: Footprint, normal: Point2, { x, y, z }: Point3): Block[] {
  const reach = LONGEST_WALL / 2;
  const area = {
    x0: normal.x ? x - NEAR * Number(normal.x > 0) : Math.max(box.x0, x - reach),
    y0: normal.y ? y - NEAR * Number(normal.y > 0) : Math.max(box.y0, y - reach),
    x1: normal.x ? x + NEAR * Number(normal.x < 0) : Math.min(box.x1, x + reach),
    y1: normal.y ? y + NEAR * Number(normal.y < 0) : Math.min(box.y1, y + reach),
  };
  const { floor } = Math;
  return new BlockList()
    .addMap(scene, floor(area.x0), floor(area.y0), floor(area.x1), floor(area.y1))
    .addEntities(scene, area, () => true)
    .keep((block) => block.overlapsFootprint(area) && block.z0 <= z && z < block.z1)
    .toArray();
}
