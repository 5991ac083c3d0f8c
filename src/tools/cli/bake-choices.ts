// The options of `bake` that choose what is drawn, and as which art.
import { type Command, InvalidArgumentError } from 'commander';
import { parseColor } from '../../math/color.js';
import { colorOfKey } from '../../scene/outfits/outfit-fields.js';
import { stemOf } from '../bake/bake-models.js';
import { type Attachment, type Choices, MAX_MASK_COLORS } from '../bake/page/requests.js';

export interface ChoiceFlags {
  only?: string[];
  skip?: string[];
  layer?: Choices['layers'];
  attach?: Attachment[];
  mask?: Choices['masks'];
}

export function addChoiceOptions(command: Command): Command {
  return command
    .option('--only <nodes>', 'draw only these nodes; * stands for any text', each(listIn))
    .option('--skip <nodes>', 'leave these nodes out', each(listIn))
    .option('--layer <[name=]nodes>', 'draw these nodes apart, to be worn', each(parseLayer))
    .option(
      '--attach <[name=]model@bone[@x,y,z[,rx,ry,rz]]>',
      'draw another model on a bone, to be worn',
      each(parseAttachment),
    )
    .option(
      '--mask <name=materials>',
      'a mask of these materials or #colours, for recolor',
      each(parseMask),
    );
}

/** The option may be repeated. */
function each<T>(parse: (text: string) => T | T[]): (text: string, before?: T[]) => T[] {
  return (text, before = []) => before.concat(parse(text));
}

function listIn(text: string): string[] {
  const items = text.split(',').map((item) => item.trim());
  if (items.includes('')) throw new InvalidArgumentError('Expected names, with commas between.');
  return items;
}

function splitName(text: string): [name: string | undefined, rest: string] {
  const [, name, rest] = /^(?:([^=/\\]+)=)?(.*)$/s.exec(text)!;
  return [name?.normalize(), rest];
}

function parseLayer(text: string): Choices['layers'][number] {
  const [name, nodes] = splitName(text);
  if (name === undefined && /[*,]/.test(nodes)) {
    throw new InvalidArgumentError('Several nodes need a name, as in armor=Chest,Arm*.');
  }
  return { name: name ?? nodes.normalize(), nodes: listIn(nodes) };
}

function parseAttachment(text: string): Attachment {
  const [name, rest] = splitName(text);
  const [, file, bone, place = '0,0,0'] =
    /^(.+?\.gl(?:b|tf))@([^@]+)(?:@(.*))?$/is.exec(rest) ?? [];
  const numbers = place.split(',').map((word) => (word.trim() === '' ? NaN : Number(word)));
  if (!file || ![3, 6].includes(numbers.length) || !numbers.every(Number.isFinite)) {
    throw new InvalidArgumentError('Expected sword.glb@hand, or sword.glb@hand@0,0.1,0,90,0,0.');
  }
  const [x, y, z, aboutX = 0, aboutY = 0, aboutZ = 0] = numbers;
  return {
    name: name ?? stemOf(file),
    file,
    bone,
    offset: [x, y, z],
    degrees: [aboutX, aboutY, aboutZ],
  };
}

function parseMask(text: string): Choices['masks'][number] {
  const [name, rest] = splitName(text);
  if (name === undefined) throw new InvalidArgumentError('Expected team=Cloth, or team=#c04030.');
  if (colorOfKey(name) !== null) {
    throw new InvalidArgumentError(
      `recolor would take "${name}" for a colour; choose another name.`,
    );
  }
  const isColor = (item: string): boolean => /^#([\da-f]{3}){1,2}$/i.test(item);
  const colors = listIn(rest)
    .filter(isColor)
    .map((color) => parseColor(color) >>> 8);
  if (colors.length > MAX_MASK_COLORS) {
    throw new InvalidArgumentError(`A mask may have ${MAX_MASK_COLORS} colours.`);
  }
  return { name, colors, materials: listIn(rest).filter((item) => !isColor(item)) };
}
