import { checkName, checkObject, FieldError, show } from '../math/checks.js';
import { checkScene } from '../scene/checks.js';
import type { Fields } from '../scene/fields/fields.js';
import { Line, LINE_FIELDS } from '../scene/marks/line.js';
import type { LineOptions } from '../scene/marks/line.js';
import type { Mark, MarkSettings } from '../scene/marks/mark.js';
import { SCENE_TEXT_FIELDS, SceneText } from '../scene/marks/text.js';
import type { SceneTextOptions } from '../scene/marks/text.js';
import type { Scene } from '../scene/scene.js';
import { Keeper } from './keeper.js';

/** @internal All that differs between lines and texts, for what treats them alike. */
export interface MarkKind<Kind extends Mark = Mark> {
  name: 'line' | 'text';
  /** Of the scene, of a file and of a patch. */
  key: 'lines' | 'texts';
  fields: Pick<Fields<MarkSettings>, 'checks' | 'defaults'> & { keys: readonly string[] };
  /** It is not in the scene until it enters. */
  create(scene: Scene, id: string): Kind;
}

/** @internal */
export const LINES: MarkKind<Line> = {
  name: 'line',
  key: 'lines',
  fields: LINE_FIELDS,
  create: (scene, id) => new Line(withKeeper(scene), scene.lines, LINE_FIELDS, id),
};

/** @internal */
export const TEXTS: MarkKind<SceneText> = {
  name: 'text',
  key: 'texts',
  fields: SCENE_TEXT_FIELDS,
  create: (scene, id) => new SceneText(withKeeper(scene), scene.texts, SCENE_TEXT_FIELDS, id),
};

/** Adds a line, or with `closed` and a `fill` a zone. */
export function addLine(scene: Scene, options: LineOptions): Line {
  return addMark(LINES, scene, options, () => false);
}

/** Adds words on a floor or a wall. `addText` puts them over an entity's head. */
export function addSceneText(scene: Scene, options: SceneTextOptions): SceneText {
  return addMark(TEXTS, scene, options, () => false);
}

/** @internal `mayLack` tells whether it may follow an id that no entity now has. */
export function addMark<Kind extends Mark>(
  kind: MarkKind<Kind>,
  scene: Scene,
  options: { id?: string; transient?: boolean },
  mayLack: (id: string) => boolean,
): Kind {
  checkScene(scene);
  checkObject('options', options);
  const siblings = scene[kind.key];
  // Transient ids are kept apart, so that a patch from another scene never asks for one.
  const { id = freeId(options.transient ? 'transient' : kind.name, siblings), ...patch } = options;
  if (siblings.has(checkName('id', id))) {
    throw new FieldError('id', `another ${kind.name} already has the id ${show(id)}`);
  }
  return kind.create(scene, id).apply(patch, mayLack).enter();
}

function withKeeper(scene: Scene): Scene {
  scene.marks ??= new Keeper(scene);
  return scene;
}

function freeId(prefix: string, taken: ReadonlyMap<string, unknown>): string {
  let number = taken.size + 1;
  while (taken.has(`${prefix}-${number}`)) number++;
  return `${prefix}-${number}`;
}
