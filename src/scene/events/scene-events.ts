import { checkChoice, checkFunction } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Point2 } from '../../math/shapes.js';
import { DRAWN, LENGTH } from '../changes/change-log.js';
import { ChangeReader } from '../changes/change-reader.js';
import type { ClockListener } from '../changes/clock.js';
import { checkListener, tell } from '../changes/listeners.js';
import { Layer } from '../cells/layer.js';
import type { Entity } from '../entities/entity.js';
import { checkScene } from '../checks.js';
import type { Scene } from '../scene.js';
import { EntityChanges } from './entity-changes.js';
import type { Region } from './region.js';
import { Watches } from './watches.js';
import type { RegionListener } from './watches.js';

/** All that changed in a scene during one frame. A change to the scene's own settings lists nothing. */
export interface SceneChange {
  added: Entity[];
  removed: Entity[];
  /** Those that were moved, set, or shown or hidden with a parent, or whose art changed. */
  changed: Entity[];
  /** Those of `changed` that are elsewhere now. */
  moved: Entity[];
  /** Cells that were set or painted. `layer` is `null` for the terrain. */
  cells: (Point2 & { layer: Layer | null })[];
  /** Layers whose settings changed. */
  layers: Layer[];
  /** More changed than the lists say: the order of layers, a kind of tile, or thousands of cells. */
  everywhere: boolean;
}

export interface CellEvent {
  entity: Entity;
  cell: Point2;
}

export interface SceneEventMap {
  change: SceneChange;
  /** An entity's feet have left a cell, or it was removed. */
  cellleave: CellEvent;
  /** An entity's feet are in another cell, or it was added. */
  cellenter: CellEvent;
}

type Listeners = { [Type in keyof SceneEventMap]: Set<(event: SceneEventMap[Type]) => void> };

/**
 * Tells a program what has changed in a scene, each time that the scene's `time` is set. A view
 * does that once a frame. What a listener changes is told the next time.
 */
export class SceneEvents {
  private readonly scene: Scene;
  private readonly listeners: Listeners = {
    change: new Set(),
    cellleave: new Set(),
    cellenter: new Set(),
  };
  private readonly watches: Watches;
  private readonly entities: EntityChanges;
  private readonly log: ChangeReader;
  private readonly ticker: ClockListener;
  private revision: number;
  private edits: number;

  constructor(scene: Scene) {
    checkScene(scene);
    this.scene = scene;
    scene.index.followArt();
    this.watches = new Watches(scene);
    this.entities = new EntityChanges(scene.index);
    this.log = new ChangeReader(scene.changes, DRAWN);
    this.revision = scene.changes.revision;
    this.edits = scene.changes.edits;
    const isBehind = (): boolean => this.revision !== scene.changes.revision;
    this.ticker = {
      get due() {
        return isBehind() ? -Infinity : Infinity;
      },
      tick: () => this.flush(),
    };
    scene.clock.listeners.add(this.ticker);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Type extends keyof SceneEventMap>(
    type: Type,
    listener: (event: SceneEventMap[Type]) => void,
  ): () => void {
    checkChoice('type', type, Object.keys(this.listeners));
    checkListener(listener);
    const listeners: Listeners[Type] = this.listeners[type];
    const own = (event: SceneEventMap[Type]): void => listener(event);
    listeners.add(own);
    return () => void listeners.delete(own);
  }

  /**
   * Tells of each entity whose feet come into a region or leave it. Those inside now have entered
   * already. Returns a function that stops it.
   */
  watch(region: Region, listener: RegionListener): () => void {
    checkKeys(listener, ['enter', 'leave'], 'listener');
    checkFunction('listener.enter', listener.enter);
    checkFunction('listener.leave', listener.leave);
    return this.watches.add(region, listener);
  }

  /** Tells now what has changed, without waiting for the time to be set. */
  flush(): void {
    const { changes, index } = this.scene;
    index.followArt();
    if (this.revision === changes.revision) return;
    this.revision = changes.revision;
    const isEdited = this.edits !== changes.edits;
    this.edits = changes.edits;
    const calls: (() => void)[] = [];
    const change = this.gather(calls);
    const entityCount = change.added.length + change.removed.length + change.changed.length;
    // Particles, captions and overlays only ask for a new picture.
    if (!isEdited && entityCount === 0) return;
    this.watches.gatherCrossings(calls);
    for (const call of calls) call();
    this.emit('change', change);
  }

  /** Removes every listener, and stops following the scene. */
  dispose(): void {
    this.scene.clock.listeners.delete(this.ticker);
    for (const listeners of Object.values(this.listeners)) listeners.clear();
    this.watches.clear();
  }

  private emit<Type extends keyof SceneEventMap>(type: Type, event: SceneEventMap[Type]): void {
    const listeners: Listeners[Type] = this.listeners[type];
    for (const listener of Array.from(listeners))
      if (listeners.has(listener)) tell(listener, event);
  }

  private gather(calls: (() => void)[]): SceneChange {
    const { scene, watches } = this;
    const { projection } = scene;
    const change = this.gatherCells();
    const tellsCells = this.listeners.cellenter.size + this.listeners.cellleave.size > 0;
    const cross = (entity: Entity, from: Point2 | null, to: Point2 | null): void => {
      if (!tellsCells) return;
      const left = from && projection.gridToCell(from);
      const cell = to && projection.gridToCell(to);
      if (left?.x === cell?.x && left?.y === cell?.y) return;
      if (left) calls.push(() => this.emit('cellleave', { entity, cell: left }));
      if (cell) calls.push(() => this.emit('cellenter', { entity, cell }));
    };
    this.entities.visit({
      added(entity) {
        change.added.push(entity);
        watches.note(entity, entity);
        cross(entity, null, entity);
      },
      removed(entity, from) {
        change.removed.push(entity);
        watches.note(entity, from);
        cross(entity, from, null);
      },
      changed(entity, from, hasMoved) {
        change.changed.push(entity);
        watches.note(entity, from);
        if (!hasMoved) return;
        change.moved.push(entity);
        cross(entity, from, entity);
      },
    });
    return change;
  }

  private gatherCells(): SceneChange {
    const { log, scene } = this;
    const cells = new Map<string, SceneChange['cells'][number]>();
    const layers = new Set<Layer>();
    let everywhere = false;
    while (log.next()) {
      const layer = log.subject instanceof Layer ? log.subject : null;
      if (log.isEverywhere) {
        if (layer) layers.add(layer);
        else everywhere = true;
      } else if (layer || log.subject === scene.terrain) {
        const { minX, minY, maxX, maxY } = log;
        const isTooMany = cells.size + (maxX - minX + 1) * (maxY - minY + 1) > LENGTH;
        everywhere ||= isTooMany;
        for (let y = minY; y <= maxY && !isTooMany; y++) {
          for (let x = minX; x <= maxX; x++) {
            const grid = { x: x - (layer?.shiftX ?? 0), y: y - (layer?.shiftY ?? 0) };
            const cell = { ...scene.projection.gridToCell(grid), layer };
            cells.set(`${layer?.index},${grid.x},${grid.y}`, cell);
          }
        }
      }
    }
    const lists = { added: [], removed: [], changed: [], moved: [] };
    return { ...lists, cells: [...cells.values()], layers: [...layers], everywhere };
  }
}
