import { checkCell, checkList } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { checkKeys } from '../../math/keys.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { UNSET } from '../../scene/light/fog-cells.js';
import { fogColor, setFog } from '../../scene/light/fog.js';
import type { Fog, FogOptions } from '../../scene/light/fog.js';
import { checkScene } from '../checks.js';
import type { SightOptions } from '../sight/field-of-view.js';
import type { Scene } from '../../scene/scene.js';
import { Views } from './views.js';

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

const CLEAR = 0;

/**
 * Keeps a scene's fog in step with what some eyes see, and have seen. The fog's cells are its only
 * memory, so undo, patches and saves need not know of it.
 */
export class FogOfWar {
  private readonly scene: Scene;
  private readonly settings: FogOptions;
  private readonly seen: string;
  /** The fog as the last look left it. */
  private last: { fog: Fog; revision: number } | null = null;
  private inSight: Views;
  private readonly isSeenClear: boolean;

  constructor(scene: Scene, options: FogOfWarOptions = {}) {
    checkKeys(options, ['unseen', 'seen', 'smooth', 'hides']);
    const { fog } = (this.scene = checkScene(scene));
    // A fog that covers the map is taken for a saved game's, and keeps its settings.
    const usual = fog?.outsideRgba ? fog : { outside: '#000000', smooth: true };
    const { unseen = usual.outside, smooth = usual.smooth, hides = fog?.hides ?? false } = options;
    this.inSight = new Views(scene);
    this.seen = checkColor('seen', options.seen ?? '#000000a0');
    this.isSeenClear = fogColor('seen', this.seen) === CLEAR;
    this.settings = { outside: checkColor('unseen', unseen), smooth, hides };
    setFog(scene, this.settings);
  }

  /** Every cell that is seen or visible. Setting it restores a saved game, with nothing visible. */
  get explored(): [number, number][] {
    const cells: [number, number][] = [];
    this.scene.fog?.cells.forEach((x, y) => cells.push([x, y]));
    return cells.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }
  set explored(cells: readonly PointLike[]) {
    const wanted = checkList('explored', cells, 0, Infinity).map((cell, i) => {
      const { x, y } = checkPoint(`explored[${i}]`, cell);
      checkCell(x, y);
      return { x, y };
    });
    const fog = this.ensureFog();
    for (const [x, y] of this.explored) fog.set(x, y, null);
    for (const { x, y } of wanted) fog.set(x, y, this.seen);
    this.inSight = new Views(this.scene);
    this.last = null;
  }

  /** What is known of the cell that holds a grid point, such as an entity's feet. */
  at(point: PointLike): Visibility {
    const { projection, fog } = this.scene;
    const { x, y } = projection.gridToCell(checkPoint('point', point));
    if (fog === null) return 'visible';
    const rgba = fog.cells.get(x, y);
    if (rgba === UNSET) return 'unseen';
    if (this.isSeenClear && !this.inSight.has(x, y)) return 'seen';
    return rgba === CLEAR ? 'visible' : 'seen';
  }

  /** Makes visible what these eyes see, with the walls that bound it, and nothing else. */
  look(eyes: readonly (Entity | PointLike)[], options: SightOptions = {}): void {
    const { inSight, last } = this;
    checkList('eyes', eyes, 0, Infinity);
    const crossed = inSight.look(eyes, options);
    this.last = null;
    const fog = this.ensureFog();
    // Of the fog, only what something else has changed since the last look is searched.
    const since = last?.fog === fog ? last.revision : -1;
    const isKnown = since === fog.cells.revision;
    const stale = isKnown ? crossed : [...crossed, ...clearCells(fog, since), ...inSight.cells];
    for (const { x, y } of stale) {
      const isClear = fog.cells.get(x, y) === CLEAR;
      // One that has left sight may have been hidden again, by an undo.
      if (isClear !== inSight.has(x, y)) fog.set(x, y, isClear ? this.seen : 'transparent');
    }
    for (const { x, y } of inSight.glimpsed) {
      if (fog.cells.get(x, y) === UNSET) fog.set(x, y, this.seen);
    }
    this.last = { fog, revision: fog.cells.revision };
  }

  /** An undo may have taken it away. */
  private ensureFog(): Fog {
    return this.scene.fog ?? setFog(this.scene, this.settings);
  }
}

/** The clear cells in the chunks that have changed since a revision. */
function clearCells({ cells }: Fog, since: number): Point2[] {
  const clear: Point2[] = [];
  for (const chunk of cells.chunks.values()) {
    if (chunk.revision <= since) continue;
    cells.forEachIn(chunk, (x, y, rgba) => rgba === CLEAR && clear.push({ x, y }));
  }
  return clear;
}
