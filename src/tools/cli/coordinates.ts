import { Option, type Command } from 'commander';
import type { Projection, Stagger } from '../../math/projection.js';
import type { Turn } from '../../math/turn.js';
import { parseNumber, turnOption } from './options.js';
import { addTileOptions, projectionOf, type TileFlags } from './tile-options.js';

interface ProjectionFlags extends TileFlags {
  turn: Turn;
  stagger?: `${Stagger['axis']}-${Stagger['index']}`;
}

function addProjectionOptions(command: Command): Command {
  return addTileOptions(command)
    .addOption(turnOption())
    .addOption(
      new Option('--stagger <layout>', "count cells as a staggered map's columns and rows").choices(
        ['x-odd', 'x-even', 'y-odd', 'y-even'],
      ),
    );
}

function layoutOf(flags: ProjectionFlags): Projection {
  const [axis, index] = flags.stagger?.split('-') ?? [];
  return projectionOf(flags, flags.stagger && ({ axis, index } as Stagger));
}

/** Prints without float noise, such as the tail of 0.30000000000000004, and without "-0". */
function print(...numbers: number[]): void {
  console.log(numbers.map((number) => Number(number.toFixed(9))).join(' '));
}

export function addCoordinateCommands(program: Command): void {
  addProjectionOptions(program.command('to-screen'))
    .description('print the screen point of a grid point')
    .argument('<x>', 'grid x, which runs down and to the right', parseNumber)
    .argument('<y>', 'grid y, which runs down and to the left', parseNumber)
    .argument('[z]', 'height, in levels', parseNumber, 0)
    .action((x: number, y: number, z: number, flags: ProjectionFlags, command: Command) => {
      if (flags.stagger && !(Number.isInteger(x) && Number.isInteger(y))) {
        command.error('error: with --stagger, x and y name a cell, and must be whole numbers');
      }
      const projection = layoutOf(flags);
      const screen = projection.toScreen(
        { ...projection.cellToGrid({ x, y }), z },
        undefined,
        flags.turn,
      );
      print(screen.x, screen.y);
    });

  addProjectionOptions(program.command('to-tile'))
    .description('print the cell at a screen point')
    .argument('<sx>', 'screen x, in art pixels', parseNumber)
    .argument('<sy>', 'screen y, which runs down', parseNumber)
    .argument('[z]', 'the height of the ground, in levels', parseNumber, 0)
    .action((x: number, y: number, z: number, flags: ProjectionFlags) => {
      const cell = layoutOf(flags).toCell({ x, y }, z, undefined, flags.turn);
      print(cell.x, cell.y);
    });
}
