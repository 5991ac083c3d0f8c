import { LINES, TEXTS } from '../../scene/marks/kinds.js';
import type { MarkKind } from '../../scene/marks/kinds.js';
import { checkName, show } from '../../math/checks.js';
import { listOf, recordOf } from '../../math/rules.js';
import type { AnyChecks } from '../../math/rules.js';
import type { Fields } from '../../scene/fields/fields.js';
import type { Mark, MarkSettings } from '../../scene/marks/mark.js';
import type { Scene } from '../../scene/scene.js';
import type { FilePart } from './file-part.js';
import { savedFields, withUnknownKeys } from './saved-form.js';
import type { Json } from './saved-form.js';
import type { Section } from './section.js';

const checkIds = listOf(checkName);

/** `missing` lists the entities that a mark follows and that the file lacks. Any other unknown id is a slip. */
function checksOf({ fields }: MarkKind): AnyChecks {
  return { id: checkName, ...fields.checks, missing: checkIds };
}

function partOf(kind: MarkKind, required: string[]): FilePart {
  const { name, key, fields } = kind;
  return {
    checks: { [key]: listOf(recordOf<Json>(checksOf(kind), required, { ...fields.defaults })) },
    read(root, scene) {
      const sections = root.children(key);
      const given = new Set(sections.map(({ values }) => values.id));
      const read = new Set<string>();
      let generated = 0;
      for (const mark of savedMarksOf(kind, scene)) if (!given.has(mark.id)) mark.remove();
      for (const section of sections) {
        let id = section.get('id', checkName);
        // A generated id must not take one that a later mark asks for.
        while (id === undefined)
          if (!given.has(`${name}-${++generated}`)) id = `${name}-${generated}`;
        if (read.has(id))
          throw section.error('id', `another ${name} already has the id ${show(id)}`);
        read.add(id);
        const missing = new Set(section.get('missing', checkIds));
        const mark = scene[key].get(id) ?? kind.create(scene, id);
        readMark(kind, section, mark, (one) => missing.has(one)).enter();
      }
    },
    write(scene, { omitPixels: whole }) {
      const isMissing = (id: string): boolean => !(whole ? scene.get(id) : scene.get(id)?.isSaved);
      const marks = whole ? [...scene[key].values()] : savedMarksOf(kind, scene);
      const forms = marks.map((mark) => {
        const missing = [...new Set(mark.followed.filter(isMissing))];
        return { ...writeMark(kind, mark), ...(missing.length > 0 && { missing }) };
      });
      return forms.length === 0 ? {} : { [key]: forms };
    },
  };
}

export const MARK_PARTS: readonly FilePart[] = [partOf(LINES, ['points']), partOf(TEXTS, [])];

export function savedMarksOf({ key }: MarkKind, scene: Scene): Mark[] {
  return [...scene[key].values()].filter(({ settings }) => !settings.transient);
}

/** Makes a mark as a file says. `mayLack` tells whether it may follow an id that no entity has. */
export function readMark(
  kind: MarkKind,
  section: Section,
  mark: Mark,
  mayLack: (id: string) => boolean,
): Mark {
  const { keys, checks } = kind.fields;
  const cleared = Object.fromEntries(keys.map((key) => [key, undefined]));
  const patch = { ...cleared, ...section.pick(checks) };
  section.attempt(() => mark.apply(patch, mayLack));
  section.keepRest(mark, checksOf(kind));
  return mark;
}

export function writeMark({ fields }: MarkKind, mark: Mark): Json {
  const saved = savedFields(fields as Fields<MarkSettings>, mark.settings);
  return withUnknownKeys(mark, { id: mark.id, ...saved });
}
