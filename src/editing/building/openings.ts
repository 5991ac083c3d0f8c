import { checkBoolean, checkName } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { numberIn } from '../../math/rules.js';
import type { EntityPart } from '../../scene/art/shape-fields.js';
import { turnedPart } from '../../scene/art/shape.js';
import type { Entity, EntityOptions } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { joinCorners } from './corners.js';
import type { WallPlace } from './edges.js';
import { addPiece, boxOfPiece, buildOf, pieceOn } from './pieces.js';
import type { Build } from './pieces.js';
import { PLAIN_WALL, placeOf, readOptions, WALL_CHECKS } from './walls.js';
import type { WallOptions } from './walls.js';

/** The height, thickness and colour are the wall's round it, and default to those of the wall that it replaces. */
export interface WindowOptions extends WallOptions {
  id?: string;
  /** Of the opening, in cells. Default 0.625 for a window, and 0.75 for a door. */
  width?: number;
  /** The colour of the glass, or of the door itself. */
  fill?: ColorLike;
}

export interface DoorOptions extends WindowOptions {
  /** What it shows while it is open. Default `image`. */
  openImage?: string;
  /** Default false. */
  open?: boolean;
}

/** A walker needs this much between the jambs, in cells. */
const PASSAGE = 0.5;
/** The thickness of a leaf or a pane, in cells. */
const LEAF = 1 / 16;
/** An open leaf reaches this far into its cell, which is as far as is in nobody's way. */
const SWING = 0.25;
/** As shares of the wall's height. */
const [SILL, HEAD] = [0.3125, 0.75];

const WINDOW_CHECKS = {
  ...WALL_CHECKS,
  id: checkName,
  width: numberIn(0.1, 0.95),
  fill: checkColor,
};
const DOOR_CHECKS = {
  ...WINDOW_CHECKS,
  width: numberIn(PASSAGE + 2 * LEAF, 0.95),
  openImage: checkName,
  open: checkBoolean,
};

/** Puts a door on one side of a cell, in place of what is there. It opens into that cell. */
export function addDoor(scene: Scene, place: WallPlace, options: DoorOptions = {}): Entity {
  const given = readOptions(options, DOOR_CHECKS);
  const { image, openImage, open, width = 0.75, fill = '#8a5a34' } = given;
  return addOpening(scene, place, given, (build) => {
    const shape = new Opening(build, width);
    const frame = shape.frame(0);
    if (image === undefined && openImage === undefined) {
      const parts = [...frame, shape.pane(0, fill)];
      const whenOpen = { parts: [...frame, ...shape.openLeaves(fill)] };
      return { structure: 'door', open, size: null, parts, whenOpen };
    }
    const drawn = partsOfArt(scene, openImage ?? image);
    const parts = drawn && shape.isPassable(drawn) ? drawn : frame;
    // An archway has a hole in it, and still stops walkers while it is shut.
    const shut = partsOfArt(scene, image) ? { parts: [build.box] } : {};
    return { structure: 'door', open, ...shut, whenOpen: { image: openImage, parts } };
  });
}

/** Puts a window on one side of a cell, in place of what is there. It stops walkers, and not sight or light. */
export function addWindow(scene: Scene, place: WallPlace, options: WindowOptions = {}): Entity {
  const given = readOptions(options, WINDOW_CHECKS);
  const { image, width = 0.625, fill = '#a8d8f060' } = given;
  return addOpening(scene, place, given, (build) => {
    if (partsOfArt(scene, image)) return { structure: 'window' };
    const shape = new Opening(build, width);
    const glass = image === undefined ? [shape.pane(SILL, fill)] : [];
    return { structure: 'window', size: null, parts: [...shape.frame(SILL), ...glass] };
  });
}

function addOpening(
  scene: Scene,
  place: WallPlace,
  given: Omit<WindowOptions, 'color'> & { color?: string },
  describe: (build: Build) => EntityOptions,
): Entity {
  const [edge, z] = placeOf(scene, place, given.z);
  const old = pieceOn(scene, edge, z);
  const { id, image, thickness, height, color } = { ...(old ? lookOf(old) : PLAIN_WALL), ...given };
  const build = buildOf(scene, image, thickness, height);
  const look = image === undefined ? { color } : {};
  const piece = addPiece(scene, edge, z, build, { id, ...look, ...describe(build) });
  if (old) scene.remove(old);
  joinCorners(scene, [[edge, z]]);
  return piece;
}

function lookOf(piece: Entity): typeof PLAIN_WALL {
  const { x0, y0, z0, x1, y1, z1 } = boxOfPiece(piece);
  const { color } = piece.image === null ? piece : PLAIN_WALL;
  return { thickness: Math.min(x1 - x0, y1 - y0), height: z1 - z0, color };
}

function partsOfArt(scene: Scene, image: string | undefined): readonly EntityPart[] | null {
  return image === undefined ? null : (scene.art.lookUp(image).shape?.parts ?? null);
}

/** The boxes round a hole in the middle of a piece of wall. Their levels are shares of its height. */
class Opening {
  private readonly build: Build;
  private readonly width: number;
  private readonly thickness: number;

  constructor(build: Build, width: number) {
    this.build = build;
    this.width = width;
    this.thickness = build.box.size[1 - build.turn];
  }

  /** Two jambs, a lintel and perhaps a sill. */
  frame(sill: number): EntityPart[] {
    const { width, thickness } = this;
    const jambs = [-1, 1].map((side) =>
      this.part((side * (1 + width)) / 4, 0, (1 - width) / 2, thickness, 0, 1),
    );
    const below = sill > 0 ? [this.part(0, 0, width, thickness, 0, sill)] : [];
    return [...jambs, this.part(0, 0, width, thickness, HEAD, 1), ...below];
  }

  pane(sill: number, color: string): EntityPart {
    const thickness = Math.min(LEAF, this.thickness / 2);
    return { ...this.part(0, 0, this.width, thickness, sill, HEAD), color };
  }

  openLeaves(color: string): EntityPart[] {
    return [-1, 1].map((side) => {
      const along = (side * (this.width - LEAF)) / 2;
      return { ...this.part(along, SWING / 2, LEAF, SWING, 0, HEAD), color };
    });
  }

  /** Whether the lower half of some parts leaves a passage through the middle. */
  isPassable(parts: readonly EntityPart[]): boolean {
    const { box, turn } = this.build;
    return parts.every(({ offset, size }) => {
      const clear = Math.abs(offset[turn] - box.offset[turn]) - size[turn] / 2;
      return clear >= PASSAGE / 2 || offset[2] - box.offset[2] >= box.size[2] / 2;
    });
  }

  private part(
    along: number,
    across: number,
    length: number,
    thickness: number,
    from: number,
    to: number,
  ): EntityPart {
    const { box, turn } = this.build;
    const height = box.size[2];
    const { offset, size } = turnedPart(turn, {
      offset: [along, across, from * height],
      size: [length, thickness, (to - from) * height],
    });
    const [x, y, z] = offset.map((own, axis) => own + box.offset[axis]);
    return { offset: [x, y, z], size };
  }
}
