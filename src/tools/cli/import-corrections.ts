/** What a user has changed in the atlas that `import` last wrote. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type Atlas, type AtlasProjection, PACKER_NAME } from '../../formats/atlas/atlas.js';
import type { Sprite } from '../../formats/atlas/pack.js';
import { readAtlas } from '../../formats/atlas/read.js';
import { shapesIn } from '../../formats/atlas/read-shapes.js';
import { Fields } from '../../formats/fields.js';
import { InputError } from '../../formats/input-error.js';
import { decodeText, parseJson } from '../../formats/text.js';
import { isRecord } from '../../math/checks.js';
import type { ArtShape } from '../../scene/art/shape-fields.js';
import { readInputFile } from '../testing/files.js';
import type { AtlasContent } from './write-atlas.js';

type Frames = Pick<Sprite, 'name' | 'anchor' | 'duration'>[];
/** Each thing that can be corrected, by a key such as `shapes/wall`. */
type Values = Map<string, unknown>;

/**
 * An imported atlas holds in `meta.found` a digest of each value that was found. One that no longer
 * matches has been corrected, and is kept.
 */
export class Corrections {
  private constructor(
    /** `undefined` stands for what was deleted. */
    private readonly values: Values,
    private readonly digests: Readonly<Record<string, unknown>>,
  ) {}

  /** A file that cannot be read may hold corrections too, so that is an error. */
  static async read(file: string): Promise<Corrections> {
    if (!existsSync(file)) return new Corrections(new Map(), {});
    const json = parseJson(decodeText(await readInputFile(file), file), file);
    const meta = new Fields(json, file).child('meta');
    if (meta.get('app') !== PACKER_NAME) {
      throw new InputError('is no atlas of ours, and would be overwritten', { file });
    }
    const atlas = await readAtlas(file, readInputFile);
    const now = valuesOf(
      atlas,
      atlas.pages.flatMap(({ frames }) => frames),
    );
    const digests = meta.child('found').values;
    // `pack` and `bake` write no digests, and nothing of theirs is a correction.
    const keys = meta.has('found') ? new Set([...now.keys(), ...Object.keys(digests)]) : [];
    const changed = [...keys].filter((key) => digestOf(now.get(key)) !== digests[key]);
    return new Corrections(new Map(changed.map((key) => [key, now.get(key)])), digests);
  }

  get projection(): AtlasProjection | undefined {
    return this.values.get('projection') as AtlasProjection | undefined;
  }

  anchorOf(frame: string): [number, number] | undefined {
    return this.values.get(`anchors/${frame}`) as [number, number] | undefined;
  }

  /** Gives the atlas to write, and the keys of the corrections in it. */
  applyTo(
    found: AtlasContent,
    isProjectionGiven: boolean,
  ): { content: AtlasContent; kept: Set<string> } {
    const values = valuesOf(found, found.sprites);
    const digests = new Map([...values].map(([key, value]) => [key, digestOf(value)]));
    const kept = new Set(this.values.keys());
    if (isProjectionGiven) kept.delete('projection');
    for (const key of kept) {
      values.set(key, this.values.get(key));
      // The fit has followed some corrections, which must not come to look found.
      if (digests.has(key)) digests.set(key, (this.digests[key] as string | undefined) ?? '');
    }
    const tableOf = <T>(table: string): [name: string, value: T][] =>
      [...values]
        .filter(([key, value]) => key.startsWith(`${table}/`) && value !== undefined)
        .map(([key, value]) => [key.slice(table.length + 1), value as T]);

    // A correction goes with the pictures that it names.
    const names = new Set(found.sprites.map(({ name }) => name));
    const exist = (shown: string[]): boolean => shown.every((name) => names.has(name));
    const animations = tableOf<{ frames: string[]; loop: boolean }>('animations')
      .filter(([, { frames }]) => exist(frames))
      .map(([name, { frames, loop }]) => ({
        name,
        loop,
        frames: frames.map((frame) => ({ frame, duration: 0 })),
      }));
    for (const { name } of animations) names.add(name);
    const projection = (values.get('projection') ?? found.projection) as AtlasProjection;
    const shapes = Object.fromEntries(tableOf<ArtShape>('shapes'));
    // Shapes that were found are in the levels that were found.
    for (const [name, shape] of shapesIn(projection, { shapes, projection: found.projection })) {
      if (kept.has(`shapes/${name}`) || shape === shapes[name]) continue;
      shapes[name] = shape;
      digests.set(`shapes/${name}`, digestOf(shape));
    }
    const content = {
      ...found,
      sprites: found.sprites.map((sprite) => ({
        ...sprite,
        duration: values.get(`durations/${sprite.name}`) as number | undefined,
      })),
      animations,
      views: Object.fromEntries(tableOf<string[]>('views').filter(([, views]) => exist(views))),
      shapes,
      projection,
      antialias: values.get('antialias') as boolean | undefined,
      found: Object.fromEntries([...digests].sort(([a], [b]) => (a < b ? -1 : 1))),
    };
    return { content, kept };
  }
}

function valuesOf(atlas: Omit<Atlas, 'pages'>, frames: Frames): Values {
  const entries = [
    ['projection', atlas.projection],
    ['antialias', atlas.antialias],
    ...Object.entries(atlas.shapes ?? {}).map(([name, shape]) => [`shapes/${name}`, shape]),
    ...Object.entries(atlas.views).map(([name, views]) => [`views/${name}`, views]),
    ...atlas.animations.map(({ name, frames: steps, loop }) => [
      `animations/${name}`,
      { frames: steps.map(({ frame }) => frame), loop },
    ]),
    ...frames.map(({ name, anchor }) => [`anchors/${name}`, anchor]),
    ...frames.map(({ name, duration }) => [`durations/${name}`, duration]),
  ] as [string, unknown][];
  return new Map(entries.filter(([, value]) => value !== undefined));
}

/** The order of an object's keys does not count. */
function digestOf(value: unknown): string {
  const text = JSON.stringify(value ?? null, (_, item: unknown) =>
    isRecord(item)
      ? Object.entries(item)
          .filter(([, one]) => one !== undefined)
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : item,
  );
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}
