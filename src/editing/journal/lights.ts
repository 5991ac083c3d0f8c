import { checkName, show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { listOf } from '../../math/rules.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Light } from '../../scene/light/light.js';
import { readLight, writeLight } from '../../formats/scene-file/light.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween } from './edits.js';
import { checkOldPlaces, oldPlacesOf } from './generated-ids.js';
import { withIgnored, without } from './ignored.js';
import { noteInHistory } from './patch.js';
import type { Applying, Difference, Kept, Tracker } from './patch.js';
import { isSame } from './same.js';

/** A light's saved form, with what carried it and where that stood. */
interface Form {
  json: Json;
  settings: object;
  parent: Entity | null;
  parentAt: readonly number[] | undefined;
}

/** The saved lights in their order. */
type Lights = Map<Light, Form>;

const checkIds = listOf(checkName);

function savedLightsOf(scene: Scene): Light[] {
  return [...scene.lights.values()].filter(({ isSaved }) => isSaved);
}

/**
 * The key `lights` has `remove`, `add`, `change` and `was`, as a patch has for entities. `order`
 * lists all ids, unless the new lights come last and the others are as they were.
 */
export class LightsTracker implements Tracker {
  private saved: Lights = new Map();
  /** Those that left with their chunks after an edit that is not committed. */
  private readonly away: Lights = new Map();
  private beforeStream = new Set<Light>();

  constructor(
    private readonly scene: Scene,
    private readonly ignored: readonly string[],
  ) {}

  willStream(): void {
    this.beforeStream = new Set(savedLightsOf(this.scene));
  }

  didStream(): void {
    const { saved, away, beforeStream: gone } = this;
    for (const light of savedLightsOf(this.scene)) {
      if (!gone.delete(light) && !away.delete(light)) saved.set(light, this.formOf(light));
    }
    for (const light of gone) {
      const form = this.formOf(light);
      if (isSame(form.json, saved.get(light)?.json)) saved.delete(light);
      else away.set(light, form);
    }
  }

  take(gone: Kept, come: Kept): Difference {
    const { saved: before, away } = this;
    const lights = savedLightsOf(this.scene);
    const isAsBefore = ([light, form]: [Light, Form], i: number): boolean =>
      light === lights[i] && form === this.formOf(light);
    if (away.size === 0 && lights.length === before.size && [...before].every(isAsBefore)) {
      return { forward: {}, backward: {} };
    }
    this.saved = new Map(lights.map((light) => [light, this.formOf(light)]));
    const after = new Map([...this.saved, ...away]);
    away.clear();
    return { forward: between(before, after, come), backward: between(after, before, gone) };
  }

  /** It is written again only if the light has changed. */
  private formOf(light: Light): Form {
    const { settings, parent } = light;
    const held = this.saved.get(light);
    const isAlike = held?.settings === settings && held.parent === parent;
    if (isAlike && isAt(light, held.json.position) && isAt(parent, held.parentAt)) return held;
    const json = without(writeLight(light), this.ignored);
    return { json, settings, parent, parentAt: parent?.position };
  }
}

function isAt(thing: Entity | Light | null, position: unknown): boolean {
  const at = position as number[];
  return thing === null || (thing.x === at[0] && thing.y === at[1] && thing.z === at[2]);
}

function between(from: Lights, to: Lights, added: Kept): Json {
  const remove: string[] = [];
  const change: [string, unknown][] = [];
  const named: Json[] = [];
  for (const [light, old] of from) {
    const now = to.get(light);
    const edits = now ? editsBetween(old.json, now.json) : [];
    // Left alone, it would move or go with its old parent.
    const isCarried = now && (now.parent !== old.parent || !isSame(now.parentAt, old.parentAt));
    if (isCarried && isSame(old.json.position, now.json.position)) {
      edits.push([['position'], now.json.position]);
    }
    if (!now) remove.push(light.id);
    else if (edits.length > 0) change.push([light.id, edits]);
    if (now && edits.length === 0) continue;
    named.push(old.json);
    noteInHistory(light, old.parent);
  }
  const fresh = [...to].filter(([light]) => !from.has(light));
  for (const [light] of fresh) added.lights.set(light.id, light);
  const usual = [...from.keys()].filter((light) => to.has(light));
  usual.push(...fresh.map(([light]) => light));
  const order = [...to.keys()];
  return {
    lights: withoutEmpty({
      remove,
      add: fresh.map(([, { json }]) => json),
      change: Object.fromEntries(change),
      was: oldPlacesOf(named),
      order: isSame(order, usual) ? [] : order.map(({ id }) => id),
    }),
  };
}

/** To be called before entities change, since they carry lights. The result is to be called after. */
export function planLights(applying: Applying): () => void {
  const { scene, patch, kept, onFailure } = applying;
  const section = patch.child('lights');
  section.attempt(() => checkKeys(section.values, ['remove', 'add', 'change', 'was', 'order']));
  checkOldPlaces(section, (id) => scene.lights.get(id));
  const all = [...scene.lights.values()];
  const saved = new Set(savedLightsOf(scene));
  const changes = Object.entries(section.child('change').values).map(([id, edits]) => {
    const field = `change[${show(id)}]`;
    const light = scene.lights.get(id);
    if (!light || !saved.has(light))
      throw section.error(field, `the scene has no light ${show(id)}`);
    const before = writeLight(light);
    const [after, keys] = section.attempt(() => edited(before, field, edits));
    if (keys.has('id')) throw section.error(field, 'a light keeps its id');
    return { light, before, form: section.within(field, after) };
  });
  onFailure(() => {
    setLights(scene, all);
    for (const { light, before } of changes)
      readLight(new Section(before, '', []), scene, light.id);
  });

  return () => {
    for (const { light, form } of changes) {
      light.restore();
      readLight(form, scene, light.id);
    }
    for (const id of section.get('remove', checkIds) ?? []) {
      const light = scene.lights.get(id);
      if (light && saved.has(light)) light.remove();
    }
    const added = section.children('add').map((form) => add(applying, form));
    const isNew = new Set(added);
    // What joined something while that was transient does not come into the save with it.
    for (const light of kept ? savedLightsOf(scene) : []) {
      if (!saved.has(light) && !isNew.has(light)) light.isTransient = true;
    }
    const listed = (section.get('order', checkIds) ?? []).flatMap(
      (id) => scene.lights.get(id) ?? [],
    );
    if (changes.length + added.length + listed.length === 0) return;
    const present = [...all, ...scene.lights.values()].filter(
      (light) => scene.lights.get(light.id) === light && !isNew.has(light),
    );
    setLights(scene, [...listed, ...present, ...added]);
  };
}

function add({ scene, kept }: Applying, section: Section): Light {
  const id = section.attempt(() => checkName('id', section.values.id));
  const old = kept?.lights.get(id);
  if (!kept || !old) {
    if (!scene.lights.has(id)) return readLight(section, scene, id);
    throw section.error('id', `another light already has the id ${show(id)}`);
  }
  // As an entity does, it takes its id back from a transient one.
  old.restore();
  old.isTransient = false;
  const json = withIgnored(section.values, writeLight(old), kept.ignored.lights);
  return readLight(section.within('', json), scene, id);
}

/** A light that is listed twice takes its first place. */
function setLights(scene: Scene, lights: Light[]): void {
  for (const light of scene.lights.values()) light.remove();
  for (const light of lights) light.restore();
}
