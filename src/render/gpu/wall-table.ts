import type { WallChain } from '../../geometry/surface/wall-chain.js';
import type { Device } from './device.js';
import { Table } from './table.js';

/** It may hold this many walls that are no longer needed, beyond a few for each that is. */
const SPARE = 4096;

/**
 * The walls that cards lie against, as the shaders read them. Each is two texels: its footprint, and then its
 * lifts, whether it hides, and the address of the next. The address 0 ends a chain.
 */
export class WallTable {
  readonly table: Table;
  private readonly device: Device;
  private readonly addresses = new Map<WallChain, number>();
  /** `null` until it has been filled once. */
  private room: number | null = null;

  constructor(device: Device) {
    this.device = device;
    this.table = new Table(device, (words) => `cards lie against more than ${words / 8} walls`);
  }

  /** To be called when nothing that was written with its addresses is drawn any more. */
  clear(): void {
    this.addresses.clear();
    this.room = null;
  }

  /** Whether it should be cleared. To be asked between frames. */
  isOvergrown(): boolean {
    this.room ??= 4 * this.addresses.size + SPARE;
    return this.addresses.size > this.room;
  }

  addressOf(walls: WallChain | null): number {
    return walls === null ? 0 : (this.addresses.get(walls) ?? this.add(walls));
  }

  private add(wall: WallChain): number {
    const next = this.addressOf(wall.next);
    const address = 2 * (this.addresses.size + 1);
    const at = 4 * address;
    this.addresses.set(wall, address);
    this.table.touch(at, at + 8);
    const { floats, words } = this.table;
    const { x, y } = this.device.origin;
    floats[at] = wall.x0 - x;
    floats[at + 1] = wall.y0 - y;
    floats[at + 2] = wall.x1 - x;
    floats[at + 3] = wall.y1 - y;
    floats[at + 4] = wall.bottom;
    floats[at + 5] = wall.top;
    words[at + 6] = Number(wall.hides);
    words[at + 7] = next;
    return address;
  }
}
