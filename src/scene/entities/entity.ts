import { parseColor, spellColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { PointLike } from '../../math/points.js';
import { emptyBox } from '../../math/shapes.js';
import type { Box, Point3 } from '../../math/shapes.js';
import type { ArtRef } from '../art/art-ref.js';
import type { CellHost } from '../cells/cell-host.js';
import { Children } from './children.js';
import { ENTITY_FIELDS, shownImage } from './entity-settings.js';
import type { EntitySettings } from './entity-settings.js';
import type { Layer } from '../cells/layer.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import { checkOpacity, checkPosition, checkSeconds } from '../fields/kinds.js';
import type { Loose } from '../fields/kinds.js';
import type { Wardrobe } from '../outfits/wardrobe.js';
import { POSE, REVISION, X, Y, Z } from './entity-index.js';
import type { EntityIndex } from './entity-index.js';
import { checkChildrenFit, checkParent, isWithinLimits } from './family.js';
import { alikeSettings } from './alike-settings.js';
import { haveOneShape } from './entity-art.js';
import { boxOf, boxOfPart, shapeOf, shapeSetting } from './shape.js';
import type { Shape } from './shape.js';
import type { SlotLog } from './slot-log.js';

/** The centre of a box's bottom face, in grid units. Without a third number, the level stays. */
export type Position = readonly [number, number] | readonly [number, number, number];

export interface EntityPatch extends Partial<EntitySettings> {
  position?: Position;
  /** An entity, or its id, that this one moves and hides with. */
  parent?: Entity | string | null;
  /** Seconds into its animation. Give it with a new `image` to carry on from there. */
  animationTime?: number;
}

export interface EntityOptions extends EntityPatch {
  /** Unique in the scene. Generated if absent. */
  id?: string;
  /** An object layer, whose visibility, opacity and tint it shares. */
  objectLayer?: Layer | null;
  /** It is drawn in its object layer's band and order, until it is moved or given a box. */
  pinned?: boolean;
}

/** What an entity knows of its scene. */
export interface EntityHost extends CellHost {
  /** @internal */
  readonly index: EntityIndex<Entity>;
  /** @internal */
  readonly wardrobe: Wardrobe;
  readonly time: number;
  hasRampEntities: boolean;
  readonly fog: { readonly hides: boolean; conceals(entity: Entity): boolean } | null;
  get(id: string): Entity | undefined;
  /** @internal */
  cutsAway(feet: Point3): boolean;
}

const NO_CHILDREN: readonly Entity[] = Object.freeze([]);
const WHITE = 0xffffffff;
const LINKS = ['position', 'parent', 'animationTime'];
const scratch = emptyBox();

// The properties come from `ENTITY_FIELDS`. These take more than they give.
export interface Entity extends Omit<
  EntitySettings,
  'opacity' | 'tint' | 'flash' | 'image' | 'data'
> {
  get solid(): boolean;
  set solid(solid: boolean | null);
  get walkable(): boolean;
  set walkable(walkable: boolean | null);
  get color(): string;
  set color(color: ColorLike);
  get outline(): string | null;
  set outline(color: ColorLike | null);
  get silhouette(): string | null;
  set silhouette(color: ColorLike | null);
  get anchor(): EntitySettings['anchor'];
  set anchor(anchor: EntitySettings['anchor'] | PointLike);
}

/** A thing with a box, standing on its feet. Each setting is a property that can be set. */
export class Entity {
  /** @internal Its place in the scene's index, or -1 once removed. */
  slot = -1;
  /** Its pose while it has no slot. */
  private parked: number[] | null = [0, 0, 0, 0];
  /** @internal */
  readonly scene: EntityHost;
  /** Whether a move concerns more than the entity itself. */
  private entangled = false;
  /** @internal */
  settings: EntitySettings = ENTITY_FIELDS.defaults;
  /** Whether other entities may hold the same `settings`. */
  private sharesSettings = false;
  /** @internal See `shapeOf`. */
  shape: Shape = this.settings;
  readonly id: string;
  /** @internal Rises with the order added. */
  order: number;
  /** @internal A marking that is drawn, but never listed, picked or saved. */
  readonly overlay: boolean;
  /** @internal While it is in the scene, this has its outfit on. */
  art: ArtRef | null = null;
  /** @internal At the scene time `imageSince`, its animation was `imageFrom` seconds in. */
  imageSince = 0;
  /** @internal */
  imageFrom = 0;
  /** @internal `color`, `tint` and `flash` as 0xRRGGBBAA. */
  rgba = 0x808080ff;
  /** @internal */
  tintRgba = WHITE;
  /** @internal */
  flashRgba = 0;
  /** @internal */
  ownLayer: Layer | null = null;
  /** @internal */
  isPinned = false;
  /** @internal Its `data` came from a file, and the program has yet to get hold of it. */
  hasUnreadData = false;
  private ownParent: Entity | null = null;
  private ownChildren: Children<Entity> | null = null;

  /** @internal */
  constructor(scene: EntityHost, id: string, order: number, overlay: boolean) {
    this.scene = scene;
    this.id = id;
    this.order = order;
    this.overlay = overlay;
  }

  /** @internal */
  get feetX(): number {
    return this.pose(X);
  }

  /** @internal */
  get feetY(): number {
    return this.pose(Y);
  }

  /** @internal */
  get feetZ(): number {
    return this.pose(Z);
  }

  /** @internal Rises when it may look different. */
  get revision(): number {
    return this.pose(REVISION);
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

  // Games set these four in every frame, so they go round `set`, and copy nothing.

  get opacity(): number {
    return this.settings.opacity;
  }
  set opacity(opacity: number) {
    if (opacity === this.settings.opacity) return;
    const checked = opacity === undefined ? 1 : checkOpacity('opacity', opacity);
    this.ownSettings().opacity = checked;
    if (this.slot >= 0) this.scene.index.opacities[this.slot] = checked;
    this.repaint();
  }

  get tint(): string | null {
    return this.settings.tint;
  }
  set tint(color: ColorLike | null) {
    const isNone = color === null || color === undefined;
    const rgba = isNone ? WHITE : parseColor(color, 'tint');
    const tint = isNone ? null : spellColor(color, rgba);
    if (rgba !== this.tintRgba || tint !== this.settings.tint) this.takeTint(tint, rgba);
  }

  get flash(): string | null {
    return this.settings.flash;
  }
  set flash(color: ColorLike | null) {
    const isNone = color === null || color === undefined;
    const rgba = isNone ? 0 : parseColor(color, 'flash');
    const flash = isNone ? null : spellColor(color, rgba);
    if (rgba === this.flashRgba && flash === this.settings.flash) return;
    this.ownSettings().flash = flash;
    this.flashRgba = rgba;
    if (this.slot >= 0 && !this.overlay) this.scene.index.flashes[this.slot] = rgba;
    this.scene.hasEffects = true;
    this.repaint();
  }

  /** It may be changed in place. */
  get data(): unknown {
    if (this.hasUnreadData) this.scene.changes.willChange(this, 0, 0);
    this.hasUnreadData = false;
    return this.settings.data;
  }
  set data(data: unknown) {
    if (data !== this.settings.data) this.set({ data });
  }

  /** The name of an image, a frame or an animation. Setting it starts the animation. */
  get image(): string | null {
    return this.settings.image;
  }
  set image(image: string | null) {
    if (image === this.settings.image) return;
    const { art, index } = this.scene;
    const next = typeof image === 'string' && image !== '' ? art.lookUp(image) : null;
    index.followArt();
    if (this.slot < 0 || this.settings.whenOpen !== null || !haveOneShape(this.art, next)) {
      this.set({ image });
      return;
    }
    const settings = this.ownSettings();
    settings.image = image;
    settings.animationOnce = false;
    this.startImage(next);
    index.users.file(this.slot, next);
    this.repaint();
  }

  /** Seconds into its animation, over all its rounds. Set it to seek. */
  get animationTime(): number {
    return this.animationAt(this.scene.time);
  }
  set animationTime(animationTime: number) {
    this.set({ animationTime });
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

  /** False when it, a parent or its object layer is hidden, where fog hides it, and once it is removed. */
  get shown(): boolean {
    if (this.slot < 0 || !this.settings.visible) return false;
    if (this.ownLayer !== null && !this.ownLayer.settings.visible) return false;
    if (this.scene.fog?.conceals(this)) return false;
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
    if (!this.entangled) return this.place(x, y, z);
    if (x === this.feetX && y === this.feetY && z === this.feetZ) return;
    if (this.ownChildren !== null)
      checkChildrenFit(this, x - this.feetX, y - this.feetY, z - this.feetZ);
    this.moveEntangled(x, y, z);
  }

  /** Changes several things at once, or nothing if one is bad. `undefined` restores a default. */
  set(patch: Loose<EntityPatch>): this {
    return this.apply(patch, LINKS);
  }

  /** @internal As `set`. `otherKeys` are those of the patch that are not settings. */
  apply(patch: Loose<EntityPatch>, otherKeys: readonly string[]): this {
    const settings = ENTITY_FIELDS.patched(this.settings, patch, otherKeys);
    const { parent, animationTime } = patch;
    if (animationTime !== undefined) checkSeconds('animationTime', animationTime);
    const position =
      patch.position === undefined ? null : checkPosition('position', patch.position);
    if (position !== null && this.ownChildren !== null) {
      const [x, y, z = this.feetZ] = position;
      checkChildrenFit(this, x - this.feetX, y - this.feetY, z - this.feetZ);
    }
    if ('parent' in patch) this.adoptParent(checkParent<Entity>(this, parent ?? null));
    const before = this.settings;
    if (settings.data !== before.data) this.hasUnreadData = false;
    if ('parent' in patch || settings.visible !== before.visible) this.touchDescendants();
    this.notePinned();
    if (settings.size !== before.size || settings.parts !== before.parts) this.isPinned = false;
    this.noteSolid();
    const playedFor = this.animationTime;
    this.takeSettings(settings, false);
    const image = shownImage(settings);
    if (image !== shownImage(before)) {
      if (patch.animationOnce === undefined) settings.animationOnce = false;
      this.startImage(image === null ? null : this.scene.art.lookUp(image));
      this.shape = shapeOf(settings, this.art);
    } else if (rateOf(settings) !== rateOf(before)) this.startImage(this.art, playedFor);
    if (animationTime !== undefined) this.startImage(this.art, animationTime);
    if (settings.color !== before.color) this.rgba = parseColor(settings.color);
    if (settings.tint !== before.tint) this.tintRgba = parseColor(settings.tint ?? '#ffffff');
    if (settings.flash !== before.flash) this.flashRgba = parseColor(settings.flash ?? '#0000');
    if (settings.blend !== 'normal' || settings.flash !== null) this.scene.hasEffects = true;
    if (settings.material !== null) this.scene.hasMaterials = true;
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
    return boxOf(this, target);
  }

  /** @internal How many boxes it has: its parts, or one. */
  get partCount(): number {
    return this.shape.parts?.length ?? 1;
  }

  /** @internal */
  getPartBox(index: number, target: Box): Box {
    const { parts } = this.shape;
    return parts === null ? boxOf(this, target) : boxOfPart(this, parts[index], target);
  }

  /** @internal The shape that it has, or would have, while it is open or shut. */
  shapeWhile(open: boolean): Shape {
    if (open === this.settings.open) return this.shape;
    const settings = { ...this.settings, open };
    const image = shownImage(settings);
    return shapeOf(settings, image === null ? null : this.scene.art.lookUp(image));
  }

  /** @internal Seconds into its animation at a scene time. */
  animationAt(time: number): number {
    return Math.max(0, this.imageFrom + (time - this.imageSince) * rateOf(this.settings));
  }

  /** @internal The scene time at which its animation is so many seconds in. */
  timeOfAnimation(seconds: number): number {
    const rate = rateOf(this.settings);
    return rate === 0 ? Infinity : this.imageSince + (seconds - this.imageFrom) / rate;
  }

  /** @internal */
  startImage(art: ArtRef | null, from = 0): void {
    this.art = art;
    this.imageSince = this.scene.time;
    this.imageFrom = from;
  }

  /** @internal An entity that looks as this one does, with its feet at (0, 0, 0). It is in no scene's index. */
  likeness(): Entity {
    const likeness = new Entity(this.scene, '', 0, this.overlay);
    likeness.imitate(this);
    likeness.takeSettings({ ...this.settings, data: undefined }, false);
    return likeness;
  }

  /** @internal Its settings, to be changed in place. */
  ownSettings(): EntitySettings {
    if (this.sharesSettings) this.takeSettings({ ...this.settings }, false);
    return this.settings;
  }

  /** @internal Takes a slot in the scene's index. */
  enter(): void {
    this.slot = this.scene.index.add(this, this.parked as number[]);
    this.parked = null;
    this.takeSettings(alikeSettings(this.art ?? this.scene, this.settings), true);
    this.refresh();
    this.noteSolid();
  }

  /** @internal Takes a slot, as a copy of an entity that has one and that has just been added. */
  enterAs(model: Entity, x: number, y: number, z: number): void {
    const { index } = this.scene;
    const pose = this.parked as number[];
    pose[X] = x;
    pose[Y] = y;
    pose[Z] = z;
    this.imitate(model);
    this.slot = index.add(this, pose);
    this.parked = null;
    this.entangle(model.entangled);
    index.measureAs(this, model);
    this.noteDoor();
    this.looksDifferent();
    this.noteSolid();
  }

  /** @internal Gives up its slot. It keeps its place, and may still be read and set. */
  leave(): void {
    this.noteSolid();
    this.adoptParent(null);
    this.parked = [this.feetX, this.feetY, this.feetZ, this.revision];
    this.scene.index.remove(this);
    this.slot = -1;
    this.noteDoor();
    this.art &&= this.art.bare;
    this.looksDifferent();
  }

  /** @internal */
  looksDifferent(): void {
    const {
      slot,
      scene: { index },
    } = this;
    if (slot >= 0) {
      index.tints[slot] = this.tintRgba;
      index.flashes[slot] = this.overlay ? 0 : this.flashRgba;
      index.opacities[slot] = this.settings.opacity;
    }
    this.noteIn(index.changes);
  }

  /** @internal `tint` spells `rgba`. */
  takeTint(tint: string | null, rgba: number): void {
    this.ownSettings().tint = tint;
    this.tintRgba = rgba;
    if (this.slot >= 0) this.scene.index.tints[this.slot] = rgba;
    this.repaint();
  }

  /** @internal As `looksDifferent`, when only its colours, its opacity or its still frame do. */
  repaint(): void {
    this.noteIn(this.scene.index.repaints);
  }

  /** @internal Brings everything that is derived from its settings up to date. */
  refresh(): void {
    const { solid, walkable, ramp } = this.shape;
    if (this.slot < 0) return;
    this.art &&= this.scene.wardrobe.dress(this.art.bare, this.settings);
    if (ramp !== null) this.scene.hasRampEntities = true;
    this.noteDoor();
    const hasChildren = (this.ownChildren?.count ?? 0) > 0;
    const matters = solid || walkable || ramp !== null || this.settings.open;
    this.entangle(matters || this.isPinned || hasChildren);
    this.scene.index.measure(this);
    this.looksDifferent();
  }

  /** @internal Follows a change of its art's shape. */
  reshape(): void {
    this.noteSolid();
    this.shape = shapeOf(this.settings, this.art);
    this.refresh();
    this.noteSolid();
  }

  /** @internal Tells paths that the cells under it have changed, if it matters to them. */
  noteSolid(): void {
    const { solid, walkable, ramp } = this.shape;
    const matters = solid || walkable || ramp !== null || this.settings.structure === 'door';
    if (this.slot < 0 || this.overlay || !matters) return;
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
    parent.entangle(true);
  }

  private imitate(model: Entity): void {
    this.settings = model.settings;
    this.sharesSettings = true;
    this.shape = model.shape;
    this.art = model.art;
    this.imageSince = model.imageSince;
    this.imageFrom = model.imageFrom;
    this.rgba = model.rgba;
    this.tintRgba = model.tintRgba;
    this.flashRgba = model.flashRgba;
    this.ownLayer = model.ownLayer;
  }

  private noteDoor(): void {
    const { doors } = this.scene.index;
    const { structure, whenOpen } = this.settings;
    if (this.slot >= 0 && (structure === 'door' || whenOpen !== null)) doors.add(this);
    else if (doors.size > 0) doors.delete(this);
  }

  private noteIn(log: SlotLog): void {
    const { index, changes } = this.scene;
    if (this.parked === null) {
      index.poses[(this.slot << 2) | 3]++;
      log.add(this.slot);
    }
    if (this.isPinned) this.notePinned();
    changes.touch();
  }

  /** They show and hide with it. */
  private touchDescendants(): void {
    for (const child of this.children) {
      child.looksDifferent();
      child.touchDescendants();
    }
  }

  private takeSettings(settings: EntitySettings, isShared: boolean): void {
    this.settings = settings;
    this.sharesSettings = isShared;
    this.shape = shapeOf(settings, this.art);
  }

  private pose(field: number): number {
    const { parked } = this;
    return parked === null ? this.scene.index.poses[this.slot * POSE + field] : parked[field];
  }

  private entangle(isEntangled: boolean): void {
    this.entangled = isEntangled;
    this.scene.index.entangle(this.slot, isEntangled);
  }

  private place(x: number, y: number, z: number): void {
    const { slot, parked } = this;
    if (parked !== null) {
      parked[X] = x;
      parked[Y] = y;
      parked[Z] = z;
      return;
    }
    const { index, changes } = this.scene;
    const { poses } = index;
    // A pose is x, y, z and its revision. Names would be looked up every time.
    const at = slot << 2;
    if (z !== poses[at | 2]) index.lift(slot, z);
    else if (x === poses[at] && y === poses[at | 1]) return;
    poses[at] = x;
    poses[at | 1] = y;
    poses[at | 3]++;
    index.moves.add(slot);
    changes.touch();
  }

  /** @internal With `leavesSaved`, it takes along only its transient children. */
  moveEntangled(x: number, y: number, z: number, leavesSaved = false): void {
    if (this.ownChildren !== null)
      this.carry(x - this.feetX, y - this.feetY, z - this.feetZ, leavesSaved);
    this.notePinned();
    this.isPinned = false;
    this.noteSolid();
    this.place(x, y, z);
    this.noteSolid();
  }

  private carry(dx: number, dy: number, dz: number, leavesSaved: boolean): void {
    const { children } = this;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (leavesSaved && child.isSaved) continue;
      if (child.entangled)
        child.moveEntangled(child.feetX + dx, child.feetY + dy, child.feetZ + dz);
      else child.place(child.feetX + dx, child.feetY + dy, child.feetZ + dz);
    }
  }
}

ENTITY_FIELDS.expose(Entity.prototype, {
  size: (entity: Entity) => shapeSetting(entity, 'size'),
  parts: (entity: Entity) => shapeSetting(entity, 'parts'),
  ramp: (entity: Entity) => shapeSetting(entity, 'ramp'),
  solid: (entity: Entity) => entity.shape.solid ?? false,
  walkable: (entity: Entity) => entity.shape.walkable ?? false,
});

function rateOf({ animationSpeed, animationPaused }: EntitySettings): number {
  return animationPaused ? 0 : animationSpeed;
}
