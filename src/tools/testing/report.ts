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
import type { Pixels } from './picture.js';
import { encodePng } from './png.js';
import { REPORT_STYLE } from './report-style.js';

/** More rows than anyone reads would only make the page slow. The JSON has them all. */
const MAX_LISTED_PAIRS = 1000;
const DIFFERENT = [255, 0, 64, 255];
const BOTH_WRONG = [255, 140, 0, 255];

type Paired = Pick<Comparison, 'pairs' | 'pairMap'>;

/** One self-contained HTML page: both pictures under a slider, the difference, and the pairs at fault. */
export async function reportPage(comparison: Comparison, title: string): Promise<string> {
  const { default: script } = await import('./page/report.js?script');
  const { mode, against, width, height, pictures, pairs, bothWrong } = comparison;
  const size = `width="${width}" height="${height}"`;
  const isClear = pairs.length + bothWrong.pairs.length === 0;
  const verdict = describeVerdict(comparison);
  const rightOf = (pair: ComparedPair): string =>
    verdict && `Right: ${describeRight(pair, comparison)}.`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}: ${mode} against ${against}</title>
<style>${REPORT_STYLE}</style>
<header>
  <h1>${escapeHtml(title)}</h1>
  <p>${mode} against ${against}: <b>${count(comparison.differentPixels)}</b> of ${count(width * height)} pixels differ. ${verdict} ${escapeHtml(describeOmissions(comparison))}</p>
</header>
<main class="${width > 1.2 * height ? 'wide' : ''}">
  <figure>
    <figcaption>${mode} <input id="slider" type="range" max="${width}" aria-label="Divider"> ${against}</figcaption>
    <svg id="both" viewBox="0 0 ${width} ${height}" role="img" aria-label="Both pictures">
      <clipPath id="left-part"><rect ${size}/></clipPath>
      <clipPath id="right-part"><rect ${size}/></clipPath>
      <image clip-path="url(#left-part)" ${size} href="${dataUrl(pictures.mode)}"/>
      <g clip-path="url(#right-part)"><image id="against" ${size} href="${dataUrl(pictures.against)}"/></g>
      <line id="divider" y2="${height}"/>
      <rect class="halo"/><rect class="frame"/>
    </svg>
  </figure>
  <figure>
    <figcaption>Difference</figcaption>
    <svg id="difference" viewBox="0 0 ${width} ${height}" role="img" aria-label="The different pixels">
      <g class="pale"><use href="#against"/></g>
      <image ${size} href="${dataUrl(markDifferences(comparison))}"/>
      <rect class="halo"/><rect class="frame"/>
      <path class="highlight"/>
    </svg>
  </figure>
</main>
<aside>
  <p>${isClear ? 'No pair is at fault.' : 'Click a pair to highlight it, and again to see the whole picture.'}</p>
  ${pairList(comparison, [`${mode} shows`, `${against} shows`], width, rightOf)}
  ${bothWrong.pixels > 0 ? '<p>The modes agree on these, marked in orange, and are both wrong.</p>' : ''}
  ${pairList(bothWrong, ['both show', 'reference shows'], width, () => '')}
</aside>
<script>${script}</script>
</html>
`;
}

function pairList(
  paired: Paired,
  [one, other]: string[],
  pictureWidth: number,
  noteOn: (pair: ComparedPair) => string,
): string {
  const buttons = outlinePairs(paired, pictureWidth).map((outline, index) => {
    const pair = paired.pairs[index];
    const { x, y, width, height } = pair.bounds;
    return (
      `<button aria-pressed="false" data-bounds="${x} ${y} ${width} ${height}" data-pixels="${outline}">` +
      `<span>${one} <b>${escapeHtml(describeThing(pair.front))}</b><br>` +
      `${other} <b>${escapeHtml(describeThing(pair.back))}</b></span>` +
      `<span>${count(pair.pixels)} px</span>` +
      `<small>${noteOn(pair)} ${pair.cause ? CAUSES[pair.cause] : ''}</small></button>`
    );
  });
  const unlisted = paired.pairs.length - buttons.length;
  if (unlisted > 0) buttons.push(`<p>And ${count(unlisted)} smaller pairs.</p>`);
  return buttons.join('\n  ');
}

/** Each listed pair's pixels as an SVG path, a rectangle for each run in a row. */
function outlinePairs({ pairs, pairMap }: Paired, width: number): string[] {
  const outlines = pairs.slice(0, MAX_LISTED_PAIRS).map(() => '');
  for (let y = 0; y * width < pairMap.length; y++) {
    for (let x = 0, run = 0; x < width; x += run) {
      const pair = pairMap[y * width + x];
      for (run = 1; x + run < width && pairMap[y * width + x + run] === pair;) run++;
      if (pair > 0 && pair <= outlines.length) outlines[pair - 1] += `M${x} ${y}h${run}v1h-${run}z`;
    }
  }
  return outlines;
}

function markDifferences({ width, height, pairMap, bothWrong }: Comparison): Pixels {
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < pairMap.length; pixel++) {
    if (pairMap[pixel] > 0) data.set(DIFFERENT, 4 * pixel);
    else if (bothWrong.pairMap[pixel] > 0) data.set(BOTH_WRONG, 4 * pixel);
  }
  return { width, height, data };
}

function dataUrl(pixels: Pixels): string {
  return `data:image/png;base64,${Buffer.from(encodePng(pixels)).toString('base64')}`;
}

function count(value: number): string {
  return value.toLocaleString('en');
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
