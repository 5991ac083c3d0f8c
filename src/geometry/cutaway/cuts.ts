import { emptyBox } from '../../math/shapes.js';
import type { Box, Footprint, Point3 } from '../../math/shapes.js';
import { opposite, turnFootprint } from '../../math/turn.js';
import type { Cutaway } from '../../scene/cutaway.js';
import type { Entity } from '../../scene/entities/entity.js';
import { snap } from '../surface/piece.js';
import { GAP } from '../walls/wall.js';
import type { Wall } from '../walls/wall.js';
import { holds } from './building.js';
import type { Section } from './section.js';

const NOISE = 1e-9;
const NO_SECTIONS: readonly Section[] = [];
const inGrid = emptyBox();
const within = emptyBox();

/** A scene's cut-away as a view of one turn sees it at one moment. */
export class Cuts {
  isOn = false;
  /** After `topOf`: how much of that box shows, from 0 to 1. */
  presence = 1;
  private cutaway: Readonly<Cutaway> = {};
  private sections = NO_SECTIONS;
  private turn = 0;

  follow(cutaway: Readonly<Cutaway> | null, sections = NO_SECTIONS, turn = 0): this {
    this.isOn = cutaway !== null && (cutaway.z !== undefined || sections.length > 0);
    this.cutaway = cutaway ?? this.cutaway;
    this.sections = sections;
    this.turn = turn;
    return this;
  }

  /** The level of its `z` over a footprint of the turned grid. The terrain knows no other. */
  levelOver(footprint: Footprint): number {
    const { z = Infinity, within: given } = this.cutaway;
    if (!this.isOn) return Infinity;
    if (given === undefined) return z;
    turnFootprint(this.turn, Object.assign(within, given));
    const acrossX = footprint.x0 < within.x1 && within.x0 < footprint.x1;
    return acrossX && footprint.y0 < within.y1 && within.y0 < footprint.y1 ? z : Infinity;
  }

  /** Whether it lowers art on a box, as it does a plain one. */
  get cutsArt(): boolean {
    const { art, follow } = this.cutaway;
    return art === 'cut' || (art === undefined && follow !== undefined);
  }

  /** How high a tile's or an entity's box in the turned grid would show if it could be cut. It sets `presence`. */
  topOf(box: Box, owner: Entity | null): number {
    const { sections, cutaway } = this;
    const level = this.levelOver(box);
    const top = Math.min(box.z1, level);
    this.presence = box.z0 >= level ? 0 : 1;
    if (sections.length === 0 || this.presence === 0 || this.isFollowed(owner)) return top;
    this.toGrid(box, owner);
    let gone = 0;
    let lowered = 0;
    let drop = 0;
    for (let i = 0; i < sections.length; i++) {
      const { share } = sections[i];
      const own = sections[i].levelOver(inGrid, owner, cutaway.nearWalls, this.turn);
      if (inGrid.z0 >= own - GAP) gone += share;
      else if (top > own) {
        lowered += share;
        drop += share * (top - own);
      }
    }
    this.presence = gone > 1 - NOISE ? 0 : 1 - eased(gone);
    return lowered === 0 ? top : snap(top - (drop / lowered) * eased(lowered));
  }

  /** How high a wall shows, or `-Infinity` if it does not. */
  topOfWall(wall: Wall): number {
    if (wall.entity === null && wall.layer === null) return Math.min(wall.z1, this.levelOver(wall));
    const top = this.topOf(wall, wall.entity);
    if (this.presence === 0) return -Infinity;
    return wall.artTop === null || this.cutsArt ? top : wall.z1;
  }

  /** Whether it takes away a light or a label, whose feet are in grid space. */
  takes({ x, y, z }: Point3): boolean {
    const { z: level = Infinity, within: given } = this.cutaway;
    if (!this.isOn) return false;
    if (z >= level && (!given || holds(given, x, y, 0))) return true;
    let share = 0;
    for (const { building, share: own } of this.sections) {
      if (z >= building.ceiling - GAP && building.covers(x, y)) share += own;
    }
    return share > 0.5;
  }

  private isFollowed(owner: Entity | null): boolean {
    const { follow } = this.cutaway;
    for (let one = owner; one !== null; one = one.parent) if (one === follow) return true;
    return false;
  }

  /** A caption or a bar goes by the feet of the entity that it is over. */
  private toGrid({ x0, y0, z0, x1, y1, z1 }: Box, owner: Entity | null): void {
    inGrid.x0 = x0;
    inGrid.y0 = y0;
    inGrid.z0 = owner?.overlay && owner.parent ? owner.parent.z : z0;
    inGrid.x1 = x1;
    inGrid.y1 = y1;
    inGrid.z1 = z1;
    turnFootprint(opposite(this.turn), inGrid);
  }
}

function eased(share: number): number {
  return share * share * (3 - 2 * share);
}
