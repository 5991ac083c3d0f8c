import { checkName, show } from '../../math/checks.js';
import { orNull, recordOf } from '../../math/rules.js';
import { checkOpacity, checkPair } from '../../scene/fields/kinds.js';
import { checkFadeSeconds, easeFade } from '../../effects/animation/ease-fade.js';
import { checkSavedCutaway } from '../../scene/cutaway.js';
import { SCENE_FIELDS } from '../../scene/scene-fields.js';
import type { FilePart } from './file-part.js';
import { LIGHT_PARTS, LIGHT_SETTING_PARTS } from './light.js';
import { MARK_PARTS } from './marks.js';
import { savedFields, savedForm, withUnknownKeys } from './saved-form.js';

const settings: FilePart = {
  checks: SCENE_FIELDS.checks,
  read(root, scene) {
    for (const key of SCENE_FIELDS.keys) {
      const value = root.get<unknown>(key, SCENE_FIELDS.checks[key]);
      Reflect.set(scene, key, value === undefined ? SCENE_FIELDS.defaults[key] : value);
    }
  },
  write: (scene) => savedFields(SCENE_FIELDS, scene),
};

const parallax: FilePart = {
  checks: { parallaxOrigin: checkPair },
  read(root, { parallaxOrigin }) {
    [parallaxOrigin.x, parallaxOrigin.y] = root.get('parallaxOrigin', checkPair) ?? [0, 0];
  },
  write: ({ parallaxOrigin: { x, y } }) => (x === 0 && y === 0 ? {} : { parallaxOrigin: [x, y] }),
};

const cutaway: FilePart = {
  checks: { cutaway: checkSavedCutaway },
  read(root, scene) {
    const given = root.get('cutaway', checkSavedCutaway);
    root.attempt(() => (scene.cutaway = given));
  },
  write({ cutaway: own }, { omitPixels }) {
    if (!own || !(omitPixels || (own.follow?.isSaved ?? true))) return {};
    const saved = savedForm({ ...own, ...(own.follow && { follow: own.follow.id }) });
    return { cutaway: withUnknownKeys(own, saved) };
  },
};

const checkFade = orNull(
  recordOf<{ entity: string; opacity?: number }>({ entity: checkName, opacity: checkOpacity }, [
    'entity',
  ]),
);

const fade: FilePart = {
  checks: { fade: checkFade },
  read(root, scene) {
    const given = root.get('fade', checkFade);
    const entity = given && scene.get(given.entity);
    if (given && !entity) {
      throw root.error('fade.entity', `the scene has no entity ${show(given.entity)}`);
    }
    scene.fade = entity ? { ...given, entity } : null;
  },
  write({ fade }, { omitPixels }) {
    if (!fade || !(omitPixels || fade.entity.isSaved)) return {};
    return { fade: withUnknownKeys(fade, { ...fade, entity: fade.entity.id }) };
  },
};

/** It is read after the fade, so that a scene opens with that complete. */
const easing: FilePart = {
  checks: { fadeSeconds: checkFadeSeconds },
  read: (root, scene) => easeFade(scene, root.get('fadeSeconds', checkFadeSeconds) ?? 0),
  write: ({ fadeTrail }) => (fadeTrail ? { fadeSeconds: fadeTrail.seconds } : {}),
};

const SCENE_PARTS = [settings, cutaway, parallax, fade, easing];

export const FILE_PARTS: readonly FilePart[] = [...SCENE_PARTS, ...LIGHT_PARTS, ...MARK_PARTS];

/** The parts that hold no list of things, which a patch would have to name by their places. */
export const SETTING_PARTS: readonly FilePart[] = [...SCENE_PARTS, ...LIGHT_SETTING_PARTS];
