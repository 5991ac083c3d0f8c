import { checkKeys } from '../../math/keys.js';
import { InputError, locate } from '../../formats/input-error.js';
import type { FilePart } from '../../formats/scene-file/file-part.js';
import { readVersion } from '../../formats/scene-file/parse.js';
import { FILE_PARTS, SETTING_PARTS } from '../../formats/scene-file/parts.js';
import { keepMarks } from '../../marks/keeper.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { Section } from '../../formats/scene-file/section.js';
import { MAX_TEXT_BYTES } from '../../formats/text.js';
import { LINES, TEXTS } from '../../scene/marks/kinds.js';
import type { Layer } from '../../scene/cells/layer.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { applyArt } from './art.js';
import { baseIn, findLayers, renumberTiles, savedLayersOf } from './base.js';
import { planEntities } from './entities.js';
import { planFog } from './fog.js';
import { applyLayers } from './layers.js';
import { planLights } from './lights.js';
import { applyMarks } from './marks.js';
import { planParts } from './parts.js';
import { PATCH_VERSION } from './patch.js';
import type { Applying, Kept } from './patch.js';
import { checkIsJson } from './sendable.js';
import { applyTerrain } from './terrain.js';
import { applyTileKinds } from './tile-kinds.js';

const FIRST_KEYS = [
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
const KEYS = [...FIRST_KEYS, 'base', 'was', 'lights', 'lines', 'texts', 'fog'];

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
    checkIsJson(patch);
    applyOwned(scene, JSON.parse(text));
  } catch (error) {
    throw locate(error, { file: 'patch' });
  }
}

/**
 * @internal Applies a patch that nobody else holds. With `kept`, those things come back themselves,
 * in place of copies.
 */
export function applyOwned(scene: Scene, json: unknown, kept?: Kept): void {
  const patch = new Section(json, '', []);
  const version = readVersion(patch, PATCH_VERSION);
  patch.attempt(() => checkKeys(patch.values, version === 1 ? FIRST_KEYS : KEYS));
  for (const recorder of scene.changes.recorders) recorder.willPatch?.(patch.values);
  const takeBacks: (() => void)[] = [];
  const { clock } = scene;
  const { isBusy, jumps } = clock;
  clock.isBusy = true;
  try {
    const onFailure = (takeBack: () => void): void => void takeBacks.push(takeBack);
    applyAll({ scene, patch, kept, onFailure }, resolve(version, patch, scene, kept));
    keepMarks(scene);
  } catch (error) {
    for (const takeBack of takeBacks.toReversed()) takeBack();
    scene.index.sequence.sort();
    clock.jumps = jumps;
    throw error;
  } finally {
    clock.isBusy = isBusy;
  }
}

/** What a patch means in one scene. */
interface Meaning {
  /** By their places in the patch. */
  layers: Layer[];
  /** Those that its key `scene` edits. */
  parts: readonly FilePart[];
  /** Whether a child that it does not mention moves with its parent. */
  carriesChildren: boolean;
}

/** Version 1 counts as the scene does, and has the lights and the fog's cells under `scene`. */
function resolve(version: number, patch: Section, scene: Scene, kept?: Kept): Meaning {
  if (version === 1)
    return { layers: savedLayersOf(scene), parts: FILE_PARTS, carriesChildren: false };
  const base = baseIn(patch);
  const { hadStream } = scene.changes;
  const isOwnStep = hadStream && kept !== undefined;
  if (!isOwnStep) renumberTiles(patch, base, scene);
  // Chunks that are away may use any kind of tile, so none goes, and each keeps its id.
  if (hadStream) delete (patch.values as Json).tileCount;
  return {
    layers: findLayers(base, scene, !isOwnStep),
    parts: SETTING_PARTS,
    carriesChildren: true,
  };
}

/** Each thing comes before what may name it, and goes after. */
function applyAll(applying: Applying, { layers, parts, carriesChildren }: Meaning): void {
  const applyParts = planParts(applying, parts);
  const applyFog = planFog(applying);
  const applyLights = planLights(applying);
  const applyEntities = planEntities(applying, carriesChildren);
  applyArt(applying);
  const dropTileKinds = applyTileKinds(applying);
  applyTerrain(applying);
  const orderEntities = applyEntities(applyLayers(applying, layers));
  applyLights();
  applyMarks(LINES, applying);
  applyMarks(TEXTS, applying);
  applyParts();
  applyFog();
  dropTileKinds();
  orderEntities();
}
