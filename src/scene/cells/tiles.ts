import { checkInteger, FieldError } from '../../math/checks.js';
import type { Loose } from '../fields/kinds.js';
import type { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';
import type { ArtShape } from '../art/shape-fields.js';
import { boxesOf } from '../art/shape.js';
import type { ChangeLog } from '../changes/change-log.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import { checkTileRef, TILE_FIELDS } from './tile-fields.js';
import type { TileOptions, TileRef, TileSettings } from './tile-fields.js';

export type { TileOptions, TileRef, TileSettings } from './tile-fields.js';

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

/** @internal */
export interface TileKind {
  /** What it says itself, which is what is saved. */
  own: TileSettings;
  /** That, and what it leaves to its art's shape. */
  settings: TileSettings;
  art: ArtRef | null;
  /** It was made for a name that a transient layer was painted with. */
  isPreview: boolean;
}

/** The kinds of tile that the terrain and the layers use. Ids count from 1; 0 is no tile. */
export class Tiles {
  /** @internal The kind with id `n` is at `n - 1`. */
  readonly kinds: TileKind[] = [];
  /** @internal Rises when a kind changes. */
  revision = 0;
  /** @internal */
  hasRamps = false;
  /** @internal */
  hasMaterials = false;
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
  add(options: Loose<TileOptions>): number {
    const id = this.kinds.push(this.bind(TILE_FIELDS.defaults, options));
    const { image } = options;
    if (image && Object.keys(options).length === 1 && !this.plainTiles.has(image)) {
      this.plainTiles.set(image, id);
    }
    return id;
  }

  get(id: number): Readonly<TileSettings> | undefined {
    return this.kinds[id - 1]?.settings;
  }

  /** Changes a kind of tile, everywhere that it is used. */
  set(id: number, patch: Loose<TileOptions>): void {
    const kind = this.kinds[checkInteger('tile', id, 1, this.count) - 1];
    const before = kind.settings.image;
    Object.assign(kind, this.bind(kind.own, patch));
    if (before !== null && before !== kind.settings.image && this.plainTiles.get(before) === id) {
      this.plainTiles.delete(before);
    }
    this.changed(kind);
  }

  /** @internal Follows a change of some art's shape. */
  reshape(art: ArtRef): void {
    for (const kind of this.kinds) {
      if (kind.art !== art) continue;
      kind.settings = this.bind(kind.own, {}).settings;
      this.changed(kind);
    }
  }

  /** @internal Takes out the later kinds, which no cell may hold. */
  keepFirst(count: number): void {
    if (count === this.count) return;
    // Caches add this to how many kinds are in use, and that sum must not come out the same.
    this.revision += this.kinds.splice(count).length + 1;
    for (const [image, id] of this.plainTiles) if (id > count) this.plainTiles.delete(image);
  }

  /** @internal Refuses what `idOf` would, but adds no kind for a new name. */
  check(tile: TileRef | null, field = 'tile'): void {
    if (tile === null || typeof checkTileRef(field, tile) === 'string') return;
    if ((tile as number) > this.count) {
      throw new FieldError(field, `there is no tile ${tile}: the scene has ${this.count}`);
    }
  }

  /** @internal */
  idOf(tile: TileRef | null, isPreview = false): number {
    this.check(tile);
    if (typeof tile !== 'string') return tile ?? 0;
    const known = this.plainTiles.get(tile);
    if (known !== undefined) return known;
    const id = this.add({ image: tile });
    this.kinds[id - 1].isPreview = isPreview;
    return id;
  }

  private changed(kind: TileKind): void {
    this.revision++;
    this.changes.addEverywhere(DRAWN | SOLID | (this.hasRamps ? SLOPE : 0), kind);
  }

  private bind(current: TileSettings, patch: Loose<TileOptions>): TileKind {
    const own = TILE_FIELDS.patched(current, patch);
    const art = own.image === null ? null : this.art.ref(own.image);
    const settings = withShape(own, art?.shape ?? null);
    this.hasRamps ||= settings.ramp !== null;
    this.hasMaterials ||= settings.material !== null;
    return { own, settings, art, isPreview: false };
  }
}

/** With parts, its `size` and `boxOffset` become the box around them. */
function withShape(own: TileSettings, shape: ArtShape | null): TileSettings {
  if (shape === null && own.parts === null) return own;
  const { size, offset, parts } = boxesOf(
    own.size || own.parts || !shape ? { size: own.size, parts: own.parts } : shape,
  );
  const isMoved = (by: readonly number[]): boolean => by.some((along) => along !== 0);
  return {
    ...own,
    anchored: own.anchored || (shape !== null && !isMoved(own.offset)),
    size,
    boxOffset: offset && (parts || !isMoved(own.boxOffset)) ? offset : own.boxOffset,
    parts,
    ramp: own.ramp ?? shape?.ramp ?? null,
    solid: own.solid ?? shape?.solid ?? null,
    walkable: own.walkable ?? shape?.walkable ?? null,
  };
}
