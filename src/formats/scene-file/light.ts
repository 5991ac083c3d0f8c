import { CHUNK_BITS, CHUNK_MASK } from '../../scene/cells/chunk-grid.js';
import { checkPosition } from '../../scene/fields/kinds.js';
import { emptyFogCells } from '../../scene/light/fog-cells.js';
import { FOG_FIELDS, fogColor, setFog } from '../../scene/light/fog.js';
import type { Fog } from '../../scene/light/fog.js';
import { addLight, LIGHT_FIELDS } from '../../scene/light/light.js';
import type { Light, LightOptions } from '../../scene/light/light.js';
import { GLOW_FIELDS, LIGHTING_FIELDS, setLighting } from '../../scene/light/lighting.js';
import { checkCell, checkName, show } from '../../math/checks.js';
import { checkColor, formatColor } from '../../math/color.js';
import { listOf, orNull, recordOf } from '../../math/rules.js';
import type { AnyChecks, Check } from '../../math/rules.js';
import type { Scene } from '../../scene/scene.js';
import { blocksOf, checkOrigin, readTable, rowsOf, writeTables } from './cell-tables.js';
import type { CellWalk } from './cell-tables.js';
import type { FilePart } from './file-part.js';
import { savedFields, withUnknownKeys } from './saved-form.js';
import type { Json } from './saved-form.js';
import { knownPart } from './section.js';
import type { Section } from './section.js';

const LIGHT_CHECKS: AnyChecks = {
  id: checkName,
  position: checkPosition,
  parent: orNull(checkName),
  ...LIGHT_FIELDS.checks,
};

const FOG_TABLES = { colors: rowsOf(checkColor) };
const FOG_BLOCK = { origin: checkOrigin, ...FOG_TABLES };
const FOG_CHECKS: AnyChecks = {
  ...FOG_BLOCK,
  patches: listOf(recordOf(FOG_BLOCK)),
  ...FOG_FIELDS.checks,
};

const checkLighting = orNull(recordOf(LIGHTING_FIELDS.checks, [], LIGHTING_FIELDS.defaults));

const lighting: FilePart = {
  checks: { lighting: checkLighting },
  read(root, scene) {
    const given = root.get('lighting', checkLighting);
    setLighting(scene, given ? { ...LIGHTING_FIELDS.defaults, ...given } : null);
  },
  write({ lighting }) {
    if (lighting === null) return {};
    const { sun } = lighting;
    const json = savedFields(LIGHTING_FIELDS, lighting);
    if (sun) {
      json.sun = withUnknownKeys(sun, {
        toward: [...sun.toward],
        ...savedFields(GLOW_FIELDS, sun),
      });
    }
    return { lighting: withUnknownKeys(lighting, json) };
  },
};

const lights: FilePart = {
  checks: { lights: listOf(settingsOf(LIGHT_CHECKS, LIGHT_FIELDS.defaults)) },
  read(root, scene) {
    const sections = root.children('lights');
    const given = new Set(sections.map(({ values }) => values.id));
    const held = scene.lights as Map<string, Light>;
    for (const light of held.values()) if (light.isSaved && !given.has(light.id)) light.remove();
    const read = new Set<string>();
    let generated = 0;
    for (const section of sections) {
      let id = section.get('id', checkName);
      // A generated id must not take one that a later light asks for.
      while (id === undefined) if (!given.has(`light-${++generated}`)) id = `light-${generated}`;
      if (read.has(id)) throw section.error('id', `another light already has the id ${show(id)}`);
      read.add(id);
      const light = readLight(section, scene, id);
      // They come in the order of the file.
      held.delete(id);
      held.set(id, light);
    }
  },
  write(scene, { omitPixels: whole }) {
    const saved = [...scene.lights.values()].filter((light) => whole || light.isSaved);
    return saved.length === 0 ? {} : { lights: saved.map(writeLight) };
  },
};

const fog: FilePart = {
  checks: { fog: orNull(settingsOf(FOG_CHECKS, FOG_FIELDS.defaults)) },
  read(root, scene) {
    const read = readFogSettings(root, scene);
    const section = root.child('fog');
    if (read) section.attempt(() => readFogCells(section, read));
  },
  write: ({ fog }) => (fog === null ? {} : { fog: withUnknownKeys(fog, writeFog(fog)) }),
};

/** The fog without its cells, which it leaves as they are. */
const fogSettings: FilePart = {
  checks: fog.checks,
  read: (root, scene) => void readFogSettings(root, scene),
  write: ({ fog }) =>
    fog === null ? {} : { fog: withUnknownKeys(fog, savedFields(FOG_FIELDS, fog.settings)) },
};

export const LIGHT_PARTS: readonly FilePart[] = [lighting, lights, fog];

/** As `LIGHT_PARTS`, without the lists of lights and of cells. */
export const LIGHT_SETTING_PARTS: readonly FilePart[] = [lighting, fogSettings];

function settingsOf(checks: AnyChecks, defaults: object): Check<Json> {
  return recordOf<Json>(checks, [], defaults as Json);
}

/** Makes the light of this id as a file says, and adds it if the scene has none. */
export function readLight(section: Section, scene: Scene, id: string): Light {
  const { id: _, ...given } = section.pick<LightOptions>(LIGHT_CHECKS);
  if (!given.position && !given.parent) {
    throw section.error('position', 'a light needs a position or a parent');
  }
  const patch = { ...LIGHT_FIELDS.defaults, parent: null, ...given };
  const light = section.attempt(
    () => scene.lights.get(id)?.set(patch) ?? addLight(scene, { id, ...patch }),
  );
  section.keepRest(light, LIGHT_CHECKS);
  return light;
}

export function writeLight(light: Light): Json {
  const { id, position, parent, settings } = light;
  const links = { id, position, ...(parent && { parent: parent.id }) };
  return withUnknownKeys(light, { ...links, ...savedFields(LIGHT_FIELDS, settings) });
}

function readFogSettings(root: Section, scene: Scene): Fog | null {
  if ((root.values.fog ?? null) === null) return setFog(scene, null);
  const section = root.child('fog');
  const settings = { ...FOG_FIELDS.defaults, ...section.pick(FOG_FIELDS.checks) };
  return section.attempt(() => setFog(scene, settings));
}

function readFogCells(section: Section, fog: Fog): void {
  const read = emptyFogCells();
  const known = new Map<unknown, number>();
  for (const block of blocksOf(section, FOG_TABLES)) {
    readTable(block, 'colors', (x, y, color) => {
      checkCell(x, y);
      if (!known.has(color)) known.set(color, fogColor('', knownPart('', color, checkColor)));
      read.set(x, y, known.get(color) as number);
    });
  }
  // Cells that the fog held before, and the file does not, are cleared.
  for (const { x, y } of [...fog.cells.chunks.values(), ...read.chunks.values()]) {
    const range = { minX: x, minY: y, maxX: x + CHUNK_MASK, maxY: y + CHUNK_MASK };
    fog.write(range, (i) => read.get(x + (i & CHUNK_MASK), y + (i >> CHUNK_BITS)));
  }
}

function writeFog({ cells, settings }: Fog): Json {
  const colors: CellWalk = (visit) => cells.forEach((x, y, rgba) => visit(x, y, formatColor(rgba)));
  const tables = writeTables({ colors }, null);
  const origin = tables.colors ? { origin: [0, 0] } : {};
  return { ...origin, ...tables, ...savedFields(FOG_FIELDS, settings) };
}
