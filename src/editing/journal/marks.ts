import { readMark, savedMarksOf, writeMark } from '../../formats/scene-file/marks.js';
import { withoutEmpty } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { MarkKind } from '../../scene/marks/kinds.js';
import { checkName, show } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { listOf } from '../../math/rules.js';
import type { Mark } from '../../scene/marks/mark.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween } from './edits.js';
import { withIgnored } from './ignored.js';
import { Mirror } from './mirror.js';
import type { Applying, Difference, Kept, Tracker } from './patch.js';
import { isSame } from './same.js';

/** The saved marks of one kind in their order, with their saved forms. */
type Forms = Map<Mark, Json>;

const checkIds = listOf(checkName);
/** A mark outlasts the entities that it follows, so a patch may name any. */
const ANY = (): boolean => true;

/** The keys `lines` and `texts` have `remove`, `add`, `change` and `order`, as `lights` has. */
export class MarksTracker implements Tracker {
  private saved: Forms = new Map();
  private readonly mirror: Mirror<Mark>;

  constructor(
    private readonly kind: MarkKind,
    private readonly scene: Scene,
    ignored: readonly string[],
  ) {
    this.mirror = new Mirror(ignored);
  }

  take(gone: Kept, come: Kept): Difference {
    const { kind, mirror, saved: before } = this;
    const write = (mark: Mark): Json => writeMark(kind, mark);
    const after: Forms = (this.saved = new Map());
    for (const mark of savedMarksOf(kind, this.scene)) {
      after.set(mark, mirror.formOf(mark, mark.settings, mark.settings.data, write));
    }
    return {
      forward: { [kind.key]: between(before, after, come[kind.key]) },
      backward: { [kind.key]: between(after, before, gone[kind.key]) },
    };
  }
}

function between(from: Forms, to: Forms, added: Map<string, Mark>): Json {
  const [stays, remove]: [Mark[], string[]] = [[], []];
  const change: [string, unknown][] = [];
  for (const [mark, old] of from) {
    const now = to.get(mark);
    const edits = now && now !== old ? editsBetween(old, now) : [];
    if (now) stays.push(mark);
    else remove.push(mark.id);
    if (edits.length > 0) change.push([mark.id, edits]);
  }
  const order = [...to.keys()];
  const fresh = order.filter((mark) => !from.has(mark));
  for (const mark of fresh) added.set(mark.id, mark);
  return withoutEmpty({
    remove,
    add: fresh.map((mark) => to.get(mark)),
    change: Object.fromEntries(change),
    order: stays.every((mark, i) => mark === order[i]) ? [] : order.map(({ id }) => id),
  });
}

export function applyMarks(kind: MarkKind, applying: Applying): void {
  const { scene, patch, onFailure } = applying;
  const section = patch.child(kind.key);
  if (Object.keys(section.values).length === 0) return;
  section.attempt(() => checkKeys(section.values, ['remove', 'add', 'change', 'order']));
  const marks: ReadonlyMap<string, Mark> = scene[kind.key];
  const saved = (id: string): Mark | undefined =>
    marks.get(id)?.settings.transient ? undefined : marks.get(id);
  const all = [...marks.values()];
  onFailure(() => setMarks(marks, all));

  for (const [id, edits] of Object.entries(section.child('change').values)) {
    const field = `change[${show(id)}]`;
    const mark = saved(id);
    if (!mark) throw section.error(field, `the scene has no ${kind.name} ${show(id)}`);
    const before = writeMark(kind, mark);
    const [after, keys] = section.attempt(() => edited(before, field, edits));
    if (keys.has('id')) throw section.error(field, `a ${kind.name} keeps its id`);
    onFailure(() => readMark(kind, new Section(before, '', []), mark, ANY));
    if (!isSame(before, after)) readMark(kind, section.within(field, after), mark, ANY);
  }
  for (const id of section.get('remove', checkIds) ?? []) saved(id)?.remove();
  for (const form of section.children('add')) add(kind, applying, form);
  const listed = (section.get('order', checkIds) ?? []).flatMap((id) => marks.get(id) ?? []);
  if (listed.length > 0) setMarks(marks, [...new Set([...listed, ...marks.values()])]);
}

function add(kind: MarkKind, { scene, kept }: Applying, section: Section): void {
  const id = section.attempt(() => checkName('id', section.values.id));
  const old = kept?.[kind.key].get(id);
  if (kept && old) {
    // As an entity does, it takes its id back from a transient one.
    const json = withIgnored(section.values, writeMark(kind, old), kept.ignored[kind.key]);
    readMark(kind, section.within('', json), old, ANY).enter();
  } else if (scene[kind.key].has(id)) {
    throw section.error('id', `another ${kind.name} already has the id ${show(id)}`);
  } else readMark(kind, section, kind.create(scene, id), ANY).enter();
}

/** Those at the start that are in place already are left as they are. */
function setMarks(marks: ReadonlyMap<string, Mark>, wanted: readonly Mark[]): void {
  let inPlace = 0;
  for (const mark of Array.from(marks.values())) {
    if (mark === wanted[inPlace]) inPlace++;
    else mark.remove();
  }
  for (const mark of wanted.slice(inPlace)) mark.enter();
}
