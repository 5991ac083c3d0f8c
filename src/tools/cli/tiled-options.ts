import { type Command, InvalidArgumentError } from 'commander';
import { Fields } from '../../formats/fields.js';
import { decodeText, parseJson } from '../../formats/text.js';
import type { TiledOptions } from '../../formats/tiled/public-types.js';
import { readInputFile } from '../testing/files.js';
import { parseNumber, parsePositive } from './options.js';

export interface TiledFlags {
  actorLayer?: string[];
  collisionLayer?: string[];
  unitZ?: number;
  blocks?: boolean;
  fit?: boolean;
  elevation?: [layer: string, level: number][];
  tiledOptions?: string;
}

export function addTiledOptions(command: Command): Command {
  return command
    .optionsGroup('Options for a Tiled map (those that name a layer may be repeated):')
    .option('--actor-layer <layer>', 'a layer that entities move among', addName)
    .option('--collision-layer <layer>', 'a layer whose tiles and shapes block paths', addName)
    .option('--elevation <layer=level>', 'the level that a layer stands on', addElevation)
    .option('--unit-z <pixels>', 'the height of one level', parsePositive)
    .option('--blocks', 'every tile is a block, one level high')
    .option('--fit', 'tall tiles take boxes from their outlines')
    .option('--tiled-options <file.json>', 'these and the options for tiles and regions')
    .optionsGroup('');
}

/** Flags win over the file of options. */
export async function tiledOptions(flags: TiledFlags): Promise<TiledOptions> {
  const {
    actorLayer,
    collisionLayer,
    unitZ,
    blocks,
    fit,
    elevation = [],
    tiledOptions: file,
  } = flags;
  const json = file ? parseJson(decodeText(await readInputFile(file), file), file) : {};
  const saved = new Fields(json, file ?? '');
  const layers = saved.child('layers');
  const raised = elevation.map(([name, level]) => [
    name,
    { ...layers.child(name).values, elevation: level },
  ]);
  return {
    ...saved.values,
    ...(actorLayer && { actorLayers: actorLayer }),
    ...(collisionLayer && { collisionLayers: collisionLayer }),
    ...(unitZ && { unitZ }),
    ...(blocks && { blocks }),
    ...(fit && { fit }),
    ...(raised.length > 0 && { layers: { ...layers.values, ...Object.fromEntries(raised) } }),
  };
}

function addName(name: string, names: string[] = []): string[] {
  return [...names, name];
}

function addElevation(text: string, levels: [string, number][] = []): [string, number][] {
  const split = text.lastIndexOf('=');
  if (split < 0) throw new InvalidArgumentError('Expected a layer and a level, as in Roofs=2.');
  return [...levels, [text.slice(0, split), parseNumber(text.slice(split + 1))]];
}
