import { LoadingManager } from 'three';
import type { Files } from '../../formats/files.js';
import { InputError, locate } from '../../formats/input-error.js';
import { resolvePath } from '../../formats/paths.js';
import type { Projection } from '../../math/projection.js';
import { encodeMaps } from '../bake/page/encode.js';
import { takeParts } from '../bake/page/parts.js';
import { planShots } from '../bake/plan.js';
import { shapeOfModel } from '../bake/shape.js';
import type { AtlasSource } from './atlas-files.js';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

/** The first of these says that a file is binary, and its JSON starts after the second. */
const [GLB_MAGIC, GLB_HEADER] = [0x46546c67, 20];

/**
 * Draws glTF models at rest, in four turns, with depth and normals. `models` gives the path of each
 * by the name that its art is to have. A unit of a model is one cell.
 */
export async function bakeModels(
  models: Readonly<Record<string, string>>,
  files: Pick<Files, 'read'>,
  projection: Projection,
): Promise<AtlasSource> {
  // It takes a WebGL context as it loads.
  const { Turntable } = await import('../bake/page/turntable.js');
  const { tileWidth, tileHeight, unitZ } = projection;
  const level = projection.levelHeight(Math.asin(tileHeight / tileWidth));
  const whole = { only: [], skip: [], layers: [], attachments: [], masks: [] };
  const setup = { tileWidth, tileHeight, scale: 1, unlit: false, antialias: false, ...whole };
  const source: AtlasSource & Required<Pick<AtlasSource, 'shapes'>> = {
    sprites: [],
    animations: [],
    views: {},
    shapes: {},
    projection: { tileWidth, tileHeight, unitZ },
    resolution: 1,
    warnings: [],
  };
  for (const [name, file] of Object.entries(models)) {
    let turntable;
    try {
      const { scene } = await loadModel(file, files);
      turntable = new Turntable(scene, takeParts(scene, [], setup), [], setup);
      const { shots, views } = planShots(name, [], { turns: 4, fps: 1 });
      for (const shot of shots) {
        const { anchor, ...samples } = turntable.draw({ ...shot, part: 0, mask: null });
        const { bytes, range } = encodeMaps(samples);
        const { width, height } = samples;
        const [pixels, depth, normal] = [0, 1, 2].map((map) => {
          const size = 4 * width * height;
          return { width, height, data: bytes.subarray(map * size, (map + 1) * size) };
        });
        const maps = { normal, depth: { pixels: depth, range: range ?? ([0, 1] as const) } };
        source.sprites.push({ name: shot.name, anchor, pixels, ...maps });
      }
      Object.assign(source.views, Object.fromEntries(views));
      const { size, middle, isSkinned } = turntable;
      const opened = { size, middle, isSkinned, clips: [], parts: [null], warnings: [] };
      const shape = shapeOfModel(opened, level);
      source.shapes[name] = { ...shape, solid: true };
    } catch (error) {
      throw locate(error, { file });
    } finally {
      turntable?.dispose();
    }
  }
  return source;
}

/** The loader is given each file that the model names, so that it fetches nothing. */
async function loadModel(file: string, files: Pick<Files, 'read'>): Promise<GLTF> {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
  const { buffer } = new Uint8Array(await files.read(file));
  const urls = new Map<string, string>();
  try {
    const { buffers = [], images = [], extensionsRequired = [] } = jsonOf(buffer);
    if (extensionsRequired.includes('KHR_draco_mesh_compression')) {
      throw new InputError('it is compressed with Draco, which only `dimetric bake` reads');
    }
    for (const { uri } of [...buffers, ...images]) {
      if (!uri || uri.startsWith('data:')) continue;
      const part = await files.read(resolvePath(file, decodeURIComponent(uri)));
      urls.set(uri, URL.createObjectURL(new Blob([new Uint8Array(part)])));
    }
    const manager = new LoadingManager().setURLModifier((uri) => urls.get(uri) ?? uri);
    return await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).parseAsync(buffer, '');
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`cannot be loaded: ${(cause as Error).message}`, {}, { cause });
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

function jsonOf(buffer: ArrayBuffer): {
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  extensionsRequired?: string[];
} {
  const header = new DataView(buffer);
  const isBinary = header.getUint32(0, true) === GLB_MAGIC;
  const text = isBinary ? new Uint8Array(buffer, GLB_HEADER, header.getUint32(12, true)) : buffer;
  return JSON.parse(new TextDecoder().decode(text));
}
