import type { Fields } from '../fields/fields.js';
import type { Scene } from '../scene.js';
import { Line, LINE_FIELDS } from './line.js';
import type { Mark, MarkSettings } from './mark.js';
import { SCENE_TEXT_FIELDS, SceneText } from './text.js';

/** @internal All that differs between lines and texts, for what treats them alike. */
export interface MarkKind<Kind extends Mark = Mark> {
  name: 'line' | 'text';
  /** Of the scene, of a file and of a patch. */
  key: 'lines' | 'texts';
  fields: Pick<Fields<MarkSettings>, 'checks' | 'defaults'> & { keys: readonly string[] };
  /** It is not in the scene until it enters, and is not drawn without `keepMarks`. */
  create(scene: Scene, id: string): Kind;
}

/** @internal */
export const LINES: MarkKind<Line> = {
  name: 'line',
  key: 'lines',
  fields: LINE_FIELDS,
  create: (scene, id) => new Line(scene, scene.lines, LINE_FIELDS, id),
};

/** @internal */
export const TEXTS: MarkKind<SceneText> = {
  name: 'text',
  key: 'texts',
  fields: SCENE_TEXT_FIELDS,
  create: (scene, id) => new SceneText(scene, scene.texts, SCENE_TEXT_FIELDS, id),
};
