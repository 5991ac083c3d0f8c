import { FieldError, LIMITS, show } from '../math/checks.js';
import { parseColor } from '../math/color.js';
import type { ColorLike } from '../math/color.js';
import type { PointLike } from '../math/points.js';
import { emptyBox } from '../math/shapes.js';
import type { Box } from '../math/shapes.js';
import type { ArtRef } from '../art/art-ref.js';
import type { CellHost } from '../cells/cell-host.js';
import { Children } from './children.js';
import { ENTITY_FIELDS } from './entity-settings.js';
import type { EntitySettings } from './entity-settings.js';
import type { Layer } from '../cells/layer.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import { checkPosition } from '../fields/kinds.js';
import type { Loose } from '../fields/kinds.js';
import type { EntityIndex } from './entity-index.js';

/** The centre of a box's bottom face, in grid units. Without a third number, the level stays. */
export type Position = readonly [number, number] | readonly [number, number, number];

export interface EntityPatch extends Partial<EntitySettings> {
  position?: Position;
  /** An entity, or its id, that this one moves and hides with. */
  parent?: Entity | string | null;
}

export interface EntityOptions extends EntityPatch {
  /** Unique in the scene. Generated if absent. */
  id?: string;
  /** An object layer, whose visibility, opacity and tint it shares. */
  objectLayer?: Layer | null;
  /** It is drawn in its object layer's band and order, until it is moved or given a box. */
  pinned?: boolean;
}

/** @internal What an entity knows of its scene. */
export interface EntityHost extends CellHost {
  readonly index: EntityIndex;
  readonly time: number;
  hasRampEntities: boolean;
  get(id: string): Entity | undefined;
}

const { coordinate: MAX_XY, height: MAX_Z } = LIMITS;
const NO_CHILDREN: readonly Entity[] = Object.freeze([]);
const LINKS = ['position', 'parent'];
const scratch = emptyBox();

// The properties come from `ENTITY_FIELDS`. These take more than they give.
export interface Entity extends Required<EntitySettings> {
  get color(): string;
  set color(color: ColorLike);
  get tint(): string | null;
  set tint(color: ColorLike | null);
  get outline(): string | null;
  set outline(color: ColorLike | null);
  get silhouette(): string | null;
  set silhouette(color: ColorLike | null);
  get flash(): string | null;
  set flash(color: ColorLike | null);
  get anchor(): EntitySettings['anchor'];
  set anchor(anchor: EntitySettings['anchor'] | PointLike);
}

/** A thing with a box, standing on its feet. Each setting is a property that can be set. */
export class Entity {
  /** @internal */
  feetX = 0;
  /** @internal */
  feetY = 0;
  /** @internal */
  feetZ = 0;
  /** @internal Its place in the scene's index, or -1 once removed. */
  slot = -1;
  /** @internal Rises when it may look different. */
  revision = 0;
  /** @internal */
  readonly scene: EntityHost;
  /** Whether a move concerns more than the entity itself. */
  private entangled = false;
  /** @internal */
  settings: Required<EntitySettings> = ENTITY_FIELDS.defaults;
  readonly id: string;
  /** @internal Rises with the order added. */
  readonly order: number;
  /** @internal A marking that is drawn, but never listed, picked or saved. */
  readonly overlay: boolean;
  /** @internal */
  art: ArtRef | null = null;
  /** @internal See `ArtUsers`. */
  usedArt: ArtRef | null = null;
  /** @internal */
  placeAmongUsers = 0;
  /** @internal The scene time at which its image was set. */
  imageSince = 0;
  /** @internal `color` and `tint` as 0xRRGGBBAA. */
  rgba = 0x808080ff;
  /** @internal */
  tintRgba = 0xffffffff;
  /** @internal */
  ownLayer: Layer | null = null;
  /** @internal */
  isPinned = false;
  private ownParent: Entity | null = null;
  private ownChildren: Children<Entity> | null = null;

  /** @internal */
  constructor(scene: EntityHost, id: string, order: number, overlay: boolean) {
    this.scene = scene;
    this.id = id;
    this.order = order;
    this.overlay = overlay;
  }

  get x(): number {
    return this.feetX;
  }
  set x(x: number) {
    this.moveTo(x, this.feetY);
  }

  get y(): number {
    return this.feetY;
  }
  set y(y: number) {
    this.moveTo(this.feetX, y);
  }

  get z(): number {
    return this.feetZ;
  }
  set z(z: number) {
    this.moveTo(this.feetX, this.feetY, z);
  }

  /** A copy of its feet, in grid space whether or not it has a parent. */
  get position(): readonly [number, number, number] {
    return [this.feetX, this.feetY, this.feetZ];
  }
  set position(position: PointLike) {
    this.set({ position });
  }

  get parent(): Entity | null {
    return this.ownParent;
  }
  set parent(parent: Entity | string | null) {
    this.set({ parent });
  }

  get children(): readonly Entity[] {
    return this.ownChildren?.items ?? NO_CHILDREN;
  }

  get objectLayer(): Layer | null {
    return this.ownLayer;
  }

  /** False when it, a parent or its object layer is hidden, and once it is removed. */
  get shown(): boolean {
    if (this.slot < 0 || !this.settings.visible) return false;
    if (this.ownLayer !== null && !this.ownLayer.settings.visible) return false;
    return this.ownParent === null || this.ownParent.shown;
  }

  /** @internal False when it, a parent or its object layer is transient. */
  get isSaved(): boolean {
    if (this.settings.transient || this.ownLayer?.settings.transient) return false;
    return this.ownParent === null || this.ownParent.isSaved;
  }

  /** Moves its feet, and its children with them. It allocates nothing. */
  moveTo(x: number, y: number, z: number = this.feetZ): void {
    const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
    if (!areNumbers || !isWithinLimits(x, y, z)) checkPosition('position', [x, y, z]);
    if (x === this.feetX && y === this.feetY && z === this.feetZ) return;
    if (!this.entangled) return this.place(x, y, z);
    this.checkChildrenFit(x - this.feetX, y - this.feetY, z - this.feetZ);
    this.moveEntangled(x, y, z);
  }

  /** Changes several things at once, or nothing if one is bad. `undefined` restores a default. */
  set(patch: Loose<EntityPatch>): this {
    return this.apply(patch, LINKS);
  }

  /** @internal As `set`. `otherKeys` are those of the patch that are not settings. */
  apply(patch: Loose<EntityPatch>, otherKeys: readonly string[]): this {
    const settings = ENTITY_FIELDS.patched(this.settings, patch, otherKeys);
    const { parent } = patch;
    const position =
      patch.position === undefined ? null : checkPosition('position', patch.position);
    if (position !== null && this.ownChildren !== null) {
      const [x, y, z = this.feetZ] = position;
      this.checkChildrenFit(x - this.feetX, y - this.feetY, z - this.feetZ);
    }
    if ('parent' in patch) this.adoptParent(this.checkParent(parent ?? null));
    const before = this.settings;
    if ('parent' in patch || settings.visible !== before.visible) this.touchDescendants();
    this.notePinned();
    if (settings.size !== before.size || settings.parts !== before.parts) this.isPinned = false;
    this.noteSolid();
    this.settings = settings;
    if (settings.image !== before.image) {
      this.art = settings.image === null ? null : this.scene.art.ref(settings.image);
      this.imageSince = this.scene.time;
    }
    if (settings.color !== before.color) this.rgba = parseColor(settings.color);
    if (settings.tint !== before.tint) this.tintRgba = parseColor(settings.tint ?? '#ffffff');
    if (settings.ramp !== null) this.scene.hasRampEntities = true;
    this.refresh();
    this.noteSolid();
    if (position !== null) this.moveTo(position[0], position[1], position[2]);
    return this;
  }

  /**
   * Its box as paths and queries see it, which never depends on an image: with no height in `size`
   * it is one level high. With `parts` and no `size`, it is the box around them.
   */
  getBox(target: Box = emptyBox()): Box {
    const { size, parts, image } = this.settings;
    if (size === null && parts !== null) return this.boxAroundParts(target);
    const half = image === null ? 0.5 : 0.25;
    const halfWidth = size === null ? half : size[0] / 2;
    const halfLength = size === null ? half : size[1] / 2;
    target.x0 = this.feetX - halfWidth;
    target.x1 = this.feetX + halfWidth;
    target.y0 = this.feetY - halfLength;
    target.y1 = this.feetY + halfLength;
    target.z0 = this.feetZ;
    target.z1 = this.feetZ + (size !== null && size.length === 3 ? size[2] : 1);
    return target;
  }

  /** @internal How many boxes it has: its parts, or one. */
  get partCount(): number {
    return this.settings.parts?.length ?? 1;
  }

  /** @internal */
  getPartBox(index: number, target: Box): Box {
    if (this.settings.parts === null) return this.getBox(target);
    const { offset, size } = this.settings.parts[index];
    target.x0 = this.feetX + offset[0] - size[0] / 2;
    target.x1 = target.x0 + size[0];
    target.y0 = this.feetY + offset[1] - size[1] / 2;
    target.y1 = target.y0 + size[1];
    target.z0 = this.feetZ + offset[2];
    target.z1 = target.z0 + size[2];
    return target;
  }

  /** @internal Brings everything that is derived from its settings up to date. */
  refresh(): void {
    const { solid, walkable, ramp } = this.settings;
    this.entangled =
      solid || walkable || ramp !== null || this.isPinned || (this.ownChildren?.count ?? 0) > 0;
    this.revision++;
    if (this.slot < 0) return;
    this.scene.index.measure(this);
    this.scene.changes.touch();
  }

  /** @internal Tells paths that the cells under it have changed, if it matters to them. */
  noteSolid(): void {
    const { solid, walkable, ramp } = this.settings;
    if (this.slot < 0 || this.overlay || !(solid || walkable || ramp !== null)) return;
    const what = SOLID | (ramp === null ? 0 : SLOPE);
    for (let part = 0; part < this.partCount; part++) {
      const { x0, y0, x1, y1 } = this.getPartBox(part, scratch);
      this.scene.changes.add(
        what,
        this,
        Math.floor(x0),
        Math.floor(y0),
        Math.floor(x1),
        Math.floor(y1),
      );
    }
  }

  /** @internal Tells the picture of its layer's band, if it is a part of that. */
  notePinned(): void {
    if (!this.isPinned || this.ownLayer?.settings.band === 'actor') return;
    this.scene.changes.addEverywhere(DRAWN, this.ownLayer);
  }

  /** @internal */
  adoptParent(parent: Entity | null): void {
    const before = this.ownParent;
    if (parent === before) return;
    this.ownParent = parent;
    before?.ownChildren?.delete(this);
    if (parent === null) return;
    (parent.ownChildren ??= new Children()).add(this);
    parent.entangled = true;
  }

  /** They show and hide with it. */
  private touchDescendants(): void {
    for (const child of this.children) {
      child.revision++;
      child.notePinned();
      child.touchDescendants();
    }
  }

  private place(x: number, y: number, z: number): void {
    const isLevel = z === this.feetZ;
    this.feetX = x;
    this.feetY = y;
    this.feetZ = z;
    this.revision++;
    if (this.slot < 0) return;
    this.scene.index.move(this);
    if (!isLevel) this.scene.index.noteLevel(this);
    this.scene.changes.touch();
  }

  private moveEntangled(x: number, y: number, z: number): void {
    const dx = x - this.feetX;
    const dy = y - this.feetY;
    const dz = z - this.feetZ;
    this.notePinned();
    this.isPinned = false;
    this.noteSolid();
    this.place(x, y, z);
    this.noteSolid();
    for (const child of this.children) {
      child.moveEntangled(child.feetX + dx, child.feetY + dy, child.feetZ + dz);
    }
  }

  /** Before anything moves, so that a refusal leaves the family together. */
  private checkChildrenFit(dx: number, dy: number, dz: number): void {
    const { children } = this;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (!isWithinLimits(child.feetX + dx, child.feetY + dy, child.feetZ + dz)) {
        throw new FieldError(
          'position',
          `its child ${show(child.id)} would pass the scene's limits`,
        );
      }
      child.checkChildrenFit(dx, dy, dz);
    }
  }

  private checkParent(wanted: Entity | string | null): Entity | null {
    if (wanted === null) return null;
    const parent = typeof wanted === 'string' ? this.scene.get(wanted) : wanted;
    if (parent?.scene !== this.scene || parent.slot < 0) {
      throw new FieldError('parent', `the scene has no entity ${show(parent?.id ?? wanted)}`);
    }
    let depth = this.generations();
    for (let above: Entity | null = parent; above !== null; above = above.ownParent) {
      if (above === this) throw new FieldError('parent', `${show(this.id)} would contain itself`);
      if (++depth > LIMITS.nesting) {
        throw new FieldError('parent', `more than ${LIMITS.nesting} levels of parents`);
      }
    }
    return parent;
  }

  private generations(): number {
    return this.children.reduce((most, child) => Math.max(most, child.generations() + 1), 0);
  }

  private boxAroundParts(target: Box): Box {
    this.getPartBox(0, target);
    for (let part = 1; part < this.partCount; part++) {
      const box = this.getPartBox(part, partScratch);
      target.x0 = Math.min(target.x0, box.x0);
      target.y0 = Math.min(target.y0, box.y0);
      target.z0 = Math.min(target.z0, box.z0);
      target.x1 = Math.max(target.x1, box.x1);
      target.y1 = Math.max(target.y1, box.y1);
      target.z1 = Math.max(target.z1, box.z1);
    }
    return target;
  }
}

const partScratch = emptyBox();

ENTITY_FIELDS.expose(Entity.prototype);

/** @internal False for NaN too. */
export function isWithinLimits(x: number, y: number, z: number): boolean {
  return Math.abs(x) <= MAX_XY && Math.abs(y) <= MAX_XY && Math.abs(z) <= MAX_Z;
}
