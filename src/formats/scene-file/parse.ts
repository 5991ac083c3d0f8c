import { checkName, show } from '../../math/checks.js';
import { Projection, PROJECTION_CHECKS } from '../../math/projection.js';
import { Scene } from '../../scene/scene.js';
import { locate } from '../input-error.js';
import { readArt } from './art.js';
import { readEntities } from './entities.js';
import { readLayer, readTileKind } from './layers.js';
import { FILE_CHECKS, SCENE_VERSION } from './layout.js';
import { fallbacks, origins } from './origin.js';
import { FILE_PARTS } from './parts.js';
import { Section } from './section.js';
import { readTerrain } from './terrain.js';

export interface ParseOptions {
  /** The file that the JSON came from. Errors name it, and image paths are relative to it. */
  file?: string;
}

/** As `parseScene`, but without the code that lays out lines and texts, which most files do not need. */
export function parseWithoutLayout(json: unknown, { file }: ParseOptions = {}): Scene {
  try {
    const warnings: string[] = [];
    const root = new Section(json, '', warnings);
    const scene = readScene(root);
    const savedFrom = root.get('savedFrom', checkName);
    scene.file = file ?? savedFrom ?? '';
    if (savedFrom) origins.set(scene, scene.file);
    if (savedFrom && savedFrom !== scene.file) fallbacks.set(scene, savedFrom);
    scene.notes.push(...warnings.filter((warning) => !warning.startsWith('$schema:')));
    return scene;
  } catch (error) {
    throw locate(error, { file });
  }
}

/** Every version from 1 to `latest` is taken. */
export function readVersion(root: Section, latest: number = SCENE_VERSION): number {
  const { version } = root.values;
  for (let known = 1; known <= latest; known++) if (version === known) return known;
  const newer = typeof version === 'number' && version > latest;
  const advice = newer ? '; this file needs a newer release of dimetric' : '';
  throw root.error('version', `expected ${latest}, got ${show(version)}${advice}`);
}

function readScene(root: Section): Scene {
  readVersion(root);
  const view = root.child('projection');
  const projection = view.attempt(() => new Projection(view.pick(PROJECTION_CHECKS)));
  const scene = new Scene({ projection });
  root.keepRest(scene, FILE_CHECKS, {});
  view.keepRest(scene.projection, PROJECTION_CHECKS);

  readArt(root, scene.art);
  for (const tile of root.children('tiles')) readTileKind(tile, scene.tiles);
  readTerrain(root.child('terrain'), scene.terrain);
  for (const layer of root.children('layers')) readLayer(layer, scene);
  readEntities(root.children('entities'), scene);
  // Setting the time must not play on what the file left unfinished.
  scene.clock.isBusy = true;
  for (const part of FILE_PARTS) {
    part.read(root, scene);
    root.keepNestedRest(part.checks, scene);
  }
  scene.clock.isBusy = false;
  return scene;
}
