import { describeFields, framesOfArt } from 'dimetric';
import type { ArtShape, Box, Entity, EntityPart, Point2, Point3 } from 'dimetric';
import { boxAround, centerOf, HAIR, snapTo, turned } from '../grid.js';
import { Refusal } from '../refusal.js';
import { INK } from '../sketch.js';
import type { Workspace } from '../workspace.js';
import { Ghosts, levelsBetween } from './aim.js';
import { figureOptions } from './figure.js';
import { GLYPHS, type Action, type Handle, type Pointer, type Tool } from './tool.js';

/** More parts than this would be a thicket of handles. */
const MOST_PARTS = 4;
const THINNEST = 2 * HAIR;

export function shapeTool(work: Workspace): Tool {
  const figure = new Ghosts();
  let target: Entity | null = null;
  const current = (): Entity | null =>
    target && work.scene.get(target.id) === target ? target : null;
  const shapeOf = (entity: Entity): ArtShape => work.scene.art.getShape(entity.image!) ?? {};

  /** Its boxes in the world. Art with none starts from one as tall as its picture. */
  const boxesOf = (entity: Entity): Box[] => {
    const { x, y, z, parts, direction } = entity;
    if (!parts) {
      const [frame] = framesOfArt(work.scene, entity.image!);
      const pixels =
        (frame?.options.anchor?.[1] ?? frame?.height) / (frame?.image.options.scale ?? 1);
      const z1 = z + snapTo(pixels / work.scene.projection.unitZ || 1, 0.25);
      return [entity.size?.length === 3 ? entity.getBox() : { ...entity.getBox(), z1 }];
    }
    return parts.map(({ offset, size }) => {
      const middle = turned({ x: offset[0], y: offset[1] }, direction);
      const [width, length] = direction % 2 ? [size[1], size[0]] : size;
      const [x0, y0, z0] = [x + middle.x - width / 2, y + middle.y - length / 2, z + offset[2]];
      return { x0, y0, z0, x1: x0 + width, y1: y0 + length, z1: z0 + size[2] };
    });
  };

  const partOf = (entity: Entity, box: Box): EntityPart => {
    const { x, y, z } = centerOf(box);
    const middle = turned({ x: x - entity.x, y: y - entity.y }, -entity.direction);
    const sides = [box.x1 - box.x0, box.y1 - box.y0];
    const [width, length] = entity.direction % 2 ? sides.reverse() : sides;
    const tidy = (a: number, b: number, c: number): [number, number, number] =>
      [a, b, c].map((value) => Number(value.toFixed(4)) + 0) as [number, number, number];
    return {
      offset: tidy(middle.x, middle.y, z - entity.z),
      size: tidy(width, length, box.z1 - box.z0),
    };
  };

  /** What the thing said of its own box would hide the art's. */
  const setShape = (entity: Entity, change: ArtShape): void => {
    work.scene.art.setShape(entity.image!, { ...shapeOf(entity), ...change });
    const own = describeFields(entity).filter(({ key, value }) => key in change && value !== null);
    entity.set(Object.fromEntries(own.map(({ key }) => [key, null])));
  };
  const setBoxes = (entity: Entity, boxes: Box[]): void => {
    const parts = boxes.map((box) => partOf(entity, box));
    setShape(entity, parts.length > 1 ? { parts, size: null } : { ...parts[0], parts: null });
  };

  const sideHandles = (entity: Entity, boxes: Box[], index: number): Handle[] => {
    const box = boxes[index];
    const middle = centerOf(box);
    return (['x0', 'x1', 'y0', 'y1', 'z1'] as const).map((side): Handle => {
      const axis = side[0] as 'x' | 'y' | 'z';
      const reach = (start: Pointer, pointer: Pointer): number =>
        axis === 'z'
          ? levelsBetween(work, start, pointer, 2 * HAIR)
          : snapTo(pointer.at(box.z0)[axis] - start.at(box.z0)[axis], HAIR);
      return {
        at: { ...middle, [axis]: box[side] },
        color: axis === 'z' ? INK.plain : INK.chosen,
        glyph: axis === 'z' ? GLYPHS.lift : undefined,
        hint: axis === 'z' ? 'Drag to the top of the picture.' : 'Drag to the edge of its base.',
        press: (start) => ({
          move(pointer) {
            const wanted = box[side] + reach(start, pointer);
            const to =
              side[1] === '0'
                ? Math.min(wanted, box[`${axis}1`] - THINNEST)
                : Math.max(wanted, box[`${axis}0`] + THINNEST);
            setBoxes(entity, boxes.with(index, { ...box, [side]: to }));
          },
        }),
      };
    });
  };

  /** Moves the anchor of each frame, in each view, by a step on the ground. */
  const moveFeet = (entity: Entity, by: Point2): void => {
    const { art, projection } = work.scene;
    const frames = framesOfArt(work.scene, entity.image!);
    if (frames.some(({ image }) => image.options.depth)) {
      throw new Refusal('The depth map of this art is measured from its feet, so they must stay.');
    }
    const hasViews = frames.some(({ view }) => view > 0);
    const step = turned(by, hasViews ? -entity.direction : work.view.turn);
    for (const { name, view, options, image, width, height } of frames) {
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((view * Math.PI) / 2));
      const { x, y } = projection.toScreen([
        step.x * cos - step.y * sin,
        step.x * sin + step.y * cos,
      ]);
      const { scale = 1, src = options.image, normal } = image.options;
      const [left, top] = options.anchor ?? [width / 2, height];
      // The name that an atlas gives its page depends on where the level lies, so a save cannot use it.
      const page = options.image.replace(/^atlas:/, '');
      if (!art.has(page)) {
        art.setImage(page, image.pixels, { src, scale, normal: normal?.replace(/^atlas:/, '') });
      }
      const anchor = [Math.round(left + x * scale), Math.round(top + y * scale)] as const;
      art.setFrame(name, { ...options, image: page, anchor });
    }
    entity.anchor = null;
  };

  const feetHandle = (entity: Entity): Handle => {
    const feet: Point3 = { x: entity.x, y: entity.y, z: entity.z };
    return {
      at: feet,
      color: INK.light,
      glyph: GLYPHS.feet,
      hint: 'Drag to the point of the picture that stands on the ground.',
      press: () => ({
        draw: (sketch, { viewport }) => sketch.knob(viewport, INK.light, GLYPHS.feet),
        end(pointer) {
          const { x, y } = pointer.at(feet.z);
          moveFeet(entity, { x: x - feet.x, y: y - feet.y });
        },
      }),
    };
  };

  const choose = (entity: Entity): void => {
    work.need(entity.image, 'This is a plain box. Its size is in the inspector.');
    work.need(
      entity.structure === null,
      'Walls and floors are fitted to the grid. Place the art by itself to shape it.',
    );
    const isPlain = entity.scale === 1 && !entity.flipX && !entity.flipY && entity.rotation === 0;
    work.need(isPlain, 'This one is stretched or mirrored. Choose one that is as it was drawn.');
    target = entity;
    const { view, scene } = work;
    const box = boxAround(boxesOf(entity));
    const { tileWidth, unitZ } = scene.projection;
    const span = (tileWidth * (box.x1 - box.x0 + box.y1 - box.y0 + 2)) / 2;
    const zoom = (0.6 * view.camera.height) / (span / 2 + (box.z1 - box.z0) * unitZ);
    view.rig.centerOn({ ...centerOf(box), z: (box.z0 + box.z1) / 2 }, { zoom, duration: 0.25 });
    work.changed();
  };

  const actions = (): Action[] => {
    const entity = current();
    if (!entity) return [];
    const change = (patch: ArtShape) => () => work.edit(() => setShape(entity, patch));
    const isCard = entity.size === null && entity.parts === null;
    const box = (): boolean => work.edit(() => setBoxes(entity, boxesOf(entity)));
    return [
      { label: 'Box', isOn: !isCard, run: box },
      {
        label: 'Flat card',
        isOn: isCard,
        run: change({ size: null, parts: null, offset: undefined }),
      },
      { label: 'Solid', isOn: entity.solid, run: change({ solid: !entity.solid }) },
      { label: 'Walkable', isOn: entity.walkable, run: change({ walkable: !entity.walkable }) },
    ];
  };

  return {
    id: 'shape',
    key: 'S',
    modes: [
      {
        id: 'shape',
        get hint() {
          return current()
            ? 'Drag the handles to fit the picture; all that show it follow. Move the figure round it to try.'
            : 'Click a thing to set the feet and the box of its art.';
        },
        actions,
        handles() {
          const entity = current();
          if (!entity) return [];
          const boxes = boxesOf(entity);
          const sides = boxes.flatMap((_, i) =>
            boxes.length > MOST_PARTS ? [] : sideHandles(entity, boxes, i),
          );
          return [...sides, feetHandle(entity)];
        },
        hover(pointer) {
          const entity = current();
          if (!entity || !pointer) return figure.clear();
          const { x, y, z } = pointer.at(entity.z);
          const options = { ...figureOptions(work), silhouette: null };
          figure.show(work.scene, [{ ...options, position: [x, y, z] }]);
        },
        draw(sketch, pointer) {
          const [entity, hovered] = [current(), pointer?.hit?.entity];
          if (entity) sketch.boxes(boxesOf(entity), INK.chosen);
          else if (hovered?.image) sketch.boxes(boxesOf(hovered), INK.plain);
        },
        press({ hit }) {
          if (hit?.entity || !current())
            choose(work.need(hit?.entity, 'Click a thing that has art.'));
        },
        leave() {
          figure.clear();
          target = null;
        },
      },
    ],
  };
}
