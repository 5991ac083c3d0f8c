import type { Json } from '../../formats/scene-file/saved-form.js';
import { without } from './ignored.js';
import { frozen, isAsTaken } from './snapshot.js';

/** The saved forms of some things. One is written again only when its stamp or its `data` differs. */
export class Mirror<Thing extends object> {
  private readonly entries = new WeakMap<Thing, { stamp: unknown; json: Json }>();
  private readonly followsData: boolean;

  /** The forms lack the keys that are `ignored`. */
  constructor(private readonly ignored: readonly string[] = []) {
    this.followsData = !ignored.includes('data');
  }

  formOf(thing: Thing, stamp: unknown, data: unknown, write: (thing: Thing) => Json): Json {
    const entry = this.entries.get(thing);
    const isStamped = entry !== undefined && entry.stamp === stamp;
    if (isStamped && (!this.followsData || isAsTaken(data, entry.json.data))) return entry.json;
    const json = frozen(without(write(thing), this.ignored));
    this.entries.set(thing, { stamp, json });
    return json;
  }
}
