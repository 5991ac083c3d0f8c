import type { Command } from 'commander';
import { Projection, type Stagger } from '../../math/projection.js';
import { parsePositive } from './options.js';

export interface TileFlags {
  tileW: number;
  tileH?: number;
  unitZ?: number;
}

export function addTileOptions(command: Command): Command {
  return command
    .option('--tile-w <pixels>', "the width of a cell's diamond", parsePositive, 64)
    .option('--tile-h <pixels>', 'its height (default: half its width)', parsePositive)
    .option('--unit-z <pixels>', 'the height of a level (default: half a tile)', parsePositive);
}

export function projectionOf({ tileW, tileH, unitZ }: TileFlags, stagger?: Stagger): Projection {
  return new Projection({ tileWidth: tileW, tileHeight: tileH, unitZ, stagger });
}
