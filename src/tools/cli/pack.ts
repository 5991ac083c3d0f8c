import { type Command, InvalidArgumentError } from 'commander';
import type { PackOptions, Sprite } from '../../formats/atlas/pack.js';
import { describe } from '../../formats/fields.js';
import { InputError } from '../../formats/input-error.js';
import { extensionOf } from '../../formats/paths.js';
import { parseNumbers } from './options.js';
import { earlierOutputs, readSprites } from './pack-inputs.js';
import { type MapFlags, type Rule, ruleFor } from './pack-maps.js';
import { PACK_DEFAULTS, writeAtlas } from './write-atlas.js';

interface PackFlags extends PackOptions, MapFlags {
  output: string;
  anchor?: Rule<[number, number]>[];
}

export function addPackCommand(program: Command): void {
  const { maxSize, padding, extrude } = PACK_DEFAULTS;
  const command = program
    .command('pack')
    .description('pack images into a padded atlas, with TexturePacker JSON beside it')
    .argument('<images...>', 'images, folders of images, patterns, or other atlases')
    .requiredOption('-o, --output <atlas.png>', 'the first page; more go to atlas-1.png and on')
    .option('--max-size <pixels>', 'the longest side of a page', wholeNumber(1, 16384), maxSize)
    .option('--padding <pixels>', 'empty space between frames', wholeNumber(0, 64), padding)
    .option('--extrude <pixels>', 'how far edge pixels are repeated', wholeNumber(0, 64), extrude)
    .option('--no-trim', 'keep transparent borders')
    .option(
      '--anchor <[name=]x,y>',
      'the feet in pixels, of one frame or of all that have none; may be repeated',
      addPair('x,y'),
    )
    .option('--depth <name=file>', "a frame's depth map, if not name.depth.png beside it", addMap)
    .option(
      '--normal <name=file>',
      "a frame's normal map, if not name.normal.png beside it",
      addMap,
    );
  addDepthRangeOption(command).action(pack);
}

export function addDepthRangeOption(command: Command): Command {
  return command.option(
    '--depth-range <[name=]far,near>',
    'the nearness of black and of white, in one depth map or in all; may be repeated',
    addPair('far,near'),
  );
}

async function pack(inputs: string[], flags: PackFlags): Promise<void> {
  if (extensionOf(flags.output) !== 'png') {
    throw new InputError('the output must be a .png file', { file: flags.output });
  }
  const skip = await earlierOutputs(flags.output.replace(/png$/i, 'json'));
  const content = await readSprites(inputs, skip, flags);
  checkNames(content.sprites, flags);
  for (const sprite of content.sprites) {
    sprite.anchor =
      ruleFor(sprite.name, flags.anchor) ?? sprite.anchor ?? ruleFor(undefined, flags.anchor);
  }
  await writeAtlas(flags.output, content, flags);
}

function checkNames(sprites: Sprite[], { anchor, depth, normal, depthRange }: PackFlags): void {
  const names = new Set(sprites.map(({ name }) => name));
  const options = { anchor, depth, normal, 'depth-range': depthRange };
  for (const [option, rules = []] of Object.entries(options)) {
    const unknown = rules.find(({ name }) => name !== undefined && !names.has(name));
    if (!unknown) continue;
    throw new InputError(`no frame is named ${describe(unknown.name)}`, { place: `--${option}` });
  }
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function splitRule(text: string): Rule<string> {
  const split = text.lastIndexOf('=');
  return { name: split < 0 ? undefined : text.slice(0, split), value: text.slice(split + 1) };
}

type PairRules = Rule<[number, number]>[];

function addPair(form: string): (text: string, rules?: PairRules) => PairRules {
  return (text, rules = []) => {
    const { name, value } = splitRule(text);
    const [first, second] = parseNumbers(value, form);
    return [...rules, { name, value: [first, second] }];
  };
}

function addMap(text: string, rules: Rule<string>[] = []): Rule<string>[] {
  const rule = splitRule(text);
  if (rule.name) return [...rules, rule];
  throw new InvalidArgumentError('Expected a frame and a file, as in arch.png=maps/arch.png.');
}
