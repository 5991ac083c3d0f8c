import type { AnyChecks } from '../../math/rules.js';
import type { Scene } from '../../scene/scene.js';
import type { Json, SerializeOptions } from './saved-form.js';
import type { Section } from './section.js';

/**
 * Some top-level keys of a scene file. Parts are read after the entities. The JSON Schema
 * covers a part with no further code, and so do patches and undo if it is among the `SETTING_PARTS`.
 */
export interface FilePart {
  checks: AnyChecks;
  /** Makes the scene as the file says, whatever it held: an absent key clears. */
  read(root: Section, scene: Scene): void;
  /** Leaves out what is as in a new scene. */
  write(scene: Scene, options: SerializeOptions): Json;
}
