import type { CellRange, Point2, Point3 } from '../../math/shapes.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { addLight } from '../../scene/light/light.js';
import type { Scene } from '../../scene/scene.js';
import type { TiledData } from './public-types.js';
import type { Adopted, WorldArt } from './world-art.js';

/** What the maps of one world share. */
export interface WorldParts {
  scene: Scene;
  art: WorldArt;
  /** By their settings. */
  layers: Map<string, Layer>;
  /** The maps, with their places, whose image layers and shapes it has. */
  joined: Set<string>;
}

const cell = { x: 0, y: 0 };

/** A map that has been read as a scene of its own, to be copied to its place in a world. */
export class PlacedMap {
  /** How far it is moved: in the grid, in whole cells, and in the pixels that those leave. */
  private readonly step: Point3;
  private readonly shift: Point2;
  private readonly rest: Point2;
  private adopted: Adopted | null = null;
  private readonly layers = new Map<Layer, Layer>();

  /** `label` is unique in the world. `offset` leads from its own screen to the world's. */
  constructor(
    private readonly world: WorldParts,
    private readonly map: Scene,
    private readonly file: string,
    private readonly label: string,
    private readonly offset: Point2,
  ) {
    const { projection } = world.scene;
    this.step = projection.toGrid(offset);
    const shift = (this.shift = { x: Math.round(this.step.x), y: Math.round(this.step.y) });
    const whole = projection.toScreen(shift);
    this.rest = { x: offset.x - whole.x, y: offset.y - whole.y };
  }

  /** Gives the world its art and its layers. With `avoids`, no tile will replace another map's. */
  join(avoids: boolean): void {
    if (this.adopted) return;
    const { world, map, label } = this;
    this.adopted = world.art.adopt(map, this.file);
    let keys = this.keysOfLayers(0);
    for (let tier = 1; avoids && this.collides(keys); tier++) keys = this.keysOfLayers(tier);
    for (const [i, source] of map.layers.entries()) {
      if (!world.layers.has(keys[i])) {
        const layer = this.addLayer(source);
        const above = keys.slice(i + 1).map((key) => world.layers.get(key));
        const next = above.find((one) => one && one.index >= 0);
        if (next) world.scene.moveLayer(layer, next.index);
        world.layers.set(keys[i], layer);
      }
      this.layers.set(source, world.layers.get(keys[i])!);
      if (!world.joined.has(label)) this.copyShapes(source);
    }
    if (!world.joined.has(label)) {
      for (const note of map.notes) world.scene.notes.push(`${this.file}: ${note}`);
    }
    world.joined.add(label);
  }

  /** All of them, or those of a block of the world's cells. What is there already stays. */
  copyCells(range?: CellRange): void {
    const { terrain } = this.world.scene;
    const { ids } = this.adopted!;
    for (const [source, layer] of this.layers) {
      if (!(source instanceof TileLayer && layer instanceof TileLayer)) continue;
      this.visit(source.cells, range, (x, y, value) => {
        const id = value & TILE_ID_MASK;
        if (layer.valueAt(x, y) === 0) layer.setValue(x, y, value - id + ids[id]);
      });
    }
    for (const [i, key] of CELL_FIELDS.keys.entries()) {
      this.visit(this.map.terrain.grids[i], range, (x, y, _, gridX, gridY) => {
        const own = this.map.projection.gridToCell([gridX, gridY]);
        terrain.set(x, y, { [key]: this.map.terrain.get(own.x, own.y)[key] });
      });
    }
  }

  /** Its entities and lights, likewise. Their ids begin with the map's file. */
  copyThings(range?: CellRange): void {
    const { map, step, label } = this;
    const { scene } = this.world;
    const moved = ({ x, y, z }: Point3): [number, number, number] => [x + step.x, y + step.y, z];
    const isWanted = (thing: Point3): boolean => {
      const { x, y } = scene.projection.gridToCell(moved(thing), cell);
      return !range || (x >= range.minX && x <= range.maxX && y >= range.minY && y <= range.maxY);
    };
    for (const entity of map.entities.filter(isWanted)) {
      const id = `${label}/${entity.id}`;
      const objectLayer = this.layers.get(entity.objectLayer!)!;
      if (scene.get(id) || objectLayer.index < 0) continue;
      scene.add({
        ...entity.settings,
        id,
        objectLayer,
        pinned: entity.isPinned,
        position: moved(entity),
        image: entity.image && this.adopted!.nameOf(entity.image),
        data: structuredClone(entity.data),
      });
    }
    for (const light of map.lights.values()) {
      const id = `${label}/${light.id}`;
      const parent = light.parent && scene.get(`${label}/${light.parent.id}`);
      if (!isWanted(light.parent ?? light) || scene.lights.has(id) || parent === undefined)
        continue;
      addLight(scene, { ...light.settings, id, parent, position: moved(light) });
    }
  }

  /** Visits what one of its grids holds, by the world's cell and by its own grid coordinates. */
  private visit(
    grid: ChunkGrid,
    range: CellRange | undefined,
    visit: (x: number, y: number, value: number, gridX: number, gridY: number) => void,
  ): void {
    const { shift } = this;
    const { projection } = this.world.scene;
    if (range === undefined) {
      return grid.forEach((gridX, gridY, value) => {
        cell.x = gridX + shift.x;
        cell.y = gridY + shift.y;
        projection.gridToCell(cell, cell);
        visit(cell.x, cell.y, value, gridX, gridY);
      });
    }
    for (let y = range.minY; y <= range.maxY && grid.count > 0; y++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        const gridX = projection.gridX(x, y) - shift.x;
        const gridY = projection.gridY(x, y) - shift.y;
        const value = grid.get(gridX, gridY);
        if (value !== grid.empty) visit(x, y, value, gridX, gridY);
      }
    }
  }

  /** Layers of several maps are one if they are alike in all but their `data`. */
  private keysOfLayers(tier: number): string[] {
    const seen = new Map<string, number>();
    return this.map.layers.map((layer) => {
      const own = layer.type === 'image' ? this.label : layer.type;
      const form = JSON.stringify([tier, own, { ...this.settingsOf(layer), data: null }]);
      return `${seen.set(form, (seen.get(form) ?? 0) + 1).get(form)} ${form}`;
    });
  }

  private collides(keys: string[]): boolean {
    let collides = false;
    for (const [i, source] of this.map.layers.entries()) {
      const layer = this.world.layers.get(keys[i]);
      if (!(source instanceof TileLayer && layer instanceof TileLayer)) continue;
      this.visit(source.cells, undefined, (x, y) => (collides ||= layer.valueAt(x, y) !== 0));
    }
    return collides;
  }

  private settingsOf({ type, settings }: Layer): Layer['settings'] {
    const [x, y] = settings.offset;
    if (type === 'image') {
      const image = this.adopted!.nameOf(settings.image!);
      return { ...settings, image, offset: [x + this.offset.x, y + this.offset.y] };
    }
    // A tile with an elevation stands on a whole cell.
    if (type === 'objects' || settings.elevation !== null) return settings;
    return { ...settings, offset: [x + this.rest.x, y + this.rest.y] };
  }

  private addLayer(source: Layer): Layer {
    const { scene } = this.world;
    const settings = this.settingsOf(source);
    if (source.type === 'image')
      return scene.addImageLayer({ ...settings, image: settings.image! });
    if (source.type === 'tiles') return scene.addTileLayer(settings);
    return scene.addObjectLayer({ ...settings, data: { ...(source.data as object), shapes: [] } });
  }

  private copyShapes(source: Layer): void {
    const { x: dx, y: dy } = this.step;
    const { shapes } = this.layers.get(source)!.data as TiledData;
    if (source.elevation !== null && (this.rest.x !== 0 || this.rest.y !== 0)) {
      const reason = 'its map lies between cells, so it is moved to the nearest';
      this.world.scene.notes.push(`${this.file}: layer "${source.name}": ${reason}`);
    }
    for (const shape of (source.data as TiledData).shapes ?? []) {
      const { position: at, points } = shape;
      const position: typeof at = at && [at[0] + dx, at[1] + dy, at[2]];
      shapes?.push({ ...shape, position, points: points.map(([x, y]) => [x + dx, y + dy]) });
    }
  }
}
