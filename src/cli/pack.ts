import { basename, dirname, join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type PackOptions, packSprites } from '../formats/atlas/pack.js';
import { atlasJson } from '../formats/atlas/write.js';
import { InputError } from '../formats/input-error.js';
import { extensionOf } from '../formats/paths.js';
import { writeFilesAtomically } from '../testing/files.js';
import { encodePng } from '../testing/png.js';
import { parseNumbers } from './options.js';
import { type AnchorRule, applyAnchors, earlierOutputs, readSprites } from './pack-inputs.js';

interface PackFlags extends PackOptions {
  output: string;
  anchor?: AnchorRule[];
}

export function addPackCommand(program: Command): void {
  program
    .command('pack')
    .description('pack images into a padded atlas, with TexturePacker JSON beside it')
    .argument('<images...>', 'images, folders of images, or the JSON files of other atlases')
    .requiredOption('-o, --output <atlas.png>', 'the first page; more go to atlas-1.png and on')
    .option('--max-size <pixels>', 'the longest side of a page', wholeNumber(1, 16384), 2048)
    .option('--padding <pixels>', 'empty space between frames', wholeNumber(0, 64), 2)
    .option('--extrude <pixels>', 'how far edge pixels are repeated', wholeNumber(0, 64), 1)
    .option('--no-trim', 'keep transparent borders')
    .option(
      '--anchor <[name=]x,y>',
      'the feet in pixels, of one frame or of all that have none; may be repeated',
      addAnchorRule,
    )
    .action(pack);
}

async function pack(inputs: string[], flags: PackFlags): Promise<void> {
  if (extensionOf(flags.output) !== 'png') {
    throw new InputError('the output must be a .png file', { file: flags.output });
  }
  const folder = dirname(flags.output);
  const extension = flags.output.slice(-'.png'.length);
  const stem = basename(flags.output, extension);
  const skip = await earlierOutputs(join(folder, `${stem}.json`));
  const { sprites, animations, resolution, sources } = await readSprites(inputs, skip);
  applyAnchors(sprites, flags.anchor ?? []);

  const pages = packSprites(sprites, flags).map((page, index) => {
    const name = index === 0 ? stem : `${stem}-${index}`;
    return { ...page, imageFile: name + extension, jsonFile: `${name}.json` };
  });
  const descriptions = atlasJson(pages, animations, resolution);
  const files: Record<string, string | Uint8Array> = {};
  pages.forEach(({ imageFile, jsonFile, pixels }, index) => {
    files[join(folder, imageFile)] = encodePng(pixels);
    files[join(folder, jsonFile)] = `${JSON.stringify(descriptions[index], null, 2)}\n`;
  });
  const clash = Object.keys(files).find((file) => sources.has(resolve(file)));
  if (clash) throw new InputError('is an input, and would be overwritten', { file: clash });
  await writeFilesAtomically(files);

  for (const { imageFile, jsonFile, pixels, frames } of pages) {
    const count = `${frames.length} frame${frames.length === 1 ? '' : 's'}`;
    const names = `${join(folder, imageFile)}, ${join(folder, jsonFile)}`;
    console.log(`${names}: ${count}, ${pixels.width}×${pixels.height}`);
  }
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function addAnchorRule(text: string, rules: AnchorRule[] = []): AnchorRule[] {
  const split = text.lastIndexOf('=');
  const [x, y] = parseNumbers(text.slice(split + 1), 'x,y');
  return [...rules, { name: split < 0 ? undefined : text.slice(0, split), anchor: [x, y] }];
}
