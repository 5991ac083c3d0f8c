import { type AnimationClip, LoadingManager, Line, Mesh, type Object3D, Points } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { InputError } from '../../../formats/input-error.js';
import { uriOfPart } from './requests.js';

export interface Model {
  scene: Object3D;
  animations: AnimationClip[];
  warnings: string[];
}

interface Extensions {
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

interface Scenes {
  scene?: number;
  scenes?: object[];
}

const KTX2 = 'KHR_texture_basisu';

const draco = new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/');

/** Each `uri` of the JSON is the `uriOfPart` of one of `parts`. */
export async function loadModel([json, ...parts]: Blob[]): Promise<Model> {
  const urls = new Map(parts.map((part, index) => [uriOfPart(index), URL.createObjectURL(part)]));
  const manager = new LoadingManager().setURLModifier((uri) => urls.get(uri) ?? uri);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    const root: Extensions & Scenes = JSON.parse(await json.text());
    if (root.extensionsRequired?.includes(KTX2)) throw unsupported(KTX2);
    const warnings = keepDefaultScene(root);
    const gltf = await loader.parseAsync(JSON.stringify(root), '');
    warnings.push(...checkExtensions(root, gltf));
    await checkTextures(gltf);
    // `scene` is missing from a file that is only a library of meshes.
    if (!gltf.scene) throw new InputError('has no scene');
    return { ...gltf, warnings: [...warnings, ...checkShapes(gltf.scene)] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The Draco worker rejects with a message of its own, which is no Error.
    const { message, error: reported } = error as { message?: string; error?: string };
    const reason = (message ?? reported ?? String(error)).replace(/^THREE\.\w+: /, '');
    throw new InputError(`cannot be loaded: ${reason}`);
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

function unsupported(name: string): InputError {
  return new InputError(`${name} is not supported; export the model without it`, {
    place: 'extensionsRequired',
  });
}

/** The loader would give a node that two scenes share to only one of them. */
function keepDefaultScene(root: Scenes): string[] {
  const { scene = 0, scenes = [] } = root;
  if (scenes.length < 2) return [];
  Object.assign(root, { scene: 0, scenes: [scenes[scene]] });
  return [`only scenes[${scene}] of its ${scenes.length} scenes is baked`];
}

/** The loader goes on without an extension that it does not know. */
function checkExtensions(extensions: Extensions, { parser }: GLTF): string[] {
  const isUnknown = (name: string): boolean => !Object.hasOwn(parser.extensions, name);
  const needed = extensions.extensionsRequired?.find(isUnknown);
  if (needed) throw unsupported(needed);
  return (extensions.extensionsUsed ?? []).filter(isUnknown).map((name) => `${name} is ignored`);
}

/** The loader draws a material plain if its texture will not decode. */
async function checkTextures({ parser }: GLTF): Promise<void> {
  const textures: unknown[] = await parser.getDependencies('texture');
  const index = textures.findIndex((texture) => !texture);
  if (index >= 0) {
    throw new InputError('its image cannot be decoded', { place: `textures[${index}]` });
  }
}

function checkShapes(scene: Object3D): string[] {
  const warnings = new Set<string>();
  scene.traverse((object) => {
    if (object instanceof Line || object instanceof Points) {
      warnings.add('points and lines are left out');
    }
    if (object instanceof Mesh && object.geometry.hasAttribute('joints_1')) {
      warnings.add('only the first 4 joints of a vertex move it; export it with at most 4');
    }
  });
  return [...warnings];
}
