import { checkCell, checkInteger, checkName, checkNumber, checkObject } from '../math/checks.js';
import { FieldError, show, unexpected } from '../math/checks.js';
import type { ColorLike } from '../math/color.js';
import { checkSpelling } from '../math/keys.js';
import { Projection } from '../math/projection.js';
import type { ProjectionOptions } from '../math/projection.js';
import { boxesOverlap, emptyBox, emptyEdges } from '../math/shapes.js';
import type { Box, Footprint, Point2, Point3, Rect } from '../math/shapes.js';
import { Wardrobe } from './outfits/wardrobe.js';
import type { Swarm } from './particles/swarm.js';
import { Art } from './art/art.js';
import { ChangeLog, DRAWN, SOLID } from './changes/change-log.js';
import { Clock } from './changes/clock.js';
import { announceReturn, disown, keepBelongings, takeBelongings } from './entities/belongings.js';
import { EntityIndex } from './entities/entity-index.js';
import { EntityList } from './entities/entity-list.js';
import { Entity } from './entities/entity.js';
import type { EntityOptions, EntityPatch } from './entities/entity.js';
import { checkPositions } from './entities/family.js';
import { groundArtWarnings } from './ground-fit.js';
import { Layer } from './cells/layer.js';
import type { LayerOptions } from './cells/layer.js';
import { checkOpacity } from './fields/kinds.js';
import type { Loose } from './fields/kinds.js';
import { Terrain } from './cells/terrain.js';
import type { TerrainCell } from './cells/terrain.js';
import { TileLayer } from './cells/tile-layer.js';
import type { PlacedTile } from './cells/tile-layer.js';
import { Tiles } from './cells/tiles.js';
import type { Fog } from './light/fog.js';
import type { Light } from './light/light.js';
import type { Lighting } from './light/lighting.js';
import type { Line } from './marks/line.js';
import type { MarkKeeper } from './marks/mark.js';
import type { SceneText } from './marks/text.js';
import type { Typesetter } from './marks/typesetter.js';
import { checkTurn } from '../math/turn.js';
import type { Turn } from '../math/turn.js';
import { checkCutaway } from './cutaway.js';
import type { Cutaway } from './cutaway.js';
import type { Fade, FadeTrail } from './fade.js';
import { SCENE_FIELDS } from './scene-fields.js';
// oxlint-disable-next-line folders/uses -- `bounds()` and `light.shown` are public, and only the pieces can answer them.
import { isCutAway, sceneBounds } from '../geometry/pieces/piece-source.js';

export interface SceneOptions {
  projection?: ProjectionOptions;
  /** Default transparent. */
  background?: string | null;
  /** Darkens the side faces of plain boxes and cliffs. Default true. */
  shade?: boolean;
  /** Its pictures have smooth edges, at four times the fill. Default false. */
  antialias?: boolean;
  data?: unknown;
}

export interface CellContents {
  terrain: TerrainCell;
  /** The tiles that stand on the cell, in the order of their layers. */
  tiles: PlacedTile[];
  entities: Entity[];
}

/** A world: terrain, layers and entities, with their art. Anything may change at any time. */
export class Scene {
  readonly projection: Projection;
  readonly art: Art;
  readonly tiles: Tiles;
  readonly terrain: Terrain;
  /** The screen point at which the camera sees layers with parallax unshifted. */
  readonly parallaxOrigin: Point2 = watchedPoint('parallaxOrigin', () => this.changes.noteEdit());
  /** Its ambient light and its sun. `setLighting` changes them. */
  readonly lighting: Readonly<Lighting> | null = null;
  /** Its point lights by id, in the order added. `addLight` adds one. */
  readonly lights: ReadonlyMap<string, Light> = new Map();
  /** `setFog` gives it one. */
  readonly fog: Fog | null = null;
  /** Its lines and zones by id, in the order added. `addLine` adds one. */
  readonly lines: ReadonlyMap<string, Line> = new Map();
  /** The same for its texts, and `addSceneText`. */
  readonly texts: ReadonlyMap<string, SceneText> = new Map();
  /** @internal */
  marks: MarkKeeper | null = null;
  /** @internal */
  typesetter: Typesetter | null = null;
  /** @internal The file that it was loaded from. Its images' paths are relative to that. */
  file = '';
  /** @internal */
  readonly changes = new ChangeLog();
  /** @internal */
  readonly clock = new Clock();
  /** @internal */
  readonly index: EntityIndex<Entity>;
  /** @internal The particles of its emitters. */
  readonly swarms: Swarm[] = [];
  /** @internal What the file's reader had to say. */
  readonly notes: string[] = [];
  /** @internal `easeFade` sets it. */
  fadeTrail: FadeTrail | null = null;
  /** @internal */
  hasRampEntities = false;
  /** @internal Whether anything has ever had a blend mode or a flash. */
  hasEffects = false;
  /** @internal Whether an entity or a layer has ever had a material. `tiles` knows of its own. */
  hasMaterials = false;
  /** @internal */
  readonly wardrobe: Wardrobe;
  private readonly byId = new Map<string, Entity>();
  private readonly ownLayers: Layer[] = [];
  private added = 0;
  private ownBackground: string | null = null;
  private ownShade = true;
  private ownAntialias = false;
  private ownData: unknown;
  private ownCutaway: Cutaway | null = null;
  private ownFade: Required<Fade> | null = null;

  constructor(options: Loose<SceneOptions> = {}) {
    checkSpelling(options, ['projection', 'background', 'shade', 'antialias', 'data']);
    const { projection, background = null, shade = true, antialias = false, data } = options;
    this.projection = new Projection(projection);
    this.art = new Art(this.changes, (ref) => {
      this.tiles.reshape(ref);
      for (const form of [ref, ...this.wardrobe.formsOf(ref)]) {
        for (const entity of this.index.usersOf(form)) entity.reshape();
      }
    });
    this.wardrobe = new Wardrobe(this.art);
    this.tiles = new Tiles(this.art, this.changes);
    this.terrain = new Terrain(this);
    this.index = new EntityIndex(this);
    this.background = background;
    this.shade = shade;
    this.antialias = antialias;
    this.data = data;
  }

  get background(): string | null {
    return this.ownBackground;
  }
  set background(color: ColorLike | null) {
    this.ownBackground = SCENE_FIELDS.check('background', color);
    this.changes.noteEdit();
  }

  get shade(): boolean {
    return this.ownShade;
  }
  set shade(shade: boolean) {
    if (shade === this.ownShade) return;
    this.ownShade = SCENE_FIELDS.check('shade', shade);
    this.changes.addEverywhere(DRAWN);
  }

  get antialias(): boolean {
    return this.ownAntialias;
  }
  set antialias(antialias: boolean) {
    if (antialias === this.ownAntialias) return;
    this.ownAntialias = SCENE_FIELDS.check('antialias', antialias);
    this.changes.noteEdit();
  }

  /** The clock of its animations, in seconds. It moves only when it is set. */
  get time(): number {
    return this.clock.time;
  }
  set time(seconds: number) {
    if (SCENE_FIELDS.checks.time('time', seconds) !== this.time) this.clock.jumps++;
    this.clock.moveTo(seconds);
  }

  /** Any JSON. It is kept on saving. */
  get data(): unknown {
    return this.ownData;
  }
  set data(data: unknown) {
    this.ownData = SCENE_FIELDS.check('data', data);
    this.changes.noteEdit();
  }

  get cutaway(): Readonly<Cutaway> | null {
    return this.ownCutaway;
  }
  set cutaway(cutaway: Cutaway<Entity | string> | null | undefined) {
    if ((cutaway || null) === this.ownCutaway) return;
    this.ownCutaway = cutaway ? checkCutaway(this, cutaway) : null;
    this.changes.addEverywhere(DRAWN);
  }

  get fade(): Readonly<Required<Fade>> | null {
    return this.ownFade;
  }
  set fade(fade: Fade | null | undefined) {
    if ((fade || null) === this.ownFade) return;
    this.ownFade = fade ? this.checkFade(fade) : null;
    this.clock.hasCue ||= this.fadeTrail !== null;
    this.changes.noteEdit();
  }

  /** @internal Whether its cut-away takes away what stands at a point. */
  cutsAway(feet: Point3): boolean {
    return this.ownCutaway !== null && isCutAway(this, feet);
  }

  /** @internal Whether any pixel may be other than its art, blended plainly. */
  get isShaded(): boolean {
    return this.hasEffects || this.lights.size > 0 || (this.lighting ?? this.fog) !== null;
  }

  /** Things that are probably mistakes, but do not stop the scene from being drawn. */
  get warnings(): string[] {
    return [...this.notes, ...groundArtWarnings(this)];
  }

  /** The screen rectangle that holds everything drawn at a turn, or `null` if nothing is. */
  bounds(turn: Turn = 0): Rect | null {
    return sceneBounds(this, checkTurn('turn', turn));
  }

  /** A list of the entities, in the order added. */
  get entities(): Entity[] {
    return this.index.sequence.list().filter(({ overlay }) => !overlay);
  }

  get(id: string): Entity | undefined {
    return this.byId.get(id);
  }

  add(options: Loose<EntityOptions> = {}): Entity {
    checkObject('options', options);
    const { id = this.freeId(options.transient), objectLayer = null, pinned = false } = options;
    if (this.byId.has(checkName('id', id))) {
      throw new FieldError('id', `another entity already has the id ${show(id)}`);
    }
    if (objectLayer && (objectLayer.type !== 'objects' || !this.ownLayers.includes(objectLayer))) {
      throw new FieldError('objectLayer', 'expected an object layer of this scene');
    }
    const entity = new Entity(this, id, this.added++, false).apply(options, OPTION_KEYS);
    entity.ownLayer = objectLayer;
    entity.isPinned = Boolean(pinned) && objectLayer !== null;
    this.byId.set(id, entity);
    return this.enter(entity);
  }

  /**
   * Adds an entity for each item of `x`, `y` and perhaps `z`, faster than `add` would. All take the same
   * options, or each its item of a list in which a few objects recur. If anything is bad, none is added.
   */
  addMany(
    options: SharedOptions | readonly SharedOptions[],
    x: ArrayLike<number>,
    y: ArrayLike<number>,
    z?: ArrayLike<number>,
  ): Entity[] {
    const count = checkInteger('x.length', x?.length, 0, Infinity);
    const list = Array.isArray(options) ? (options as SharedOptions[]) : null;
    if (list) checkInteger('options.length', list.length, count, count);
    checkPositions(count, x, y, z);
    const models = new Map<SharedOptions, Entity>();
    const entities: Entity[] = [];
    try {
      for (let i = 0; i < count; i++) {
        const own = list ? list[i] : (options as SharedOptions);
        const model = models.get(own);
        if (model) entities.push(this.addCopy(model, x[i], y[i], z?.[i] ?? 0));
        else {
          entities.push(this.add({ ...checkShared(own), position: [x[i], y[i], z?.[i] ?? 0] }));
          models.set(own, entities[i]);
        }
      }
    } catch (error) {
      for (const entity of entities) this.remove(entity);
      throw error;
    }
    return entities;
  }

  /** @internal Adds a marking that is drawn like an entity, but never listed, picked or saved. */
  addOverlay(patch: Loose<EntityPatch>): Entity {
    return this.enter(new Entity(this, '', this.added++, true).set(patch));
  }

  /** Removes an entity and its children. Returns false if the scene did not hold it. */
  remove(entityOrId: Entity | string): boolean {
    const entity = typeof entityOrId === 'string' ? this.byId.get(entityOrId) : entityOrId;
    if (entity?.scene !== this) return false;
    disown(entity);
    if (entity.slot < 0) return false;
    const unsavedChildren = entity.children.filter(({ isSaved }) => !isSaved);
    const lights: Light[] = [];
    for (const light of this.lights.values()) if (light.parent === entity) lights.push(light);
    const unsavedLights = lights.filter(({ isSaved }) => !isSaved);
    while (entity.children.length > 0) this.remove(entity.children[entity.children.length - 1]);
    entity.leave();
    if (!entity.overlay) this.byId.delete(entity.id);
    if (this.ownFade?.entity === entity) this.fade = null;
    if (this.ownCutaway?.follow === entity) this.cutaway = null;
    for (const light of lights) light.remove();
    keepBelongings(entity, unsavedChildren, unsavedLights);
    return true;
  }

  /** @internal Takes back an entity that was removed, as the last in order, without its parent but with its belongings. */
  restore(entity: Entity): void {
    disown(entity);
    if (!entity.overlay) this.byId.set(entity.id, entity);
    entity.order = this.added++;
    // Meanwhile its art may have been removed, and the name given to other art.
    entity.art &&= this.art.lookUp(entity.art.name);
    this.enter(entity);
    const { children, lights } = takeBelongings(entity);
    for (const child of children) {
      if (this.byId.has(child.id) || child.objectLayer?.index === -1) continue;
      child.adoptParent(entity);
      this.restore(child);
    }
    for (const light of lights) if (!this.lights.has(light.id)) light.restore();
    for (const child of entity.children) announceReturn(child);
  }

  /** @internal Makes an entity the last in order, as if it had just been added. */
  putLast(entity: Entity): void {
    this.index.sequence.unlink(entity.slot);
    this.index.sequence.link(entity.slot);
    entity.order = this.added++;
    entity.looksDifferent();
  }

  /** @internal Replaces the list of layers. It leaves the entities as they are. */
  setLayers(layers: readonly Layer[]): void {
    for (const layer of this.ownLayers.splice(0)) layer.index = -1;
    for (const layer of layers) this.ownLayers.push(layer);
    this.renumberLayers();
  }

  /** The layers, first drawn first. */
  get layers(): readonly Layer[] {
    return this.ownLayers;
  }

  /** The first layer of this name. */
  getLayer(name: string): Layer | undefined {
    return this.ownLayers.find((layer) => isNamed(layer, name));
  }

  /** The first tile layer of this name. */
  getTileLayer(name: string): TileLayer | undefined {
    return this.ownLayers.find(
      (layer): layer is TileLayer => layer instanceof TileLayer && isNamed(layer, name),
    );
  }

  addTileLayer(options: Loose<LayerOptions> = {}): TileLayer {
    return this.append(new TileLayer(this).set(options));
  }

  /** Adds a layer of one image, whose top-left corner lies at the screen point `offset`. */
  addImageLayer(options: Loose<LayerOptions> & { image: string }): Layer {
    return this.append(new Layer(this, 'image').set(options));
  }

  /** Adds a layer that entities join by their `objectLayer` option. */
  addObjectLayer(options: Loose<LayerOptions> = {}): Layer {
    return this.append(new Layer(this, 'objects').set(options));
  }

  /** Moves a layer to another place in `layers`. */
  moveLayer(layer: Layer, index: number): void {
    if (this.ownLayers[layer.index] !== layer) throw new FieldError('layer', 'not in this scene');
    if (Math.abs(index) !== Infinity) checkNumber('index', index);
    this.ownLayers.splice(layer.index, 1);
    this.ownLayers.splice(index, 0, layer);
    this.renumberLayers();
  }

  /** Removes a layer, with its entities. Returns false if the scene did not hold it. */
  removeLayer(layer: Layer): boolean {
    if (this.ownLayers[layer.index] !== layer) return false;
    if (layer.type === 'objects') {
      for (const entity of this.entities) if (entity.ownLayer === layer) this.remove(entity);
    }
    this.ownLayers.splice(layer.index, 1);
    layer.index = -1;
    this.renumberLayers();
    return true;
  }

  /** What is in a cell, at any height. */
  at(x: number, y: number): CellContents {
    checkCell(x, y);
    const grid = this.projection.cellToGrid({ x, y });
    const tiles = this.ownLayers.flatMap((layer) => {
      if (!(layer instanceof TileLayer)) return [];
      const painted = { x: grid.x - layer.shiftX, y: grid.y - layer.shiftY };
      this.projection.gridToCell(painted, painted);
      return layer.getTile(painted.x, painted.y) ?? [];
    });
    const column = { x0: grid.x, y0: grid.y, x1: grid.x + 1, y1: grid.y + 1 };
    return { terrain: this.terrain.get(x, y), tiles, entities: this.entitiesIn(column) };
  }

  /** The entities that overlap a box, or a footprint at any height, in the order added. */
  entitiesIn(region: Box | Footprint): Entity[] {
    for (const key of ['x0', 'y0', 'x1', 'y1']) {
      const edge = checkObject('region', region)[key];
      if (typeof edge !== 'number' || Number.isNaN(edge))
        throw unexpected(`region.${key}`, 'a number', edge);
    }
    const box = { z0: this.index.minZ, z1: this.index.maxZ + 1, ...region };
    const { items, count } = this.findInBox(box, new EntityList());
    return items.slice(0, count).toSorted((a, b) => a.order - b.order);
  }

  /** @internal As `entitiesIn`, in no stated order and without allocating. */
  findInBox(box: Box, found: EntityList): EntityList {
    const { items, count } = this.index.search(this.projection.silhouette(box, area), found);
    found.count = 0;
    for (let i = 0; i < count; i++) {
      const entity = items[i];
      let overlaps = false;
      for (let part = 0; part < entity.partCount && !overlaps; part++) {
        overlaps = boxesOverlap(box, entity.getPartBox(part, partBox));
      }
      if (overlaps && !entity.overlay) items[found.count++] = entity;
    }
    return found;
  }

  private checkFade(fade: Fade): Required<Fade> | null {
    checkSpelling(fade, ['entity', 'opacity'], 'fade');
    const { entity, opacity } = fade;
    if (!(entity instanceof Entity)) throw unexpected('fade.entity', 'an entity', entity);
    if (entity.scene !== this) {
      throw new FieldError('fade.entity', `${show(entity.id)} is in another scene`);
    }
    // Just as removing the entity clears the fade.
    if (entity.slot < 0) return null;
    return { entity, opacity: checkOpacity('fade.opacity', opacity ?? 0.35) };
  }

  /** Transient ids are kept apart, so that a patch from another scene never asks for one. */
  private freeId(isTransient = false): string {
    for (; ; this.added++) {
      const id = `${isTransient ? 'transient' : 'entity'}-${this.added + 1}`;
      if (!this.byId.has(id)) return id;
    }
  }

  private addCopy(model: Entity, x: number, y: number, z: number): Entity {
    const entity = new Entity(this, this.freeId(model.transient), this.added++, false);
    this.byId.set(entity.id, entity);
    entity.enterAs(model, x, y, z);
    return entity;
  }

  private enter(entity: Entity): Entity {
    entity.enter();
    return entity;
  }

  private append<T extends Layer>(layer: T): T {
    this.ownLayers.push(layer);
    this.renumberLayers();
    return layer;
  }

  private renumberLayers(): void {
    for (const [index, layer] of this.ownLayers.entries()) layer.index = index;
    this.changes.addEverywhere(DRAWN | SOLID);
  }
}

/** @internal The scene that holds an entity or a layer, which themselves know only a part of it. */
export function sceneOf({ scene }: Entity | Layer): Scene {
  return scene as Scene;
}

const OPTION_KEYS = ['id', 'position', 'parent', 'animationTime', 'objectLayer', 'pinned'];
const OWN_KEYS = ['id', 'position', 'parent', 'pinned'] as const;

/** @inline */
type SharedOptions = Loose<Omit<EntityOptions, (typeof OWN_KEYS)[number]>>;

function checkShared(options: SharedOptions): SharedOptions {
  const own = OWN_KEYS.find((key) => checkObject('options', options)[key] !== undefined);
  if (own) throw new FieldError(own, 'many entities cannot share it: use `add`');
  return options;
}
const area = emptyEdges();
const partBox = emptyBox();

/** A point whose `x` and `y` are checked when they are set. */
function watchedPoint(field: string, onChange: () => void): Point2 {
  const point = {};
  for (const axis of 'xy') {
    let value = 0;
    const set = (given: unknown): void => {
      value = checkNumber(`${field}.${axis}`, given);
      onChange();
    };
    Object.defineProperty(point, axis, { enumerable: true, get: () => value, set });
  }
  return point as Point2;
}

/** An accent may be written as one character or as two. */
function isNamed(layer: Layer, name: string): boolean {
  return layer.name.normalize() === String(name).normalize();
}
