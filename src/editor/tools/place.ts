import { addLight, snapFootprint } from 'dimetric';
import type { Entity, EntityOptions, Point2, Scene } from 'dimetric';
import { extentOf } from '../art/catalog.js';
import { KIT } from '../art/kit.js';
import { grown, HAIR, landAt, snapTo } from '../grid.js';
import { Refusal } from '../refusal.js';
import { INK } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { Ghosts, NO_LAND, surfaceUnder, type Spot } from './aim.js';
import type { Pointer, Tool } from './tool.js';

/** Where a footprint goes for a spot, and the level that it then stands on. */
export function standOn(
  { scene, settings: { snap } }: Workspace,
  spot: Spot,
  size: readonly [number, number],
): [number, number, number] {
  // A crown or some eaves may stick out of the cells that a thing stands on.
  const cells = [Math.max(0, size[0] - 0.45), Math.max(0, size[1] - 0.45)] as const;
  const [x, y] =
    snap < 1 ? [snapTo(spot.x, snap), snapTo(spot.y, snap)] : snapFootprint(spot, cells);
  const z = spot.hit.kind === 'terrain' ? (landAt(scene, { x, y }) ?? spot.z) : spot.z;
  return [x, y, Number(z.toFixed(4))];
}

/** A solid thing that an entity's box reaches well into. */
export function obstacleTo(scene: Scene, entity: Entity): Entity | undefined {
  const box = entity.getBox();
  const slack = Math.min(0.1, (box.x1 - box.x0) / 3, (box.y1 - box.y0) / 3);
  const within = grown(box, -slack, -Math.min(4 * HAIR, (box.z1 - box.z0) / 3));
  return scene.entitiesIn(within).find((other) => other.solid && !other.transient);
}

export const nameOfThing = ({ image, structure }: Entity): string =>
  structure ?? image?.replace(/^.*\//, '') ?? 'box';

export function placeTool(work: Workspace): Tool {
  const ghosts = new Ghosts();

  const plan = (viewport: Point2, ignore?: Entity[]): EntityOptions => {
    const { image } = work.palette.get('thing')!;
    const { direction, lift, layer } = work.settings;
    const spot = work.need(surfaceUnder(work, viewport, ignore), NO_LAND);
    const [width, length] = extentOf(work.scene.art.getShape(image ?? '')) ?? [1, 1];
    const [x, y, z] = standOn(work, spot, direction % 2 ? [length, width] : [width, length]);
    const box = { color: '#c9a36b', solid: true, walkable: true, size: [1, 1, 1] } as const;
    work.need(layer?.type !== 'objects' || layer.visible, `The layer "${layer?.name}" is hidden.`);
    return { position: [x, y, z + lift], direction, ...(image ? { image } : box) };
  };

  /** Shows what would be placed, and refuses it if something is in the way. */
  const tryOut = (pointer: Pointer, ignore?: Entity[]): EntityOptions => {
    const { scene } = work;
    const options = plan(pointer.viewport, ignore);
    ghosts.show(scene, [options]);
    const isSolid = options.solid ?? scene.art.getShape(options.image!)?.solid;
    const obstacle = isSolid && !pointer.alt && obstacleTo(scene, ghosts.entities[0]);
    if (!obstacle) return options;
    ghosts.show(scene, [options], true);
    throw new Refusal(`The ${nameOfThing(obstacle)} is in the way. Hold Alt to place it anyway.`);
  };

  const place = (options: EntityOptions): Entity => {
    const { layer } = work.settings;
    const entity = work.scene.add({
      ...options,
      objectLayer: layer?.type === 'objects' ? layer : null,
    });
    if (entity.image === KIT.lamp) {
      entity.lit = false;
      const position = [entity.x, entity.y, entity.getBox().z1 - 0.4] as const;
      addLight(work.scene, {
        parent: entity,
        position,
        color: '#ffb060',
        intensity: 1.6,
        radius: 7,
        shadows: true,
      });
    }
    return entity;
  };

  return {
    id: 'place',
    key: 'P',
    modes: [
      {
        id: 'place',
        hint: 'Click to place, or drag for many. Things stack on what is there.',
        art: ['thing'],
        options: ['snap', 'direction', 'lift'],
        hover(pointer) {
          if (!pointer || !surfaceUnder(work, pointer.viewport)) ghosts.clear();
          if (pointer) tryOut(pointer);
        },
        draw(sketch) {
          const [ghost] = ghosts.entities;
          if (!ghost) return;
          const box = ghost.getBox();
          const below = { ...box, z0: box.z0 - work.settings.lift, z1: box.z0 };
          sketch.boxes([below], ghost.tint ? INK.bad : INK.plain);
        },
        press(start) {
          const placed = [place(tryOut(start))];
          ghosts.clear();
          return {
            move(pointer) {
              const [x, y] = plan(pointer.viewport, placed).position!;
              if (placed.some((one) => Math.hypot(one.x - x, one.y - y) < 0.99)) return;
              placed.push(place(tryOut(pointer, placed)));
            },
            end: () => ghosts.clear(),
          };
        },
        leave: () => ghosts.clear(),
      },
    ],
  };
}
