import type { Box } from '../../math/shapes.js';
import type { ArtRef } from '../art/art-ref.js';
import type { Frame } from '../art/frame.js';
import type { Placement } from '../art/placement.js';
import type { EntityBody } from './shape.js';

/** The least height of upright art: low enough that nothing standing there loses a pixel. */
export const MIN_UPRIGHT = 1 / 1024;
/** Art at scale 0 covers no pixel, but its placement must still have an inverse. */
const MIN_SCALE = 1e-9;

/** Places a frame with its anchor on the screen point (0, 0). `box` is the entity's. */
export function placeOnFeet(
  entity: EntityBody,
  frame: Frame,
  box: Box,
  placement: Placement,
): void {
  const { scale, rotation, flipX, flipY } = entity.settings;
  const anchor = entity.settings.anchor ?? frame.options.anchor;
  const scaleX = Math.max(MIN_SCALE, typeof scale === 'number' ? scale : scale[0]) / frame.scale;
  const scaleY = Math.max(MIN_SCALE, typeof scale === 'number' ? scale : scale[1]) / frame.scale;
  let anchorX = frame.width / 2;
  let anchorY = frame.height;
  if (anchor === 'footprint') {
    const toFrontCorner = (box.x1 - box.x0 + box.y1 - box.y0) / 2;
    anchorY -= (toFrontCorner * entity.scene.projection.halfHeight) / scaleY;
  } else if (anchor !== undefined) {
    anchorX = anchor[0];
    anchorY = anchor[1];
  }
  const across = flipX ? -scaleX : scaleX;
  const down = flipY ? -scaleY : scaleY;
  const cos = rotation === 0 ? 1 : exact(Math.cos((rotation * Math.PI) / 180));
  const sin = rotation === 0 ? 0 : exact(Math.sin((rotation * Math.PI) / 180));
  placement.acrossX = across * cos;
  placement.acrossY = across * sin;
  placement.downX = -down * sin;
  placement.downY = down * cos;
  placement.originX = -anchorX * placement.acrossX - anchorY * placement.downX;
  placement.originY = -anchorX * placement.acrossY - anchorY * placement.downY;
}

/** Whether its box is as tall as its art. */
export function hasAutoHeight(entity: EntityBody): boolean {
  const { size, parts } = entity.shape;
  return entity.art !== null && parts === null && (size === null || size.length === 2);
}

/** How many levels a frame placed by `placeOnFeet` reaches above the feet. */
export function heightOfArt(frame: Frame, placement: Placement, unitZ: number): number {
  const { originY, acrossY, downY } = placement;
  const top = originY + Math.min(0, frame.width * acrossY) + Math.min(0, frame.height * downY);
  return Math.max(MIN_UPRIGHT, -top / unitZ);
}

/** A quarter turn must give exactly 0. */
function exact(value: number): number {
  return Math.abs(value) < 1e-12 ? 0 : value;
}

/** Whether an entity reaches just as far with either, so that it need not be measured again. */
export function haveOneShape(before: ArtRef | null, after: ArtRef | null): boolean {
  if (before?.shape !== after?.shape) return false;
  const a = before && onlyFrameOf(before);
  const b = after && onlyFrameOf(after);
  if (!a || !b || a.width !== b.width || a.height !== b.height || a.scale !== b.scale) return false;
  const { anchor } = a.options;
  return anchor?.[0] === b.options.anchor?.[0] && anchor?.[1] === b.options.anchor?.[1];
}

function onlyFrameOf(art: ArtRef): Frame | null {
  return art.animated || art.views !== null || art !== art.bare ? null : art.frame;
}
