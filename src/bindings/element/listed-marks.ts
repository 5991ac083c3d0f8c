import { checkList, checkName, checkObject, FieldError, show } from '../../math/checks.js';
import type { MarkKind } from '../../scene/marks/kinds.js';
import type { LineOptions } from '../../scene/marks/line.js';
import type { SceneTextOptions } from '../../scene/marks/text.js';
import type { Scene } from '../../scene/scene.js';
import { TrackedMark } from '../../view/tracked-mark.js';

/** How a line should be. A setting that an earlier list gave and this one lacks is reset. */
export interface LineState extends LineOptions {
  id: string;
}

/** The same for a text. */
export interface TextState extends SceneTextOptions {
  id: string;
}

/** @internal A list of lines or of texts, and the marks that stand for it. */
export class ListedMarks<State extends object> {
  list: readonly State[] | null = null;
  private members = new Map<string, TrackedMark>();

  constructor(private readonly kind: MarkKind) {}

  /** Adds, changes and removes marks by id. They leave any other scene. If an item is bad, nothing changes. */
  showIn(scene: Scene | null): void {
    const { kind } = this;
    const members = new Map<string, TrackedMark>();
    const list = (scene && this.list) ?? [];
    checkList(kind.key, list, 0, Infinity);
    const steps = list.map((item, i) => {
      const { id: givenId, ...settings } = checkObject(`${kind.key}[${i}]`, item);
      try {
        const id = checkName('id', givenId);
        if (members.has(id)) throw new FieldError('id', `${show(id)} is listed twice`);
        const known = this.members.get(id);
        const member = known?.scene === scene ? known : new TrackedMark(kind, scene!, id);
        members.set(id, member);
        return member.plan(settings);
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        throw new FieldError(`${kind.key}[${i}].${error.field}`, error.reason);
      }
    });
    for (const [id, member] of this.members) if (members.get(id) !== member) member.mark.remove();
    for (const step of steps) step();
    this.members = members;
  }
}
