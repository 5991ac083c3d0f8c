import { checkBoolean, checkChoice, checkInteger, checkName } from '../math/checks.js';
import { checkPair, checkPositive, FieldError } from '../math/checks.js';
import { RAMP_DIRECTIONS } from '../math/shapes.js';
import type { RampDirection } from '../math/shapes.js';
import type { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';
import type { ChangeLog } from '../changes/change-log.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import { applyPatch, checkAnything, checkSize, orNull } from '../fields/settings.js';
import type { Checks, Size } from '../fields/settings.js';

/** A kind of tile. Its image's bottom-left corner lies on that of the cell's rectangle. */
export interface TileSettings {
  /** `null` for a tile that only carries rules or data. */
  image: string | null;
  /** Moves the image, in art pixels. */
  offset: readonly [number, number];
  /** Stretches the image to this size, in art pixels. */
  drawSize: readonly [number, number] | null;
  /** Its box on an actor layer. Default the cell, as tall as the art. */
  size: Size | null;
  /** Moves the box from the middle of the cell, in cells. */
  boxOffset: readonly [number, number];
  /** Its box is a ramp that rises toward this side. */
  ramp: RampDirection | null;
  /** It blocks paths. `null` leaves that to its layer. */
  solid: boolean | null;
  /** Its top is a floor. `null` leaves that to its layer. */
  walkable: boolean | null;
  /** Multiplies the cost of a step onto it. */
  cost: number;
  data: unknown;
}

export type TileOptions = Partial<TileSettings>;

/** A tile's id, or the name of an image to use as a plain tile. */
export type TileRef = number | string;

/** The diagonal flip swaps the image's axes, and comes before the other two. */
export interface TileFlips {
  flipX?: boolean;
  flipY?: boolean;
  flipDiagonal?: boolean;
}

/** A cell holds a tile id, with flips in the same three top bits as a Tiled gid. */
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
export const TILE_ID_MASK = 0x1fffffff;

export const TILE_DEFAULTS: TileSettings = {
  image: null,
  offset: [0, 0],
  drawSize: null,
  size: null,
  boxOffset: [0, 0],
  ramp: null,
  solid: null,
  walkable: null,
  cost: 1,
  data: undefined,
};

export const checkRamp = orNull((field, value) => checkChoice(field, value, RAMP_DIRECTIONS));

const CHECKS: Checks<TileSettings> = {
  image: orNull(checkName),
  offset: checkPair,
  drawSize: orNull((field, value) => checkPair(field, value, 1 / 256)),
  size: orNull(checkSize),
  boxOffset: checkPair,
  ramp: checkRamp,
  solid: orNull(checkBoolean),
  walkable: orNull(checkBoolean),
  cost: checkPositive,
  data: checkAnything,
};

/** @internal */
export interface TileKind {
  settings: TileSettings;
  art: ArtRef | null;
}

/** The kinds of tile that the terrain and the layers use. Ids count from 1; 0 is no tile. */
export class Tiles {
  /** @internal The kind with id `n` is at `n - 1`. */
  readonly kinds: TileKind[] = [];
  /** @internal Rises when a kind changes. */
  revision = 0;
  /** @internal */
  hasRamps = false;
  private readonly plainTiles = new Map<string, number>();
  private readonly art: Art;
  private readonly changes: ChangeLog;

  /** @internal */
  constructor(art: Art, changes: ChangeLog) {
    this.art = art;
    this.changes = changes;
  }

  get count(): number {
    return this.kinds.length;
  }

  /** Adds a kind of tile and returns its id. */
  add(options: TileOptions): number {
    const id = this.kinds.push(this.bind(TILE_DEFAULTS, options));
    const { image } = options;
    if (image && Object.keys(options).length === 1 && !this.plainTiles.has(image)) {
      this.plainTiles.set(image, id);
    }
    return id;
  }

  get(id: number): Readonly<TileSettings> | undefined {
    return this.kinds[id - 1]?.settings;
  }

  /** ChangeLog a kind of tile, everywhere that it is used. */
  set(id: number, patch: TileOptions): void {
    const kind = this.kinds[checkInteger('tile', id, 1, this.count) - 1];
    const before = kind.settings.image;
    Object.assign(kind, this.bind(kind.settings, patch));
    if (before !== null && before !== kind.settings.image && this.plainTiles.get(before) === id) {
      this.plainTiles.delete(before);
    }
    this.revision++;
    this.changes.addEverywhere(DRAWN | SOLID | (this.hasRamps ? SLOPE : 0), kind);
  }

  /** @internal */
  idOf(tile: TileRef | null, field = 'tile'): number {
    if (typeof tile === 'string') return this.plainTiles.get(tile) ?? this.add({ image: tile });
    if (tile === null) return 0;
    if (Number.isInteger(tile) && tile >= 0 && tile <= this.kinds.length) return tile;
    throw new FieldError(field, `there is no tile ${tile}: the scene has ${this.count}`);
  }

  private bind(current: TileSettings, patch: TileOptions): TileKind {
    const settings = applyPatch(current, patch, CHECKS, TILE_DEFAULTS);
    this.hasRamps ||= settings.ramp !== null;
    return { settings, art: settings.image === null ? null : this.art.ref(settings.image) };
  }
}
