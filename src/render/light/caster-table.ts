import type { Stamp } from '../../scene/art/stamp.js';
import { BOX, WEDGE } from '../../lighting/caster.js';
import type { Caster } from '../../lighting/caster.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Origin } from '../gpu/origin.js';
import { FEATURE } from './features.js';
import { Table } from './table.js';

/** The distance to a solid that is not there. */
const NEVER = 1e30;

/**
 * A table that holds casters. A list is two words: the address of its first entry, and the one past
 * its last. A chain of solids is the address of its first, and that one's least distance from the light.
 *
 * - A solid's entry: (z0, z1, the next one's distance, its shape's address or 0), footprint.
 * - A wedge's shape: its top and kind, its side. A relief's: feet and kind, scale, art.
 * - Art: its matrix, (offset, address, size).
 */
export class CasterTable extends Table {
  /** What the shaders have needed so far. It only grows, so that they are seldom compiled. */
  features = 0;
  protected readonly origin: Origin;
  private readonly art: ArtTexture;
  /** The word that is to hold the next solid's distance. */
  private link = 0;

  constructor(origin: Origin, art: ArtTexture) {
    super();
    this.origin = origin;
    this.art = art;
  }

  protected startChain(at: number, first: number): void {
    this.words[4 * at] = first;
    this.floats[(this.link = 4 * at + 1)] = NEVER;
  }

  /** Adds to the chain that was last started. */
  protected writeSolid(at: number, caster: Caster, near: number, shape: number): void {
    const { x, y } = this.origin;
    this.floats[this.link] = near;
    this.link = 4 * at + 2;
    this.setFloats(at, caster.z0, caster.z1, NEVER, 0);
    this.words[4 * at + 3] = shape;
    this.setFloats(at + 1, caster.x0 - x, caster.y0 - y, caster.x1 - x, caster.y1 - y);
  }

  /** Returns its address. */
  protected addShape(caster: Caster): number {
    const { kind, slopeX, slopeY, sideX, sideY } = caster;
    const { x, y } = this.origin;
    if (kind === BOX) return 0;
    const address = this.take(2);
    if (kind === WEDGE) {
      this.setFloats(address, slopeX, slopeY, caster.planeZ + slopeX * x + slopeY * y, kind);
      this.setFloats(address + 1, sideX, sideY, caster.sideLimit - sideX * x - sideY * y, 0);
    } else {
      this.setFloats(address, caster.feetX - x, caster.feetY - y, caster.feetZ, kind);
      this.setFloats(address + 1, caster.mapScale, 0, 0, 0);
      this.writeArt(this.take(2), caster);
    }
    this.features |= kind === WEDGE ? FEATURE.WEDGES : FEATURE.RELIEFS;
    return address;
  }

  protected writeArt(at: number, caster: Caster): void {
    const stamp = caster.stamp as Stamp;
    this.setFloats(at, caster.texelXX, caster.texelXY, caster.texelYX, caster.texelYY);
    this.setFloats(at + 1, caster.toFeetX, caster.toFeetY, 0, 0);
    this.words[4 * at + 6] = this.art.addressOf(stamp);
    this.words[4 * at + 7] = (stamp.height << 16) | stamp.width;
  }
}
