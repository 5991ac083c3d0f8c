import { resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../formats/input-error.js';
import { extensionOf, resolvePath } from '../../formats/paths.js';
import type { Scene } from '../../scene/scene.js';
import { writePng } from '../testing/png.js';
import { render, type RenderOptions } from '../testing/render.js';
import { addInput, loadInput } from './input.js';
import {
  backgroundOption,
  modeOption,
  timeOption,
  turnOption,
  viewOption,
  zoomOption,
} from './options.js';
import { showProgress } from './progress.js';

function parseOutput(file: string): string {
  if (file !== '' && ['png', ''].includes(extensionOf(file))) return file;
  throw new InvalidArgumentError('The picture is a PNG, so its name should end in .png.');
}

function refuseToOverwriteInput({ art, file }: Scene, output: string): void {
  const images = Array.from(art.images.values(), (image) => {
    const src = image.options.src ?? image.name;
    return art.fromAtlas.has(image) ? src : resolvePath(file, src);
  });
  if ([file, ...images].some((input) => resolve(input) === resolve(output))) {
    throw new InputError('the scene is read from this file; choose another output', {
      file: output,
    });
  }
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('draw a scene or a map to a PNG')
    .requiredOption('-o, --output <file>', 'the PNG to write', parseOutput)
    .addOption(modeOption('--mode <mode>', 'how things are ordered', 'zbuffer'))
    .addOption(viewOption())
    .addOption(zoomOption())
    .addOption(backgroundOption())
    .option('--antialias', "smooth every edge (default: the scene's)")
    .option('--no-antialias', 'do not, although the scene asks for it')
    .addOption(turnOption())
    .addOption(timeOption());
  addInput(command).action(async (file: string, flags: RenderOptions & { output: string }) => {
    const scene = await loadInput(file, flags);
    refuseToOverwriteInput(scene, flags.output);
    const picture = await render(scene, { ...flags, onProgress: showProgress('Drawing') });
    await writePng(flags.output, picture);
  });
}
