/** What `import` says of the things that it found. */
import type { FittedThing } from '../../formats/found-art/fit-art.js';
import type { ArtShape } from '../../scene/art/shape-fields.js';
import { boxesOf } from '../../scene/art/shape.js';
import type { AtlasContent } from './write-atlas.js';

/** A thing as the atlas has it, after any corrections. */
export interface Entry extends FittedThing {
  isCorrected: boolean;
}

const KINDS = { floor: 'floors', box: 'boxes', ramp: 'ramps', card: 'cards' };

export function entriesOf(
  things: FittedThing[],
  content: AtlasContent,
  kept: Set<string>,
): Entry[] {
  const shapes = new Map(Object.entries(content.shapes ?? {}));
  const views = new Map(Object.entries(content.views));
  return things.map((thing) => {
    const shape = shapes.get(thing.name) ?? {};
    const isCorrected = kept.has(`shapes/${thing.name}`);
    return {
      ...thing,
      ...(isCorrected && { kind: kindOf(shape), doubt: undefined }),
      views: views.get(thing.name) ?? thing.views,
      shape,
      isCorrected,
    };
  });
}

function kindOf({ size, parts, ramp, solid, walkable }: ArtShape): Entry['kind'] {
  if (ramp) return 'ramp';
  if (!size && !parts) return 'card';
  return walkable && !solid ? 'floor' : 'box';
}

export function summaryJson(entries: Entry[], { projection }: AtlasContent): object {
  const short = (lengths: readonly number[] | null): number[] | null =>
    lengths && lengths.map((length) => Number(length.toFixed(6)));
  const art = entries.map(({ name, kind, views, shape, doubt }) => {
    const { size, offset = size && [0, 0, 0] } = boxesOf(shape);
    const { parts, ramp, solid, walkable } = shape;
    return {
      name,
      kind,
      views: views.length,
      size: short(size),
      offset: short(offset),
      parts,
      ramp,
      solid,
      walkable,
      doubt,
    };
  });
  return { projection, art };
}

export function printSummary(entries: Entry[], { projection }: AtlasContent, sheet: string): void {
  const list = (label: string, listed: Entry[]): void => {
    if (listed.length > 0)
      console.log(`${label} (${listed.length}): ${listed.map(({ name }) => name).join(', ')}`);
  };
  console.log(`${sheet}: each shape over its art`);
  console.log(`tiles: ${projection?.tileWidth}×${projection?.tileHeight}`);
  for (const [kind, label] of Object.entries(KINDS)) {
    list(
      label,
      entries.filter((entry) => entry.kind === kind),
    );
  }
  list(
    'corrections kept',
    entries.filter(({ isCorrected }) => isCorrected),
  );
  for (const { name, doubt } of entries)
    if (doubt) console.log(`doubtful: ${name} stays a card: ${doubt}`);
}
