import { show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Art } from '../../scene/art/art.js';
import type { SceneImage } from '../../scene/art/image.js';
import { ART_TABLES, checkAtlases } from '../../formats/scene-file/art.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Applying, Difference, Tracker } from './patch.js';
import { isSame } from './same.js';

/** Saved forms by name. Those that a save would not mention are absent. */
type Table = Map<string, unknown>;

function savedFormOf(art: Art, key: string, item: object | undefined): unknown {
  return item === undefined || art.fromAtlas.has(item)
    ? null
    : ART_TABLES[key].write(item, {}, art);
}

/**
 * The key `art` holds each table's entries that changed, whole, and `null` for one that has gone.
 * If the list `atlases` changed, it is there, and `oldAtlases` too.
 */
export class ArtTracker implements Tracker {
  private readonly tables = new Map<string, Table>();
  private atlases: string[] = [];
  private revision = -1;
  /** Writing an image's pixels is slow. Other items are replaced, and never changed. */
  private readonly written = new WeakMap<object, { revision?: number; json: unknown }>();

  private beforeStream = { revision: -1, tables: [] as Table[] };

  constructor(private readonly art: Art) {}

  willStream(): void {
    const { revision } = this.art;
    if (revision === this.beforeStream.revision) return;
    this.beforeStream = {
      revision,
      tables: Object.keys(ART_TABLES).map((key) => this.tableOf(key)),
    };
  }

  didStream(): void {
    const before = this.beforeStream;
    this.willStream();
    for (const [i, key] of before === this.beforeStream ? [] : Object.keys(ART_TABLES).entries()) {
      const changed = changedEntries(before.tables[i], this.beforeStream.tables[i]);
      for (const [name, json] of Object.entries(changed)) {
        if (json === null) this.tables.get(key)?.delete(name);
        else this.tables.get(key)?.set(name, json);
      }
    }
  }

  take(): Difference {
    const { art, atlases } = this;
    const forward: Record<string, object> = {};
    const backward: Record<string, object> = {};
    for (const key of art.revision === this.revision ? [] : Object.keys(ART_TABLES)) {
      const before = this.tables.get(key) ?? new Map();
      const after = this.tableOf(key);
      this.tables.set(key, after);
      forward[key] = changedEntries(before, after);
      backward[key] = changedEntries(after, before);
    }
    this.revision = art.revision;
    this.atlases = [...art.atlases];
    const isAlike = isSame(atlases, this.atlases);
    return {
      forward: {
        art: {
          ...withoutEmpty(forward),
          ...(!isAlike && { atlases: this.atlases, oldAtlases: atlases }),
        },
      },
      backward: {
        art: { ...withoutEmpty(backward), ...(!isAlike && { atlases, oldAtlases: this.atlases }) },
      },
    };
  }

  private tableOf(key: string): Table {
    const table: Table = new Map();
    for (const [name, item] of ART_TABLES[key].items(this.art)) {
      const { revision } = item as Partial<SceneImage>;
      let entry = this.written.get(item);
      if (entry === undefined || entry.revision !== revision) {
        this.written.set(item, (entry = { revision, json: savedFormOf(this.art, key, item) }));
      }
      if (entry.json !== null) table.set(name, entry.json);
    }
    return table;
  }
}

function changedEntries(before: Table, after: Table): Json {
  const gone = [...before.keys()].filter((name) => !after.has(name)).map((name) => [name, null]);
  const set = [...after].filter(([name, json]) => !isSame(json, before.get(name)));
  return Object.fromEntries([...gone, ...set]);
}

export function applyArt({ scene: { art }, patch, onFailure }: Applying): void {
  const section = patch.child('art');
  const keys = Object.keys(ART_TABLES);
  patch.attempt(() => checkKeys(section.values, ['atlases', 'oldAtlases', ...keys], 'art'));
  const before: Json = section.values.atlases === undefined ? {} : { atlases: [...art.atlases] };
  for (const key of keys) {
    const items = ART_TABLES[key].items(art);
    const names = Object.keys(section.child(key).values);
    before[key] = Object.fromEntries(
      names.map((name) => [name, savedFormOf(art, key, items.get(name))]),
    );
  }
  const loaded = Object.keys(section.child('images').values).flatMap((name) => {
    const image = art.images.get(name);
    return image ? [{ ...image }] : [];
  });
  onFailure(() => putArt(new Section(before, '', []), art, loaded));
  putArt(section, art, loaded);
}

function putArt(section: Section, art: Art, loaded: SceneImage[]): void {
  const atlases = section.get('atlases', checkAtlases);
  if (atlases) {
    const known = section.get('oldAtlases', checkAtlases) ?? [...art.atlases];
    const gained = [...art.atlases].filter((path) => !known.includes(path));
    art.atlases.clear();
    for (const path of [...atlases, ...gained]) art.addAtlas(path);
  }

  const entries = Object.keys(ART_TABLES).flatMap((key) =>
    Object.entries(section.child(key).values).map(([name, json]) => ({ key, name, json })),
  );
  // All is taken out first, since an old frame may not fit a new image, or an old map its new owner.
  for (const { key, name } of entries.toReversed()) {
    const item = ART_TABLES[key].items(art).get(name);
    if (item !== undefined && !art.fromAtlas.has(item)) ART_TABLES[key].clear(art, name);
  }
  for (const { key, name, json } of entries) {
    if (json !== null) ART_TABLES[key].read(section, `${key}[${show(name)}]`, json, name, art);
  }
  for (const { key, name, json } of entries) {
    if (key === 'images' && json === null && art.isUnused(name)) art.removeImage(name);
  }
  // A file that was read need not be read again.
  for (const { name, options, pixels } of loaded) {
    const now = art.images.get(name);
    const isAlike =
      now?.options.src === options.src &&
      now?.options.transparentColor === options.transparentColor;
    if (pixels && now?.pixels === null && isAlike) {
      section.attempt(
        () => art.adopt(name, pixels),
        () => `images[${show(name)}]`,
      );
    }
  }
}
