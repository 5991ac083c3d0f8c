import { linesOf } from '../../scene/marks/typesetter.js';
import type { Scene } from '../../scene/scene.js';
import { withCalls } from './headless.js';

/** Gives a scene the widths that its present texts have in the headless browser, for its bounds and its picks. */
export async function measureTexts(scene: Scene): Promise<void> {
  if (scene.texts.size === 0) return;
  const keyOf = (lines: readonly string[], font: string): string => JSON.stringify([lines, font]);
  const texts = [...scene.texts.values()].map(({ text, font }) => ({ lines: linesOf(text), font }));
  const measured = await withCalls((call) => call('measureTexts', texts));
  const widths = new Map(texts.map(({ lines, font }, i) => [keyOf(lines, font), measured[i]]));
  scene.typesetter = { revision: 0, measure: (lines, font) => widths.get(keyOf(lines, font)) };
}
