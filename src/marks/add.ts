import { checkName, checkObject, FieldError, show } from '../math/checks.js';
import { checkScene } from '../scene/checks.js';
import { LINES, TEXTS } from '../scene/marks/kinds.js';
import type { MarkKind } from '../scene/marks/kinds.js';
import type { Line, LineOptions } from '../scene/marks/line.js';
import type { Mark } from '../scene/marks/mark.js';
import type { SceneText, SceneTextOptions } from '../scene/marks/text.js';
import type { Scene } from '../scene/scene.js';
import { keepMarks } from './keeper.js';

/** Adds a line, or with `closed` and a `fill` a zone. */
export function addLine(scene: Scene, options: LineOptions): Line {
  return addMark(LINES, scene, options);
}

/** Adds words on a floor or a wall. `addText` puts them over an entity's head. */
export function addSceneText(scene: Scene, options: SceneTextOptions): SceneText {
  return addMark(TEXTS, scene, options);
}

function addMark<Kind extends Mark>(
  kind: MarkKind<Kind>,
  scene: Scene,
  options: { id?: string; transient?: boolean },
): Kind {
  checkScene(scene);
  checkObject('options', options);
  const siblings = scene[kind.key];
  // Transient ids are kept apart, so that a patch from another scene never asks for one.
  const { id = freeId(options.transient ? 'transient' : kind.name, siblings), ...patch } = options;
  if (siblings.has(checkName('id', id))) {
    throw new FieldError('id', `another ${kind.name} already has the id ${show(id)}`);
  }
  const mark = kind
    .create(scene, id)
    .apply(patch, () => false)
    .enter();
  keepMarks(scene);
  return mark;
}

function freeId(prefix: string, taken: ReadonlyMap<string, unknown>): string {
  let number = taken.size + 1;
  while (taken.has(`${prefix}-${number}`)) number++;
  return `${prefix}-${number}`;
}
