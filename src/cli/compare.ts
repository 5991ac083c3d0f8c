import { InvalidArgumentError, type Command } from 'commander';
import { CAUSES, describeThing, type Comparison } from '../compare/index.js';
import { extensionOf } from '../formats/paths.js';
import { compare, type CompareOptions } from '../testing/compare.js';
import { addInput, loadInput } from './input.js';
import { backgroundOption, modeOption, timeOption, viewOption, zoomOption } from './options.js';
import { showProgress } from './progress.js';

const PICTURES_DIFFER = 1;
const MAX_LISTED_PAIRS = 20;

/** This also keeps a slip such as `--report scene.json` from replacing an input. */
function parseReport(file: string): string {
  if (file !== '' && ['html', 'htm', ''].includes(extensionOf(file))) return file;
  throw new InvalidArgumentError('The report is a web page, so its name should end in .html.');
}

function asJson({ differentPixels, pairs }: Comparison): string {
  return JSON.stringify({
    differentPixels,
    pairs: pairs.map(({ front, back, pixels, cause }) => ({ front, back, pixels, cause })),
  });
}

function asText({ mode, against, differentPixels, width, height, pairs }: Comparison): string {
  const summary = `${mode} against ${against}: ${differentPixels} of ${width * height} pixels differ`;
  if (pairs.length === 0) return summary;
  const listed = pairs.slice(0, MAX_LISTED_PAIRS);
  const rows = [
    ['pixels', `${mode} shows`, `${against} shows`, 'cause'],
    ...listed.map(({ front, back, pixels, cause }) =>
      [`${pixels}`, describeThing(front), describeThing(back), cause ?? ''].map(printable),
    ),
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
  const causes = new Set(
    listed.flatMap(({ cause }) => (cause ? `${cause}: ${CAUSES[cause]}` : [])),
  );
  return [summary, table.join('\n'), [...causes].join('\n')].join('\n\n').trimEnd();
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
    .description('draw in two modes, and name the things that they order differently')
    .addOption(modeOption('--mode <mode>', 'the first mode', 'zbuffer'))
    .addOption(modeOption('--against <mode>', 'the mode to compare it with', 'tuple'))
    .addOption(viewOption())
    .addOption(zoomOption())
    .addOption(backgroundOption())
    .addOption(timeOption())
    .option('--json', 'print the result as JSON')
    .option('--report <file>', 'write an HTML page with the pictures and the pairs', parseReport);
  addInput(command).action(async (file: string, flags: CompareOptions & { json?: boolean }) => {
    const scene = await loadInput(file, flags);
    const comparison = await compare(scene, { ...flags, onProgress: showProgress('Comparing') });
    console.log(flags.json ? asJson(comparison) : asText(comparison));
    if (comparison.differentPixels > 0) process.exitCode = PICTURES_DIFFER;
  });
}
