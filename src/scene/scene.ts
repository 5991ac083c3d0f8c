import { checkBoolean, checkCell, checkName, checkNumber } from '../math/checks.js';
import { FieldError, show } from '../math/checks.js';
import { checkColor } from '../math/color.js';
import { Projection } from '../math/projection.js';
import type { ProjectionOptions } from '../math/projection.js';
import { boxesOverlap, emptyBox, emptyEdges } from '../math/shapes.js';
import type { Box, Footprint, Point2, Rect } from '../math/shapes.js';
import { Art } from '../art/art.js';
import { ChangeLog, DRAWN, SOLID } from '../changes/change-log.js';
import { EntityIndex } from '../entities/entity-index.js';
import { EntityList } from '../entities/entity-list.js';
import { Entity } from '../entities/entity.js';
import type { EntityOptions } from '../entities/entity.js';
import { groundArtWarnings } from './ground-fit.js';
import { Layer } from '../cells/layer.js';
import type { LayerOptions } from '../cells/layer.js';
import { checkOpacity } from '../fields/settings.js';
import { Terrain } from '../cells/terrain.js';
import type { TerrainCell } from '../cells/terrain.js';
import { TileLayer } from '../cells/tile-layer.js';
import type { PlacedTile } from '../cells/tile-layer.js';
import { Tiles } from '../cells/tiles.js';
import type { Cutaway, Fade } from '../pieces/drawable.js';
import { PieceSource } from '../pieces/piece-source.js';

export interface SceneOptions {
  projection?: ProjectionOptions;
  /** Default transparent. */
  background?: string | null;
  /** Darkens the side faces of plain boxes and cliffs. Default true. */
  shade?: boolean;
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
  /** Any JSON. It is kept on saving. */
  data: unknown;
  /** The screen point at which the camera sees layers with parallax unshifted. */
  readonly parallaxOrigin: Point2 = { x: 0, y: 0 };
  /** @internal The file that it was loaded from. Its images' paths are relative to that. */
  file = '';
  /** @internal */
  readonly changes = new ChangeLog();
  /** @internal */
  readonly index: EntityIndex;
  /** @internal What the file's reader had to say. */
  readonly notes: string[] = [];
  /** @internal */
  hasRampEntities = false;
  private readonly byId = new Map<string, Entity>();
  private readonly ownLayers: Layer[] = [];
  private added = 0;
  private ownBackground: string | null = null;
  private ownShade = true;
  private ownTime = 0;
  private ownCutaway: Cutaway | null = null;
  private ownFade: Required<Fade> | null = null;

  constructor({ projection, background = null, shade = true, data }: SceneOptions = {}) {
    this.projection = new Projection(projection);
    this.art = new Art(this.changes);
    this.tiles = new Tiles(this.art, this.changes);
    this.terrain = new Terrain(this);
    this.index = new EntityIndex(this);
    this.background = background;
    this.shade = shade;
    this.data = data;
  }

  get background(): string | null {
    return this.ownBackground;
  }
  set background(color: string | null) {
    this.ownBackground = color === null ? null : checkColor('background', color);
    this.changes.touch();
  }

  get shade(): boolean {
    return this.ownShade;
  }
  set shade(shade: boolean) {
    this.ownShade = checkBoolean('shade', shade);
    this.changes.addEverywhere(DRAWN);
  }

  /** The clock of its animations, in seconds. It moves only when it is set. */
  get time(): number {
    return this.ownTime;
  }
  set time(seconds: number) {
    this.ownTime = checkNumber('time', seconds, 0, Number.MAX_SAFE_INTEGER);
  }

  get cutaway(): Readonly<Cutaway> | null {
    return this.ownCutaway;
  }
  set cutaway(cutaway: Cutaway | null) {
    if (cutaway === this.ownCutaway) return;
    this.ownCutaway = cutaway && {
      z: checkNumber('cutaway.z', cutaway.z),
      ...(cutaway.within && { within: checkFootprint('cutaway.within', cutaway.within) }),
    };
    this.changes.addEverywhere(DRAWN);
  }

  get fade(): Readonly<Required<Fade>> | null {
    return this.ownFade;
  }
  set fade(fade: Fade | null) {
    if (fade === this.ownFade) return;
    const opacity = checkOpacity('fade.opacity', fade?.opacity ?? 0.35);
    this.ownFade = fade && { entity: fade.entity, opacity };
    this.changes.touch();
  }

  /** Things that are probably mistakes, but do not stop the scene from being drawn. */
  get warnings(): string[] {
    return [...this.notes, ...groundArtWarnings(this)];
  }

  /** The screen rectangle that holds everything drawn, or `null` if nothing is. */
  bounds(): Rect | null {
    return new PieceSource(this).bounds();
  }

  /** A list of the entities, in the order added. */
  get entities(): Entity[] {
    return [...this.byId.values()];
  }

  get(id: string): Entity | undefined {
    return this.byId.get(id);
  }

  add(options: EntityOptions = {}): Entity {
    const { id = this.freeId(), objectLayer = null, pinned = false, ...patch } = options;
    if (this.byId.has(checkName('id', id))) {
      throw new FieldError('id', `another entity already has the id ${show(id)}`);
    }
    if (objectLayer && (objectLayer.type !== 'objects' || !this.ownLayers.includes(objectLayer))) {
      throw new FieldError('objectLayer', 'expected an object layer of this scene');
    }
    const entity = new Entity(this, id, this.added++, false).set(patch);
    entity.ownLayer = objectLayer;
    entity.isPinned = pinned && objectLayer !== null;
    entity.notePinned();
    this.byId.set(id, entity);
    return this.enter(entity);
  }

  /** @internal Adds a marking that is drawn like an entity, but never listed, picked or saved. */
  addOverlay(patch: Omit<EntityOptions, 'id' | 'objectLayer' | 'pinned'>): Entity {
    return this.enter(new Entity(this, '', this.added++, true).set(patch));
  }

  /** Removes an entity and its children. Returns false if the scene did not hold it. */
  remove(entityOrId: Entity | string): boolean {
    const entity = typeof entityOrId === 'string' ? this.byId.get(entityOrId) : entityOrId;
    if (entity?.scene !== this || entity.slot < 0) return false;
    while (entity.children.length > 0) this.remove(entity.children[entity.children.length - 1]);
    entity.noteSolid();
    entity.adoptParent(null);
    this.index.remove(entity);
    if (!entity.overlay) this.byId.delete(entity.id);
    if (this.ownFade?.entity === entity) this.fade = null;
    entity.notePinned();
    this.changes.touch();
    return true;
  }

  /** The layers, first drawn first. */
  get layers(): readonly Layer[] {
    return this.ownLayers;
  }

  /** The first layer of this name. */
  getLayer(name: string): Layer | undefined {
    return this.ownLayers.find((layer) => layer.name === name);
  }

  /** The first tile layer of this name. */
  getTileLayer(name: string): TileLayer | undefined {
    return this.ownLayers.find(
      (layer): layer is TileLayer => layer instanceof TileLayer && layer.name === name,
    );
  }

  addTileLayer(options: LayerOptions = {}): TileLayer {
    return this.append(new TileLayer(this).set(options));
  }

  /** Adds a layer of one image, whose top-left corner lies at the screen point `offset`. */
  addImageLayer(options: LayerOptions & { image: string }): Layer {
    return this.append(new Layer(this, 'image').set(options));
  }

  /** Adds a layer that entities join by their `objectLayer` option. */
  addObjectLayer(options: LayerOptions = {}): Layer {
    return this.append(new Layer(this, 'objects').set(options));
  }

  /** Moves a layer to another place in `layers`. */
  moveLayer(layer: Layer, index: number): void {
    if (this.ownLayers[layer.index] !== layer) throw new FieldError('layer', 'not in this scene');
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
    const box = { z0: this.changes.minZ, z1: this.changes.maxZ + 1, ...region };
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

  private freeId(): string {
    let number = this.added + 1;
    while (this.byId.has(`entity-${number}`)) number++;
    this.added = number - 1;
    return `entity-${number}`;
  }

  private enter(entity: Entity): Entity {
    this.index.add(entity);
    entity.refresh();
    entity.noteSolid();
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

const area = emptyEdges();
const partBox = emptyBox();

function checkFootprint(field: string, { x0, y0, x1, y1 }: Footprint): Footprint {
  const footprint = { x0, y0, x1, y1 };
  for (const [key, value] of Object.entries(footprint)) checkNumber(`${field}.${key}`, value);
  return footprint;
}
