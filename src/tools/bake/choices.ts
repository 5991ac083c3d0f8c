// Holds the names that the options give to those that the models have, before anything is drawn.
import { InputError } from '../../formats/input-error.js';
import { show } from '../../math/checks.js';
import type { ModelFile } from './model-file.js';
import type { Choices } from './page/requests.js';
import { fitsAny } from './patterns.js';

const MOST_LISTED = 60;

export function namesIn({ json }: ModelFile, list: 'nodes' | 'materials'): string[] {
  const items = (json as Record<string, { name?: unknown }[] | undefined>)[list] ?? [];
  return items.flatMap(({ name }) => (typeof name === 'string' && name !== '' ? name : []));
}

/** Each pattern must fit something, in at least one of the models. */
export function checkChoices(
  { only, skip, layers, attachments, masks }: Choices,
  known: { nodes: string[]; materials: string[] },
): void {
  const check = (place: string, patterns: string[], kind: string, names: string[]): void => {
    const missing = patterns.find((pattern) => !names.some((name) => fitsAny([pattern], name)));
    if (missing === undefined) return;
    const all = [...new Set(names)];
    const list = all.slice(0, MOST_LISTED).join(', ') + (all.length > MOST_LISTED ? ', …' : '');
    const reason = `no model has a ${kind} named ${show(missing)}; they have ${list || 'none'}`;
    throw new InputError(reason, { place });
  };
  check('--only', only, 'node', known.nodes);
  check('--skip', skip, 'node', known.nodes);
  for (const { nodes } of layers) check('--layer', nodes, 'node', known.nodes);
  for (const { bone } of attachments) check('--attach', [bone], 'node', known.nodes);
  for (const { materials } of masks) check('--mask', materials, 'material', known.materials);
}
