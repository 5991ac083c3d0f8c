import { BOX, WEDGE } from '../../lighting/caster.js';
import type { Caster } from '../../lighting/caster.js';
import type { Stamp } from '../../scene/art/stamp.js';
import type { Device } from '../gpu/device.js';
import { FEATURE } from '../gpu/features.js';
import { Table } from '../gpu/table.js';

/** The distance to a solid that is not there. */
const NEVER = 1e30;

/**
 * A table that holds casters, and is written afresh when they change. Addresses count texels. A list is
 * two words: the address of its first entry, and the one past its last. A chain of solids is the address
 * of its first, and that one's least distance from the light.
 *
 * - A solid's entry: (z0, z1, the next one's distance, a box's key or else its shape's address negated), footprint.
 * - A wedge's shape: (top, kind), (side, key). A relief's: (feet, kind), scale, art.
 * - Art: its matrix, (offset, address, size).
 */
export class CasterTable {
  readonly table: Table;
  /** What the shaders have needed so far. It only grows, so that they are seldom compiled. */
  features = 0;
  protected readonly device: Device;
  private revision = -1;
  private used = 0;
  /** The word that is to hold the next solid's distance. */
  private link = 0;

  constructor(device: Device) {
    this.device = device;
    this.table = new Table(
      device,
      (words) => `the lights and shadows in view need over ${4 * words} bytes`,
    );
  }

  /** To be called when the origin or the art's addresses have changed. */
  invalidate(): void {
    this.revision = -1;
  }

  /** Starts afresh for a revision of what it holds. Returns false if it has that one already. */
  protected restart(revision: number): boolean {
    if (revision === this.revision) return false;
    this.revision = revision;
    this.used = 0;
    return true;
  }

  /** The address of some new texels. The table's `words` and `floats` may be replaced. */
  protected take(texels: number): number {
    const address = this.used;
    this.used += texels;
    this.table.touch(4 * address, 4 * this.used);
    return address;
  }

  protected setFloats(address: number, a: number, b: number, c: number, d = 0): void {
    const { floats } = this.table;
    floats[4 * address] = a;
    floats[4 * address + 1] = b;
    floats[4 * address + 2] = c;
    floats[4 * address + 3] = d;
  }

  protected startChain(at: number, first: number): void {
    this.link = 4 * at + 1;
    this.table.words[4 * at] = first;
    this.table.floats[this.link] = NEVER;
  }

  /** Adds to the chain that was last started. `shape` is what `addShape` gave. */
  protected writeSolid(at: number, caster: Caster, near: number, shape: number): void {
    const { x, y } = this.device.origin;
    this.table.floats[this.link] = near;
    this.link = 4 * at + 2;
    this.setFloats(at, caster.z0, caster.z1, NEVER);
    this.table.words[4 * at + 3] = shape;
    this.setFloats(at + 1, caster.x0 - x, caster.y0 - y, caster.x1 - x, caster.y1 - y);
  }

  /** Returns the last word of the first texel of its entries. */
  protected addShape(caster: Caster): number {
    const { kind, key, slopeX, slopeY, sideX, sideY } = caster;
    const { x, y } = this.device.origin;
    if (kind === BOX) return key;
    const address = this.take(2);
    if (kind === WEDGE) {
      this.setFloats(address, slopeX, slopeY, caster.planeZ + slopeX * x + slopeY * y, kind);
      this.setFloats(address + 1, sideX, sideY, caster.sideLimit - sideX * x - sideY * y);
      this.table.words[4 * address + 7] = key;
    } else {
      this.setFloats(address, caster.feetX - x, caster.feetY - y, caster.feetZ, kind);
      this.setFloats(address + 1, caster.mapScale, 0, 0);
      this.addArt(caster);
    }
    this.features |= kind === WEDGE ? FEATURE.WEDGES : FEATURE.RELIEFS;
    return -address;
  }

  protected addArt(caster: Caster): void {
    const stamp = caster.stamp as Stamp;
    const at = this.take(2);
    this.setFloats(at, caster.texelXX, caster.texelXY, caster.texelYX, caster.texelYY);
    this.setFloats(at + 1, caster.toFeetX, caster.toFeetY, 0);
    this.table.words[4 * at + 6] = this.device.art.addressOf(stamp);
    this.table.words[4 * at + 7] = (stamp.height << 16) | stamp.width;
  }
}
