import { checkKeys } from '../../math/keys.js';
import type { FilePart } from '../../formats/scene-file/file-part.js';
import { SETTING_PARTS } from '../../formats/scene-file/parts.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween } from './edits.js';
import { without } from './ignored.js';
import type { Applying, Difference, Tracker } from './patch.js';
import { isSame } from './same.js';
import { frozen } from './snapshot.js';

function writeParts(parts: readonly FilePart[], scene: Scene): Json {
  return Object.assign({}, ...parts.map((part) => part.write(scene, {})));
}

/** The key `scene` holds edits to the top level of a save, apart from what has a key of its own. */
export class PartsTracker implements Tracker {
  private saved: Json = {};
  private jumps = 0;
  /** The time that the last patch gave. */
  private toldTime = 0;

  constructor(
    private readonly scene: Scene,
    private readonly ignored: readonly string[],
  ) {}

  /** Time that only passes is no edit, and so is not undone. */
  take(): Difference {
    const { saved: before, scene } = this;
    const after = (this.saved = frozen(without(writeParts(SETTING_PARTS, scene), this.ignored)));
    if (scene.clock.jumps === this.jumps) {
      delete before.time;
      if ('time' in after) before.time = after.time;
    }
    this.jumps = scene.clock.jumps;
    return {
      forward: { scene: editsBetween(before, after) },
      backward: { scene: editsBetween(after, before) },
    };
  }

  /** Counts the time as having only passed, even if it was set. */
  overlookTime(): void {
    this.jumps = this.scene.clock.jumps;
  }

  /** Makes a patch bring the time up to date, if no earlier one has. */
  tellTime(patch: Json): void {
    const { time } = this.scene;
    const edits = ((patch.scene ?? []) as [string[]][]).filter(([[key]]) => key !== 'time');
    if (time !== this.toldTime) patch.scene = [...edits, [['time'], time]];
    this.toldTime = time;
  }
}

/**
 * To be called before anything changes, since moving or removing an entity may change a part. The
 * result is to be called last.
 */
export function planParts(applying: Applying, parts: readonly FilePart[]): () => void {
  const { scene, patch, onFailure } = applying;
  const before = writeParts(parts, scene);
  const [after, touched] = patch.attempt(() => edited(before, 'scene', patch.list('scene')));
  const keys = parts.flatMap(({ checks }) => Object.keys(checks));
  patch.attempt(() => checkKeys(after, keys, 'scene'));
  onFailure(() => readParts(parts, new Section(before, '', []), scene));
  const followed = { fade: scene.fade?.entity, cutaway: scene.cutaway?.follow };
  return () => {
    // What the patch knows nothing of ends with its entity.
    for (const [key, entity] of Object.entries(followed)) {
      if (entity && !touched.has(key) && !scene.get(entity.id)) delete after[key];
    }
    readParts(parts, patch.within('scene', after), scene);
  };
}

function readParts(parts: readonly FilePart[], root: Section, scene: Scene): void {
  for (const part of parts) {
    const now = part.write(scene, {});
    if (Object.keys(part.checks).every((key) => isSame(now[key], root.values[key]))) continue;
    part.read(root, scene);
    root.keepNestedRest(part.checks, scene);
  }
}
