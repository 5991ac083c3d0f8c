import type { Measure, RenderRow } from './rendering.js';
import { PEERS, SCENES, type EngineName } from './scenes.js';

const LABELS: Partial<Record<EngineName, string>> = { dimetric: 'Dimetric', ...PEERS };
const PANELS: { measure: Measure; title: string; left: number }[] = [
  { measure: 'frameMs', title: 'Whole frame, ms', left: 140 },
  { measure: 'mainMs', title: 'Main thread, ms', left: 460 },
];
const WIDTH = 780;
const LONGEST_BAR = 260;
const LINE = 18;

function text(x: number, y: number, content: string | number, bold = false): string {
  return `<text x="${x}" y="${y}"${bold ? ' font-weight="bold"' : ''}>${content}</text>`;
}

/** A bar chart of every scene that has peers, as SVG. Each scene's bars have their own scale. */
export function drawChart(rows: RenderRow[]): string {
  const parts = PANELS.map(({ title, left }) => text(left, 24, `${title} (less is better)`, true));
  let y = 24;
  for (const scene of SCENES) {
    const group = rows.filter((row) => row.scene === scene.name && row.engine in LABELS);
    if (group.length < 2) continue;
    parts.push(text(16, (y += 1.5 * LINE), `${scene.name}: ${scene.holds}`, true));
    for (const row of group) {
      const color = row.engine === 'dimetric' ? '#1f7a4d' : '#a3adb8';
      parts.push(text(16, (y += LINE), LABELS[row.engine]!));
      for (const { measure, left } of PANELS) {
        const longest = Math.max(...group.map((other) => other[measure]));
        const width = Math.max(1, Math.round((LONGEST_BAR * row[measure]) / longest));
        parts.push(
          `<rect x="${left}" y="${y - 11}" width="${width}" height="13" fill="${color}"/>`,
        );
        parts.push(text(left + width + 6, y, row[measure]));
      }
    }
  }
  const size = `width="${WIDTH}" height="${y + LINE}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH} ${y + LINE}" font-family="sans-serif" font-size="13" fill="#1c2128">`,
    '<title>Frame times of Dimetric and its peers</title>',
    `<rect ${size} fill="#fff"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n');
}
