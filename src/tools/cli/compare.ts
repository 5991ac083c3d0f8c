import { InvalidArgumentError, type Command } from 'commander';
import {
  CAUSES,
  describeThing,
  type ComparedPair,
  type Comparison,
} from '../../reference/compare/index.js';
import {
  describeOmissions,
  describeRight,
  describeVerdict,
} from '../../reference/compare/words.js';
import { extensionOf } from '../../formats/paths.js';
import { compare, type CompareOptions } from '../testing/compare.js';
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

const NOT_CLEAR = 1;
const MAX_LISTED_PAIRS = 20;

/** This also keeps a slip such as `--report scene.json` from replacing an input. */
function parseReport(file: string): string {
  if (file !== '' && ['html', 'htm', ''].includes(extensionOf(file))) return file;
  throw new InvalidArgumentError('The report is a web page, so its name should end in .html.');
}

function pairAsJson({ front, back, pixels, cause, right }: ComparedPair): object {
  return { front, back, pixels, cause, right };
}

function asJson(comparison: Comparison): string {
  const { differentPixels, pairs, wrongPixels, bothWrong, materialsLeftOut } = comparison;
  return JSON.stringify({
    differentPixels,
    pairs: pairs.map(pairAsJson),
    wrongPixels,
    bothWrong: { pixels: bothWrong.pixels, pairs: bothWrong.pairs.map(pairAsJson) },
    ...(materialsLeftOut.length > 0 && { materialsLeftOut }),
  });
}

function asText(comparison: Comparison): string {
  const { mode, against, differentPixels, width, height, pairs, bothWrong } = comparison;
  const summary = `${mode} against ${against}: ${differentPixels} of ${width * height} pixels differ`;
  const verdict = describeVerdict(comparison);
  const rightOf = (pair: ComparedPair): string => describeRight(pair, comparison);
  const listed = [pairs, bothWrong.pairs].flatMap((all) => all.slice(0, MAX_LISTED_PAIRS));
  const causes = new Set(
    listed.flatMap(({ cause }) => (cause ? `${cause}: ${CAUSES[cause]}` : [])),
  );
  const paragraphs = [
    [summary, verdict, describeOmissions(comparison)].filter(Boolean).join('\n'),
    asTable(pairs, [`${mode} shows`, `${against} shows`], verdict ? rightOf : null),
    asTable(bothWrong.pairs, ['both show', 'reference shows'], null),
    [...causes].join('\n'),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function asTable(
  pairs: ComparedPair[],
  sides: string[],
  rightOf: ((pair: ComparedPair) => string) | null,
): string {
  if (pairs.length === 0) return '';
  const listed = pairs.slice(0, MAX_LISTED_PAIRS);
  const rows = [
    ['pixels', ...sides, 'cause', rightOf ? 'right' : ''],
    ...listed.map((pair) => {
      const things = [pair.front, pair.back].map((thing) => printable(describeThing(thing)));
      return [`${pair.pixels}`, ...things, pair.cause ?? '', rightOf?.(pair) ?? ''];
    }),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const table = rows.map((row) =>
    row
      .map((cell, i) => (i === 0 ? cell.padStart(widths[i]) : cell.padEnd(widths[i])))
      .join('  ')
      .trimEnd(),
  );
  if (pairs.length > listed.length)
    table.push(`and ${pairs.length - listed.length} more pairs; --json lists them all`);
  return table.join('\n');
}

/** A name from a file must not move the cursor or start a line of its own. */
function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('draw in two modes, and name the things that they order differently or wrongly')
    .addOption(modeOption('--mode <mode>', 'the first mode', 'zbuffer'))
    .addOption(modeOption('--against <mode>', 'the mode to compare it with', 'tuple'))
    .addOption(viewOption())
    .addOption(zoomOption())
    .addOption(backgroundOption())
    .addOption(turnOption())
    .addOption(timeOption())
    .option('--json', 'print the result as JSON')
    .option('--report <file>', 'write an HTML page with the pictures and the pairs', parseReport);
  addInput(command).action(async (file: string, flags: CompareOptions & { json?: boolean }) => {
    const scene = await loadInput(file, flags);
    const comparison = await compare(scene, { ...flags, onProgress: showProgress('Comparing') });
    console.log(flags.json ? asJson(comparison) : asText(comparison));
    if (comparison.differentPixels + comparison.bothWrong.pixels > 0) process.exitCode = NOT_CLEAR;
  });
}
