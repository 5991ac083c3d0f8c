import { keepMarks } from '../marks/keeper.js';
import { Entity } from '../scene/entities/entity.js';
import type { MarkKind } from '../scene/marks/kinds.js';
import type { Mark } from '../scene/marks/mark.js';
import type { Scene } from '../scene/scene.js';

type Settings = Record<string, unknown>;

/** It waits for an entity that the scene does not have yet. */
const MAY_LACK_ANY = (): boolean => true;

/** @internal A line or a text that is kept in step with settings that are stated whole, again and again. */
export class TrackedMark<Kind extends Mark = Mark> {
  readonly mark: Kind;
  /** For each setting that it was last given, something that is the same for as long as that is. */
  private given: Settings = {};

  /** It takes over the scene's mark of this id, if there is one. */
  constructor(
    private readonly kind: MarkKind<Kind>,
    readonly scene: Scene,
    id: string,
  ) {
    this.mark = (scene[kind.key].get(id) as Kind | undefined) ?? kind.create(scene, id);
  }

  /**
   * Checks some settings, and gives what applies them and puts the mark in its scene. Only those that have
   * changed are set, so nothing else is laid out again, and what other code has set stays.
   */
  plan(settings: Settings): () => void {
    const { kind, scene, mark, given: before } = this;
    const given: Settings = {};
    const patch: Settings = {};
    for (const key in before) if (!(key in settings)) patch[key] = undefined;
    for (const key in settings) {
      given[key] = fingerprintOf(key, settings[key]);
      if (given[key] !== before[key]) patch[key] = settings[key];
    }
    const hasChanged = mark.removed || Object.keys(patch).length > 0;
    if (hasChanged) mark.checked(patch, MAY_LACK_ANY);
    return () => {
      this.given = given;
      if (!hasChanged) return;
      mark.apply(patch, MAY_LACK_ANY);
      if (!scene[kind.key].has(mark.id)) mark.enter();
      keepMarks(scene);
    };
  }
}

/** A list or a point may be a new object each time, or be changed in place. */
function fingerprintOf(key: string, value: unknown): unknown {
  if (typeof value !== 'object' || key === 'data') return value;
  const plain = (one: unknown): unknown => (one instanceof Entity ? one.id : one);
  return JSON.stringify(Array.isArray(value) ? value.map(plain) : plain(value));
}
