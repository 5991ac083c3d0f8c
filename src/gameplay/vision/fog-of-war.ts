import { checkCell, checkList } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { checkKeys } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Point2, Point3 } from '../../math/shapes.js';
import { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import type { Entity } from '../../scene/entities/entity.js';
import { setFog } from '../../scene/light/fog.js';
import type { Fog } from '../../scene/light/fog.js';
import { checkScene } from '../checks.js';
import { fieldOfView } from '../sight/field-of-view.js';
import type { SightOptions } from '../sight/field-of-view.js';
import type { Scene } from '../../scene/scene.js';
import { wallsBeside } from './walls.js';

export type Visibility = 'unseen' | 'seen' | 'visible';

export interface FogOfWarOptions {
  /** The fog over what was never seen. Default black. */
  unseen?: ColorLike;
  /** The fog over what was seen, and is out of sight. Default `#000000a0`. */
  seen?: ColorLike;
  /** Blends between cells. Default true. */
  smooth?: boolean;
  /** Hides the entities in fog that is at least half opaque, unless `hideInFog` is false. Default false. */
  hides?: boolean;
}

const [UNSEEN, SEEN, VISIBLE] = [0, 1, 2];
const NAMES: readonly Visibility[] = ['unseen', 'seen', 'visible'];

/** Keeps a scene's fog in step with what some eyes see, and have seen. */
export class FogOfWar {
  private readonly scene: Scene;
  private readonly fog: Fog;
  private readonly colors: readonly (string | null)[];
  /** By grid cell. */
  private readonly states = new ChunkGrid(Uint8Array);
  private visible: Point2[] = [];

  constructor(scene: Scene, options: FogOfWarOptions = {}) {
    checkKeys(options, ['unseen', 'seen', 'smooth', 'hides']);
    const { unseen = '#000000', seen = '#000000a0', smooth = true, hides = false } = options;
    this.scene = checkScene(scene);
    this.colors = [null, checkColor('seen', seen), 'transparent'];
    this.fog = setFog(scene, { outside: checkColor('unseen', unseen), smooth, hides });
  }

  /** Every cell that is seen or visible. Setting it restores a saved game, with nothing visible. */
  get explored(): [number, number][] {
    const cells: [number, number][] = [];
    forEachCell(this.scene.projection, this.states, (x, y) => cells.push([x, y]));
    return cells;
  }
  set explored(cells: readonly PointLike[]) {
    const { projection } = this.scene;
    const wanted = checkList('explored', cells, 0, Infinity).map((cell, i) => {
      const { x, y } = checkPoint(`explored[${i}]`, cell);
      checkCell(x, y);
      return projection.cellToGrid({ x, y });
    });
    this.states.forEach((x, y) => this.mark({ x, y }, UNSEEN));
    this.visible = [];
    for (const cell of wanted) this.mark(cell, SEEN);
  }

  /** What is known of the cell that holds a grid point, such as an entity's feet. */
  at(point: PointLike): Visibility {
    const { x, y } = checkPoint('point', point);
    return NAMES[this.states.get(Math.floor(x), Math.floor(y))];
  }

  /** Makes visible what these eyes see, with the walls that bound it, and nothing else. */
  look(eyes: readonly (Entity | PointLike)[], options: SightOptions = {}): void {
    const { scene } = this;
    checkList('eyes', eyes, 0, Infinity);
    const floors: Point3[] = eyes.flatMap((eye) => fieldOfView(scene, eye, options));
    for (const floor of floors) scene.projection.cellToGrid(floor, floor);
    const visible = [...floors, ...wallsBeside(scene, floors)];
    // The fog hears only of the cells that end up different.
    const { states } = this;
    const gained = visible.filter(({ x, y }) => states.get(x, y) !== VISIBLE);
    for (const { x, y } of this.visible) states.set(x, y, SEEN);
    for (const { x, y } of visible) states.set(x, y, VISIBLE);
    for (const cell of this.visible) if (states.get(cell.x, cell.y) === SEEN) this.mark(cell, SEEN);
    for (const cell of gained) this.mark(cell, VISIBLE);
    this.visible = visible;
  }

  private mark(gridCell: Point2, state: number): void {
    this.states.set(gridCell.x, gridCell.y, state);
    const { x, y } = this.scene.projection.gridToCell(gridCell);
    this.fog.set(x, y, this.colors[state]);
  }
}
