import { checkKeys } from '../../math/keys.js';
import { FILE_PARTS } from '../../formats/scene-file/parts.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { edited, editsBetween, isSame } from './edits.js';
import { frozen } from './mirror.js';
import type { Applying, Difference, Tracker } from './patch.js';

function writeParts(scene: Scene): Json {
  return Object.assign({}, ...FILE_PARTS.map((part) => part.write(scene, {})));
}

/** The key `scene` holds edits to the top level of a save, apart from what has a key of its own. */
export class PartsTracker implements Tracker {
  private saved: Json = {};
  private jumps = 0;
  /** The time that the last patch gave. */
  private toldTime = 0;

  constructor(private readonly scene: Scene) {}

  /** Time that only passes is no edit, and so is not undone. */
  take(): Difference {
    const { saved: before, scene } = this;
    const after = (this.saved = frozen(writeParts(scene)));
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
export function planParts({ scene, patch, onFailure }: Applying): () => void {
  const before = writeParts(scene);
  const [after] = patch.attempt(() => edited(before, 'scene', patch.list('scene')));
  const keys = FILE_PARTS.flatMap(({ checks }) => Object.keys(checks));
  patch.attempt(() => checkKeys(after, keys, 'scene'));
  onFailure(() => readParts(new Section(before, '', []), scene));
  return () => readParts(patch.within('scene', after), scene);
}

function readParts(root: Section, scene: Scene): void {
  for (const part of FILE_PARTS) {
    const now = part.write(scene, {});
    if (Object.keys(part.checks).every((key) => isSame(now[key], root.values[key]))) continue;
    part.read(root, scene);
    root.keepNestedRest(part.checks, scene);
  }
}
