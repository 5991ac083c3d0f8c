import { checkKeys } from '../../math/keys.js';
import { InputError, locate } from '../../formats/input-error.js';
import { readVersion } from '../../formats/scene-file/parse.js';
import { Section } from '../../formats/scene-file/section.js';
import { MAX_TEXT_BYTES } from '../../formats/text.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { applyArt } from './art.js';
import { planEntities } from './entities.js';
import { applyLayers } from './layers.js';
import { planParts } from './parts.js';
import type { Applying, Kept } from './patch.js';
import { applyTerrain } from './terrain.js';
import { applyTileKinds } from './tile-kinds.js';

const KEYS = [
  'version',
  'scene',
  'art',
  'tiles',
  'tileCount',
  'terrain',
  'layerOrder',
  'layers',
  'remove',
  'add',
  'before',
  'change',
];

/**
 * Changes a scene as a `Journal`'s patch says; `null` changes nothing. The patch is checked as a
 * scene file is. A bad one throws an `InputError` that names its field, and the scene stays as it was.
 */
export function applyPatch(scene: Scene, patch: unknown): void {
  checkScene(scene);
  if (patch === null) return;
  try {
    // A copy, so that the scene's `data` is shared with nobody.
    const text = JSON.stringify(patch) ?? 'null';
    if (text.length > MAX_TEXT_BYTES) {
      throw new InputError(`it is larger than ${MAX_TEXT_BYTES / 2 ** 20} MiB`);
    }
    applyText(scene, text);
  } catch (error) {
    throw locate(error, { file: 'patch' });
  }
}

/** @internal With `kept`, those entities and layers come back themselves, in place of copies. */
export function applyText(scene: Scene, text: string, kept?: Kept): void {
  const patch = new Section(JSON.parse(text), '', []);
  readVersion(patch);
  patch.attempt(() => checkKeys(patch.values, KEYS));
  const takeBacks: (() => void)[] = [];
  const { clock } = scene;
  const { isBusy, jumps } = clock;
  clock.isBusy = true;
  try {
    applyAll({ scene, patch, kept, onFailure: (takeBack) => void takeBacks.push(takeBack) });
  } catch (error) {
    for (const takeBack of takeBacks.toReversed()) takeBack();
    scene.orderEntities(scene.entities.toSorted((a, b) => a.order - b.order));
    clock.jumps = jumps;
    throw error;
  } finally {
    clock.isBusy = isBusy;
  }
}

/** Each thing comes before what may name it, and goes after. */
function applyAll(applying: Applying): void {
  const applyParts = planParts(applying);
  const applyEntities = planEntities(applying);
  applyArt(applying);
  const dropTileKinds = applyTileKinds(applying);
  applyTerrain(applying);
  const orderEntities = applyEntities(applyLayers(applying));
  applyParts();
  dropTileKinds();
  orderEntities();
}
