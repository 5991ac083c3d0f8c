import { type AnimationClip, LoadingManager, Line, type Object3D, Points } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { InputError } from '../../../formats/input-error.js';

export interface Model {
  scene: Object3D;
  animations: AnimationClip[];
  warnings: string[];
}

interface Extensions {
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

const KTX2 = 'KHR_texture_basisu';

const draco = new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/');

/** Each `uri` of the JSON is an index into `parts`. */
export async function loadModel(json: Blob, parts: Blob[]): Promise<Model> {
  const urls = parts.map((part) => URL.createObjectURL(part));
  const manager = new LoadingManager().setURLModifier((uri) => urls[Number(uri)] ?? uri);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    const text = await json.text();
    const extensions: Extensions = JSON.parse(text);
    if (extensions.extensionsRequired?.includes(KTX2)) throw unsupported(KTX2);
    const gltf = await loader.parseAsync(text, '');
    const warnings = checkExtensions(extensions, gltf);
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
    for (const url of urls) URL.revokeObjectURL(url);
  }
}

function unsupported(name: string): InputError {
  return new InputError(`${name} is not supported; export the model without it`, {
    place: 'extensionsRequired',
  });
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
  let isThin = false;
  scene.traverse((object) => (isThin ||= object instanceof Line || object instanceof Points));
  return isThin ? ['points and lines are left out'] : [];
}
