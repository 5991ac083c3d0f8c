import { checkCell } from '../../math/checks.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import { opposite } from '../../math/turn.js';
import { isWalkableTile } from '../../gameplay/world/tile-rules.js';
import type { Hit } from '../../geometry/picking/hit.js';
import { pickRect } from '../../geometry/picking/pick-rect.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { sceneOf } from '../../scene/scene.js';
import type { IsoView } from '../iso-view.js';
import { turnedCell } from '../turned-cell.js';
import { ARROWS } from './controls.js';
import { emitClick, pointerEvent, type InputHost } from './host.js';

/** How many empty cells the cursor jumps to reach more ground. */
const WIDEST_GAP = 64;
/** The camera follows once the cursor is within this share of the viewport from an edge. */
const MARGIN = 0.15;

/**
 * Lets a keyboard choose a cell. Enter shows it, arrows move it, Enter or Space clicks what is on
 * it, and Escape hides it.
 */
export class CellCursor {
  /** Whether keys work it. */
  enabled = true;
  /** What a screen reader says of a cell. */
  describe = (cell: Point3, hit: Hit | null): string =>
    `Cell ${cell.x}, ${cell.y}, level ${cell.z}${hit?.entity ? `, ${hit.entity.id}` : ''}`;
  private current: Point3 | null = null;
  private mark: Entity | null = null;
  private readonly host: InputHost;
  private readonly view: IsoView;
  private readonly attachment = { clear: () => this.hide() };

  constructor(view: IsoView) {
    this.view = view;
    this.host = view.input;
    const onKey = (event: KeyboardEvent): void => {
      if (this.enabled && !event.defaultPrevented && this.handle(event)) event.preventDefault();
    };
    // Capturing, so as to have the arrow keys before the camera does.
    view.canvas.addEventListener('keydown', onKey, { capture: true, signal: this.host.signal });
  }

  /** `null` while it is hidden. */
  get cell(): Point3 | null {
    return this.current;
  }

  /** Shows it on a cell, and brings that into view. */
  moveTo(to: PointLike): void {
    const { x, y } = checkPoint('cell', to);
    checkCell(x, y);
    const { scene, camera, rig } = this.host.view;
    const cell = { x, y, z: levelOf(scene, { x, y }) };
    this.current = cell;
    this.view.attach(this.attachment);
    // Dark inside light, to show on any ground, and over whatever stands in front.
    this.mark ??= scene.addOverlay({
      size: [1, 1, 0],
      color: '#0008',
      outline: '#fff',
      onTop: true,
    });
    this.mark.position = scene.projection.cellToPosition(cell);
    const middle = middleOf(scene, cell);
    const shown = camera.gridToViewport(middle, { x: 0, y: 0 });
    const offCenter = Math.max(
      Math.abs(shown.x / camera.width - 0.5),
      Math.abs(shown.y / camera.height - 0.5),
    );
    if (offCenter > 0.5 - MARGIN) rig.centerOn(middle, { duration: 0.25 });
    this.view.layer.announce(this.describe(cell, this.hitOn(cell)));
    this.host.events.emit('cursormove', { cell });
  }

  hide(): void {
    if (this.current === null) return;
    this.current = null;
    if (this.mark) sceneOf(this.mark).remove(this.mark);
    this.mark = null;
    this.host.events.emit('cursormove', { cell: null });
  }

  private handle(event: KeyboardEvent): boolean {
    const { key } = event;
    const { current, host } = this;
    const arrow = ARROWS[key];
    if (current === null) {
      if (key !== 'Enter') return false;
      this.moveTo(this.middleCell());
    } else if (arrow && !event.altKey && !event.metaKey) {
      this.advance(current, arrow);
    } else if (key === 'Enter' || key === ' ') {
      const { scene, camera } = host.view;
      const viewport = camera.gridToViewport(middleOf(scene, current), { x: 0, y: 0 });
      emitClick(host, pointerEvent(host, event, viewport, this.hitOn(current)));
    } else if (key === 'Escape') {
      this.hide();
    } else return false;
    return true;
  }

  private middleCell(): Point2 {
    const { view } = this.host;
    const { scene, camera } = view;
    const hit = view.pick({ x: camera.width / 2, y: camera.height / 2 }, { only: 'terrain' });
    return hit?.cell ?? scene.projection.toCell(camera.center, 0, undefined, camera.turn);
  }

  private advance(from: Point2, [dx, dy]: readonly [number, number]): void {
    const { scene, camera } = this.host.view;
    const { projection } = scene;
    // The keys go by the screen, so the steps are taken among the cells as they are seen.
    const { x, y } = turnedCell(projection, camera.turn, from);
    const after = (steps: number): Point2 =>
      turnedCell(projection, opposite(camera.turn), { x: x + dx * steps, y: y + dy * steps });
    for (let steps = 1; steps <= WIDEST_GAP; steps++) {
      if (isOccupied(scene, after(steps))) return this.moveTo(after(steps));
    }
    if (!isOccupied(scene, from)) this.moveTo(after(1));
  }

  /** The highest entity in a cell, or else its ground, even where something else is in front. */
  private hitOn(cell: Point3): Hit | null {
    const { scene, camera, world } = this.view;
    const pickOptions = world.pickOptions(this.view.pickOptions, camera);
    const { projection } = scene;
    const { x, y } = projection.cellToGrid(cell);
    const standing = scene.entitiesIn({ x0: x, y0: y, x1: x + 1, y1: y + 1 });
    const middle = projection.toScreen(middleOf(scene, cell), undefined, camera.turn);
    const top = Math.max(cell.z, ...standing.map((entity) => scene.index.topOf(entity)));
    const reach = (top - cell.z) * projection.unitZ + projection.halfHeight;
    const column = {
      x: middle.x - projection.halfWidth,
      y: middle.y - reach,
      width: projection.tileWidth,
      height: reach + projection.halfHeight,
    };
    const entities = pickRect(scene, column, pickOptions).filter(
      ({ entity }) => entity !== null && standing.includes(entity),
    );
    const highest = entities.toSorted((a, b) => a.entity!.z - b.entity!.z).at(-1);
    if (highest) return { ...highest, cell: { x: cell.x, y: cell.y } };
    const ground = pickRect(scene, { ...middle, width: 0, height: 0 }, pickOptions);
    return ground.findLast((hit) => hit.cell.x === cell.x && hit.cell.y === cell.y) ?? null;
  }
}

/** The top of a cell's terrain, or of the highest tile on it that can be stood on. */
function levelOf(scene: Scene, cell: Point2): number {
  const { terrain, tiles } = scene.at(cell.x, cell.y);
  const tops = tiles.map(({ id, layer }) => {
    const tile = scene.tiles.get(id)!;
    if (!layer.visible || layer.elevation === null || !isWalkableTile(tile, layer)) return 0;
    return layer.elevation + (tile.boxOffset[2] ?? 0) + (tile.size?.[2] ?? layer.tileHeight ?? 1);
  });
  return Math.max(terrain.height ?? 0, ...tops);
}

function isOccupied(scene: Scene, cell: Point2): boolean {
  const { terrain, tiles, entities } = scene.at(cell.x, cell.y);
  return terrain.height !== null || tiles.length > 0 || entities.length > 0;
}

function middleOf({ projection }: Scene, cell: Point3): Point3 {
  const [x, y, z] = projection.cellToPosition(cell);
  return { x, y, z };
}
