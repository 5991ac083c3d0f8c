import type { Edges } from '../../math/shapes.js';
import type { Device } from './device.js';
import { Table } from './table.js';

/** In a draw list, this bit says that an entry numbers a sprite. shaders/piece.vert.glsl has the same. */
export const SPRITE = 1 << 30;
/** These two say that it numbers a particle. */
export const PARTICLE = 3 << 29;

/** A pose: its feet on the screen, their x + y, and their lift, in lattice steps from the origin. */
export const NEARNESS = 2;
export const LIFT = 3;
/** A state: the record of its look, and the tint, the opacity and the flash that take the place of that one's. */
export const LOOK = 0;
export const TINT = 1;
export const OPACITY = 2;

/** Particles as the shaders read them, by number. */
export interface ParticleTable {
  readonly table: Table;
  readonly tick: number;
  /** One that has its blend mode. */
  recordOf(particle: number): number;
  edgesOf(particle: number, edges: Edges): Edges;
}

/** Sprites as the shaders read them, by number. A sprite is a shared record, moved to its own feet. */
export class SpriteTables {
  /** A texel each. */
  readonly poses: Table;
  readonly states: Table;
  /** Two words each, which only light and fog need: the x and the y of its feet. */
  readonly feet: Table;
  /** One word each: the address of the walls that it lies against. */
  readonly walls: Table;

  constructor(device: Device) {
    const describe = (words: number): string => `more than ${words / 4} figures are in view`;
    this.poses = new Table(device, describe);
    this.states = new Table(device, describe);
    this.feet = new Table(device, describe);
    this.walls = new Table(device, describe);
  }
}
