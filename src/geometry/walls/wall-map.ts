import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { Turn } from '../../math/turn.js';
import { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { ART, DRAWN } from '../../scene/changes/change-log.js';
import { ChangeReader } from '../../scene/changes/change-reader.js';
import type { Drawable } from '../pieces/drawable.js';
import { Viewpoint } from '../pieces/viewpoint.js';
import { Visit } from '../pieces/visit.js';
import { CHUNK_BITS, CHUNK_SIDE, chunksOf, countChunks, forEachChunk } from './chunks.js';
import { keyOfChunk } from './chunks.js';
import { CLEARANCE_STEPS, Clearances, CUBE_BITS, CUBES, MOST_CLEARANCE } from './clearances.js';
import { findWalls, hasBoxes } from './find-walls.js';
import { WallEntities } from './wall-entities.js';
import { WallLog } from './wall-log.js';
import type { Wall, WallFinder } from './wall.js';

/** Chunks that were not used lately are dropped when there are this many more. */
const SPARE_CHUNKS = 256;
/** Chunks are found by their columns and rows within so many, and only then by their keys. */
const RECENT = 32;
const NO_WALLS: Wall[] = [];
const run = emptyBox();

interface Chunk {
  readonly column: number;
  readonly row: number;
  /** Row by row, what `around` gives. */
  readonly cells: Wall[][];
  clearances: Clearances | null;
  isUsed: boolean;
  isDropped: boolean;
}

const maps = new WeakMap<Drawable, WallMap[]>();

/** The walls of a scene as it now is, at a turn. All who look at it so share them. */
export function wallsOf(scene: Drawable, turn: Turn): WallMap {
  let byTurn = maps.get(scene);
  if (byTurn === undefined) maps.set(scene, (byTurn = []));
  return (byTurn[turn] ??= new WallMap(scene, turn)).follow();
}

/** The walls round each cell that has been asked for. */
export class WallMap implements WallFinder {
  readonly log = new WallLog();
  private readonly scene: Drawable;
  private readonly visit: Visit;
  private readonly entities: WallEntities;
  private readonly changes: ChangeReader;
  private readonly chunks = new Map<number, Chunk>();
  private readonly recent = new Array<Chunk | undefined>(RECENT * RECENT);
  private readonly actorLayers = new WeakSet<Layer>();
  private room = SPARE_CHUNKS;
  private hasHadWalls = false;
  private revision = -1;
  private artRevision: number;

  constructor(scene: Drawable, turn: Turn) {
    this.scene = scene;
    this.visit = new Visit(scene, new Viewpoint().aim(scene, turn));
    this.entities = new WallEntities(scene.index, turn, this.noteChange);
    this.changes = new ChangeReader(scene.changes, DRAWN | ART);
    this.artRevision = scene.art.revision;
    this.hasHadWalls = scene.layers.some(hasBoxes);
  }

  hasWalls(): boolean {
    return this.hasHadWalls;
  }

  around(x: number, y: number): readonly Wall[] {
    const { cells } = this.chunkOfCell(x, y);
    return cells[((y & (CHUNK_SIDE - 1)) << CHUNK_BITS) | (x & (CHUNK_SIDE - 1))];
  }

  isClear(x: number, y: number, z: number, reach: number): boolean {
    const clearance = this.clearanceAt(
      Math.floor(x * CUBES) | 0,
      Math.floor(y * CUBES) | 0,
      Math.floor(z * CUBES) | 0,
    );
    return reach * CLEARANCE_STEPS <= clearance;
  }

  /** A card with its feet in a cube, and no more than this reach, lies against no wall. See `Clearances`. */
  clearanceAt(column: number, row: number, level: number): number {
    const chunk = this.chunkOfCell(column >> CUBE_BITS, row >> CUBE_BITS);
    return (chunk.clearances ??= new Clearances()).at(this, column, row, level);
  }

  follow(): this {
    const { scene, entities } = this;
    if (this.chunks.size > this.room) this.dropUnused();
    if (scene.changes.revision === this.revision) return this;
    scene.index.followArt();
    this.revision = scene.changes.revision;
    entities.follow();
    this.followCells();
    this.hasHadWalls ||= entities.count > 0 || scene.terrain.maxHeight > 0;
    return this;
  }

  private followCells(): void {
    const { changes, scene } = this;
    let isAllChanged = false;
    let hasArtChanged = false;
    while (changes.nextRun()) {
      const { subject } = changes;
      if (changes.what === ART) hasArtChanged = true;
      else if (changes.isEverywhere) isAllChanged ||= this.mayHaveWalls(subject);
      else if (!(subject instanceof Layer) || subject.settings.band === 'actor')
        this.noteCells(changes);
    }
    if (isAllChanged || (hasArtChanged && scene.layers.some(this.hasNewArt))) {
      this.hasHadWalls ||= scene.layers.some(hasBoxes);
      this.chunks.forEach(this.drop);
      if (this.hasHadWalls) this.log.addEverywhere();
    }
    this.artRevision = scene.art.revision;
  }

  private readonly hasNewArt = (layer: Layer): boolean =>
    layer instanceof TileLayer &&
    layer.settings.band === 'actor' &&
    [...layer.usedTiles].some(
      (id) => (this.scene.tiles.kinds[id - 1].art?.revision ?? 0) > this.artRevision,
    );

  /** Of what has changed everywhere. A flat layer may have been an actor layer until now. */
  private mayHaveWalls(subject: object | null): boolean {
    if (!(subject instanceof Layer) || subject.type === 'objects') return true;
    return subject.settings.band === 'actor' || this.actorLayers.has(subject);
  }

  private noteCells({ subject, minX, minY, maxX, maxY }: ChangeReader): void {
    const { scene, visit } = this;
    if (subject instanceof TileLayer && !hasBoxes(subject)) return;
    this.hasHadWalls ||= subject instanceof TileLayer || scene.terrain.maxHeight > 0;
    if (!this.hasHadWalls) return;
    const spread = subject instanceof TileLayer ? spreadOf(subject) : 0;
    run.x0 = minX - spread;
    run.y0 = minY - spread;
    run.x1 = maxX + 1 + spread;
    run.y1 = maxY + 1 + spread;
    run.z0 = scene.changes.minZ;
    run.z1 = Infinity;
    this.noteChange(turnFootprint(visit.viewpoint.turn, run));
  }

  private readonly noteChange = (box: Box): void => {
    const { chunks } = this;
    this.log.add(box);
    if (chunks.size === 0) return;
    if (countChunks(chunksOf(box)) > chunks.size + SPARE_CHUNKS) return chunks.forEach(this.drop);
    forEachChunk(chunksOf(box), (key) => this.drop(chunks.get(key), key));
    forEachChunk(chunksOf(box, 2 * MOST_CLEARANCE), (key) => chunks.get(key)?.clearances?.clear());
  };

  private readonly drop = (chunk: Chunk | undefined, key: number): void => {
    if (chunk) chunk.isDropped = this.chunks.delete(key);
  };

  private dropUnused(): void {
    for (const [key, chunk] of this.chunks) {
      if (!chunk.isUsed) this.drop(chunk, key);
      chunk.isUsed = false;
    }
    this.recent.fill(undefined);
    this.room = 1.5 * this.chunks.size + SPARE_CHUNKS;
  }

  private chunkOfCell(x: number, y: number): Chunk {
    const column = x >> CHUNK_BITS;
    const row = y >> CHUNK_BITS;
    const place = (row & (RECENT - 1)) * RECENT + (column & (RECENT - 1));
    const chunk = this.recent[place];
    if (chunk?.column === column && chunk.row === row && !chunk.isDropped) return chunk;
    return (this.recent[place] = this.chunkAt(column, row));
  }

  private chunkAt(column: number, row: number): Chunk {
    const key = keyOfChunk(column, row);
    const chunk = this.chunks.get(key) ?? this.createChunk(column, row);
    chunk.isUsed = true;
    this.chunks.set(key, chunk);
    return chunk;
  }

  private createChunk(column: number, row: number): Chunk {
    const { byChunk, large } = this.entities;
    const [left, top] = [column * CHUNK_SIDE, row * CHUNK_SIDE];
    const block = {
      x0: left - 1,
      y0: top - 1,
      x1: left + CHUNK_SIDE + 1,
      y1: top + CHUNK_SIDE + 1,
    };
    const entities = [...(byChunk.get(keyOfChunk(column, row)) ?? []), ...large];
    for (const layer of this.scene.layers.filter(hasBoxes)) this.actorLayers.add(layer);
    const cells = new Array<Wall[]>(CHUNK_SIDE ** 2).fill(NO_WALLS);
    const first = (edge: number): number => Math.max(Math.floor(edge) - 1, 0);
    const last = (edge: number): number => Math.min(Math.ceil(edge), CHUNK_SIDE - 1);
    for (const wall of findWalls(this.visit, block, entities).sort((a, b) => b.z1 - a.z1)) {
      for (let y = first(wall.y0 - top); y <= last(wall.y1 - top); y++) {
        for (let x = first(wall.x0 - left); x <= last(wall.x1 - left); x++) {
          const at = y * CHUNK_SIDE + x;
          if (cells[at] === NO_WALLS) cells[at] = [wall];
          else cells[at].push(wall);
        }
      }
    }
    return { column, row, cells, clearances: null, isUsed: true, isDropped: false };
  }
}

/** How far the box of any of a layer's tiles may reach from its cell. */
function spreadOf({ usedTiles, scene }: TileLayer): number {
  let spread = 0;
  for (const id of usedTiles) {
    const { size, boxOffset } = scene.tiles.kinds[id - 1].settings;
    const side = size === null ? 1 : Math.max(size[0], size[1]);
    spread = Math.max(spread, (side - 1) / 2 + Math.abs(boxOffset[0]) + Math.abs(boxOffset[1]));
  }
  return spread;
}
