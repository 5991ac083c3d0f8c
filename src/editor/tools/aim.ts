// What the pointer means to a tool.
import type { Entity, EntityOptions, Hit, Point2, Point3, Scene } from 'dimetric';
import { cellAt, centerOf, HAIR, snapTo, type Cell } from '../grid.js';
import type { Workspace } from '../workspace.js';
import type { Pointer } from './tool.js';

export interface Spot extends Point3 {
  cell: Cell;
  hit: Hit;
}

export const NO_LAND = 'There is no land here.';

function spotOf(scene: Scene, hit: Hit | null): Spot | null {
  if (!hit) return null;
  const cell = hit.entity ? cellAt(hit.point) : scene.projection.cellToGrid(hit.cell);
  // A point on a cliff lies on the very edge of its cell.
  const within = (at: number, from: number): number =>
    Math.min(from + 0.999, Math.max(from + 0.001, at));
  const { x, y, z } = hit.point;
  return { x: within(x, cell.x), y: within(y, cell.y), z, cell, hit };
}

/** The land under the pointer, even behind a house. */
export function landUnder({ view, scene }: Workspace, { viewport }: Pointer): Spot | null {
  return spotOf(scene, view.pick(viewport, { only: 'terrain' }));
}

/** What a thing would stand on: the top of a box, or else a floor or the land. */
export function surfaceUnder(
  { view, scene }: Workspace,
  viewport: Point2,
  ignore: Entity[] = [],
): Spot | null {
  const isTop = ({ entity, point, face }: Hit): boolean =>
    entity !== null &&
    face === 'top' &&
    entity.solid &&
    !entity.ramp &&
    (entity.size !== null || entity.parts !== null) &&
    entity.getBox().z1 - point.z < 4 * HAIR;
  const seen = view.pick(viewport, { ignore });
  const hit = seen && isTop(seen) ? seen : view.pick(viewport, { only: 'floors', ignore });
  const spot = spotOf(scene, hit);
  if (spot && hit?.entity && !hit.entity.ramp) spot.z = hit.entity.getBox().z1;
  else if (spot && hit?.face !== 'top' && hit?.kind === 'terrain') {
    spot.z = scene.terrain.heightAt(hit.cell.x, hit.cell.y)!;
  }
  if (spot && hit?.entity?.structure === 'floor') spot.cell = cellAt(centerOf(hit.entity.getBox()));
  return spot;
}

/** How many levels a drag has gone up the screen. */
export function levelsBetween(work: Workspace, from: Pointer, to: Pointer, step: number): number {
  const pixels = work.scene.projection.unitZ * work.view.camera.zoom;
  return snapTo((from.viewport.y - to.viewport.y) / pixels, to.alt ? HAIR : step);
}

/** Entities that show what a click would add. They are in no save, and in nobody's way. */
export class Ghosts {
  entities: Entity[] = [];
  private scene: Scene | null = null;
  private shown = '';

  show(scene: Scene, list: EntityOptions[], isRefused = false): void {
    const wanted = JSON.stringify([list, isRefused]);
    if (wanted === this.shown && scene === this.scene) return;
    this.clear();
    const look = { transient: true, pickable: false, solid: false, walkable: false };
    const tint = isRefused ? '#ff7080' : undefined;
    this.entities = list.map((options) => scene.add({ ...options, ...look, tint }));
    this.scene = scene;
    this.shown = wanted;
  }

  clear(): void {
    for (const entity of this.entities.splice(0)) this.scene!.remove(entity);
    this.shown = '';
  }
}
