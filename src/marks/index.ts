export type { Line, LineOptions, LinePatch, LinePoint, LineSettings } from '../scene/marks/line.js';
export type { Mark, MarkHost, MarkSettings } from '../scene/marks/mark.js';
export type { SceneText, SceneTextOptions, SceneTextPatch } from '../scene/marks/text.js';
export type { SceneTextSettings } from '../scene/marks/text.js';
export { addLine, addSceneText } from './add.js';
