import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { addBakeCommand } from './bake.js';
import { addCompareCommand } from './compare.js';
import { addCoordinateCommands } from './coordinates.js';
import { addEditCommand } from './edit.js';
import { addImportCommand } from './import.js';
import { addPackCommand } from './pack.js';
import { addPickCommand } from './pick.js';
import { addRenderCommand } from './render.js';
import { addViewCommand } from './view.js';

export function createProgram(): Command {
  const program = new Command('dimetric')
    .description(description)
    .version(version)
    .addHelpText('after', '\nExit status: 0 fine, 1 the pictures differ, 2 bad input or usage.')
    .configureOutput({
      outputError: (message, write) => write(message.replace(/^error:/, 'dimetric:')),
    })
    .exitOverride();
  addRenderCommand(program);
  addCompareCommand(program);
  addPickCommand(program);
  addCoordinateCommands(program);
  addImportCommand(program);
  addPackCommand(program);
  addBakeCommand(program);
  addViewCommand(program);
  addEditCommand(program);
  return program;
}
