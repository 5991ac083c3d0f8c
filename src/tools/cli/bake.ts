import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { bakeModels } from '../bake/bake-models.js';
import { shapeOfModel } from '../bake/shape.js';
import { tileSizeOf } from '../../formats/atlas/read-shapes.js';
import { InputError } from '../../formats/input-error.js';
import { extensionOf } from '../../formats/paths.js';
import { addChoiceOptions, type ChoiceFlags } from './bake-choices.js';
import { parsePositive } from './options.js';
import { showProgress } from './progress.js';
import { addTileOptions, projectionOf, type TileFlags } from './tile-options.js';
import { withRoomFor, writeAtlas } from './write-atlas.js';

interface BakeFlags extends TileFlags, ChoiceFlags {
  output: string;
  turns: string;
  facings?: string;
  scale: number;
  unlit?: boolean;
  antialias?: boolean;
  fps: number;
  clip?: string[];
  once?: string[];
}

const addName = (name: string, names: string[] = []): string[] => [...names, name.normalize()];

export function addBakeCommand(program: Command): void {
  const command = program
    .command('bake')
    .description('draw glTF models as an atlas with colour, depth and normals')
    .argument('<models...>', '.glb or .gltf files')
    .requiredOption('-o, --output <atlas.json>', 'the atlas; its pictures are written beside it')
    .addOption(
      new Option('--turns <count>', 'views of each model, a quarter turn apart')
        .choices(['1', '2', '4'])
        .default('1', '1'),
    )
    .addOption(
      new Option('--facings <count>', 'views for a figure that walks: with 8, the diagonals too')
        .choices(['4', '8'])
        .conflicts('turns'),
    )
    .option('--scale <cells>', 'cells to one unit of a model', parsePositive, 1)
    .option('--unlit', 'keep the base colours, for a scene that lights them')
    .option('--antialias', 'keep soft edges')
    .option('--fps <frames>', 'frames to a second of a clip', parsePositive, 12)
    .option('--clip <name>', 'bake only the clips named; may be repeated', addName)
    .option('--once <name>', 'a clip that stops on its last frame; may be repeated', addName);
  addTileOptions(addChoiceOptions(command)).action(bake);
}

async function bake(files: string[], flags: BakeFlags, command: Command): Promise<void> {
  if (extensionOf(flags.output) !== 'json') {
    throw new InputError('the output must be a .json file', { file: flags.output });
  }
  const projection = projectionOf(flags);
  const { tileWidth, tileHeight } = projection;
  if (tileHeight >= tileWidth) {
    command.error('error: --tile-h must be less than --tile-w, or no camera sees such a tile');
  }
  const { models, paths, ...content } = await bakeModels(files, {
    ...flags,
    layers: flags.layer,
    attachments: flags.attach,
    masks: flags.mask,
    tileWidth,
    tileHeight,
    turns: Number(flags.facings ?? flags.turns),
    unlit: flags.unlit ?? false,
    antialias: flags.antialias ?? false,
    onProgress: showProgress('Baking'),
  });
  for (const { file, warnings } of models) {
    for (const warning of warnings) console.error(`dimetric: warning: ${file}: ${warning}`);
  }

  const level = projection.levelHeight(Math.asin(tileHeight / tileWidth));
  const names = new Set([
    ...Object.keys(content.views),
    ...content.animations.map(({ name }) => name),
  ]);
  const shapes = models.flatMap((model) => {
    const clips = model.clips.map(({ name }) => `${model.name}/${name}`);
    const shown = [model.name, ...clips.filter((name) => names.has(name))];
    return shown.map((name) => [name, shapeOfModel(model, level)] as const);
  });
  await writeAtlas(
    flags.output,
    {
      ...content,
      shapes: Object.fromEntries(shapes),
      projection: tileSizeOf(projection),
      resolution: 1,
      sources: new Set(paths.map((path) => resolve(path))),
    },
    withRoomFor(content.sprites),
  );

  for (const { name, size, clips, layers, masks } of models) {
    const box = [size[0], size[1], size[2] / level].map((side) => Number(side.toFixed(2)));
    const baked = clips
      .map((clip) => clip.name)
      .filter((clip) => flags.clip?.includes(clip) ?? true);
    const lists = Object.entries({ clips: baked, layers, masks })
      .filter(([, list]) => list.length > 0)
      .map(([kind, list]) => `, ${kind} ${list.join(', ')}`);
    console.log(`${name}: size [${box.join(', ')}]${lists.join('')}`);
  }
}
