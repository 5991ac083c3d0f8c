import { keepMarks } from '../../marks/keeper.js';
import type { Scene } from '../../scene/scene.js';
import { parseWithoutLayout } from './parse.js';
import type { ParseOptions } from './parse.js';

/**
 * Builds a scene from the parsed JSON of a scene file. It reads no image. A bad value throws an
 * `InputError` that names its field.
 */
export function parseScene(json: unknown, options: ParseOptions = {}): Scene {
  return keepMarks(parseWithoutLayout(json, options));
}
