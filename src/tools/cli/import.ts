import { resolve } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_FRAME_SECONDS } from '../../formats/atlas/atlas.js';
import type { Sprite } from '../../formats/atlas/pack.js';
import { shapesIn } from '../../formats/atlas/read-shapes.js';
import { fitArt, type FittedArt } from '../../formats/found-art/fit-art.js';
import { splitSheet } from '../../formats/found-art/split-sheet.js';
import { InputError } from '../../formats/input-error.js';
import { extensionOf } from '../../formats/paths.js';
import { show } from '../../math/checks.js';
import { FEWEST_ON_SHEET } from '../art/import-pictures.js';
import { encodePng } from '../testing/png.js';
import { Corrections } from './import-corrections.js';
import { type Entry, entriesOf, printSummary, summaryJson } from './import-report.js';
import { drawFits } from './import-sheet.js';
import { parsePositive } from './options.js';
import { earlierOutputs, readSprites } from './pack-inputs.js';
import type { MapFlags } from './pack-maps.js';
import { addDepthRangeOption } from './pack.js';
import { showProgress } from './progress.js';
import { type AtlasContent, withRoomFor, writeAtlas } from './write-atlas.js';

interface ImportFlags extends MapFlags {
  output: string;
  tileW?: number;
  tileH?: number;
  json?: boolean;
}

/** Most packs then have one page, and so one file to correct. */
const PAGE_SIDE = 4096;

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('make an atlas from bare pictures, and find their feet, views and shapes')
    .argument('<pictures...>', 'a folder, a sheet, images, patterns, or an atlas')
    .requiredOption('-o, --output <atlas.json>', 'the atlas; its pictures are written beside it')
    .option('--tile-w <pixels>', "the width of a cell's diamond (default: found)", parsePositive)
    .option('--tile-h <pixels>', 'its height (default: found)', parsePositive)
    .option('--json', 'print the projection and each shape as JSON');
  addDepthRangeOption(command).action(importArt);
}

async function importArt(inputs: string[], flags: ImportFlags): Promise<void> {
  const { output } = flags;
  if (extensionOf(output) !== 'json') {
    throw new InputError('the output must be a .json file', { file: output });
  }
  const sheetFile = output.replace(/json$/i, 'fits.png');
  const corrections = await Corrections.read(output);
  const skip = new Set([...(await earlierOutputs(output)), resolve(sheetFile)]);
  const read = await readSprites(inputs, skip, flags, showProgress('Reading'));
  const { sprites, isSheet } = picturesOf(read, flags.tileW);

  const anchors = sprites.flatMap(({ name, anchor }) => {
    const known = corrections.anchorOf(name) ?? anchor;
    return known ? [[name, known] as const] : [];
  });
  const fitted = fitArt(Object.fromEntries(sprites.map(({ name, pixels }) => [name, pixels])), {
    tileWidth: flags.tileW ?? corrections.projection?.tileWidth,
    tileHeight: flags.tileH ?? (flags.tileW ? undefined : corrections.projection?.tileHeight),
    anchors: Object.fromEntries(anchors),
    ignoreNames: isSheet,
    onProgress: showProgress('Fitting'),
  });
  const found = atlasOf(fitted, { ...read, sprites });
  const { content, kept } = corrections.applyTo(found, Boolean(flags.tileW ?? flags.tileH));
  const entries: Entry[] = entriesOf(fitted.art, content, kept);
  await writeAtlas(output, content, withRoomFor(sprites, PAGE_SIDE), {
    files: { [sheetFile]: encodePng(drawFits(entries, content)) },
    isQuiet: flags.json,
  });

  for (const warning of fitted.warnings) {
    console.error(`dimetric: warning: ${warning}; give --tile-w and --tile-h if it is wrong`);
  }
  if (flags.json) console.log(JSON.stringify(summaryJson(entries, content)));
  else printSummary(entries, content, sheetFile);
}

/** Loose images lose their extensions, and a lone one is cut up if it is a sheet. */
function picturesOf(
  { sprites, animations, views }: AtlasContent,
  tileWidth?: number,
): { sprites: Sprite[]; isSheet: boolean } {
  // Their animations and views name them as they are.
  if (animations.length > 0 || Object.keys(views).length > 0) return { sprites, isSheet: false };
  const files = new Map<string, string>();
  const named = sprites.map((sprite) => {
    const name = sprite.name.replace(/(?<=.)\.(png|jpe?g)$/i, '');
    const twin = files.get(name);
    if (twin)
      throw new InputError(`${show(twin)} and ${show(sprite.name)} would both be ${show(name)}`);
    files.set(name, sprite.name);
    return { ...sprite, name };
  });
  const [{ name, pixels, depth, normal }] = named;
  const cells = named.length === 1 && !depth && !normal ? [...splitSheet(pixels, tileWidth)] : [];
  if (cells.length < FEWEST_ON_SHEET) return { sprites: named, isSheet: false };
  return {
    sprites: cells.map(([place, cell]) => ({ name: `${name}/${place}`, pixels: cell })),
    isSheet: true,
  };
}

/** What an atlas among the inputs says itself is kept. */
function atlasOf(fitted: FittedArt, read: AtlasContent): AtlasContent {
  const stated = new Set(read.animations.map(({ name }) => name));
  const animations = Object.entries(fitted.animations)
    .filter(([name]) => !stated.has(name))
    .map(([name, frames]) => ({
      name,
      frames: frames.map((frame) => ({ frame, duration: DEFAULT_FRAME_SECONDS })),
      loop: true,
    }));
  const { resolution } = read;
  const { tileWidth, tileHeight, unitZ } = fitted.projection;
  const projection = {
    tileWidth: tileWidth / resolution,
    tileHeight: tileHeight / resolution,
    unitZ: unitZ / resolution,
  };
  return {
    ...read,
    sprites: read.sprites.map((sprite) => ({
      ...sprite,
      anchor: [...fitted.anchors[sprite.name]],
    })),
    animations: [...read.animations, ...animations],
    views: { ...fitted.views, ...read.views },
    shapes: { ...fitted.shapes, ...Object.fromEntries(shapesIn(projection, read)) },
    projection,
    antialias: read.antialias ?? fitted.antialias,
  };
}
