import { Group, MathUtils, type Mesh, type Object3D, Vector3 } from 'three';
import { InputError } from '../../../formats/input-error.js';
import { show } from '../../../math/checks.js';
import { fitsAny } from '../patterns.js';
import { takeMeshes } from './meshes.js';
import type { Attachment, Choices } from './requests.js';

/** What is drawn as one sprite: the figure, which has no name of its own, or a layer for it to wear. */
export interface Part {
  name: string | null;
  meshes: Mesh[];
}

/** Deals a model's meshes out, and hangs other models on its bones. `attached` follows `attachments`. */
export function takeParts(model: Object3D, attached: Object3D[], choices: Choices): Part[] {
  const { only, skip, attachments } = choices;
  const meshes = takeMeshes(model);
  const layers = choices.layers.map(({ name, nodes }) => ({
    name,
    meshes: meshes.filter((mesh) => isUnder(mesh, nodes)),
  }));
  const inLayers = new Set(layers.flatMap((layer) => layer.meshes));
  const own = meshes.filter(
    (mesh) =>
      !inLayers.has(mesh) && !isUnder(mesh, skip) && (only.length === 0 || isUnder(mesh, only)),
  );
  if (meshes.length === 0) throw new InputError('has no mesh in its scene');
  if (own.length === 0) throw new InputError('--only, --skip and --layer leave it no mesh');

  // All are found first, so that none hangs on another attachment's node.
  const bones = attachments.map(({ bone }) => boneOf(model, bone));
  const hung = attachments.flatMap((attachment, i) => {
    const bone = bones[i];
    return bone ? hang(attached[i], bone, attachment) : [];
  });
  const empty = [...layers, ...hung].find((part) => part.meshes.length === 0);
  if (empty && hung.includes(empty)) throw new InputError(`${show(empty.name)} has no mesh`);
  return [{ name: null, meshes: own }, ...layers.filter((one) => one.meshes.length > 0), ...hung];
}

/** The loader changes some marks in `name`, and keeps the file's own here. */
function isNamed({ userData: { name } }: Object3D, patterns: string[]): boolean {
  return typeof name === 'string' && fitsAny(patterns, name);
}

function isUnder(object: Object3D | null, patterns: string[]): boolean {
  return object !== null && (isNamed(object, patterns) || isUnder(object.parent, patterns));
}

function boneOf(model: Object3D, pattern: string): Object3D | undefined {
  const found: Object3D[] = [];
  model.traverse((object) => isNamed(object, [pattern]) && found.push(object));
  if (found.length < 2) return found[0];
  const names = found.slice(0, 5).map(({ userData }) => show(userData.name));
  throw new InputError(`${show(pattern)} may be ${names.join(' or ')}`, { place: '--attach' });
}

/** It keeps its own size, although many rigs are scaled to a hundredth. */
function hang(model: Object3D, bone: Object3D, { name, offset, degrees }: Attachment): Part {
  const [unscaled, grip] = [new Group(), new Group()];
  unscaled.scale.divide(bone.getWorldScale(new Vector3()));
  grip.position.set(...offset);
  const [x, y, z] = degrees.map((angle) => MathUtils.degToRad(angle));
  grip.rotation.set(x, y, z, 'ZYX');
  // The wearer's clips find their nodes by name, and must find none of these.
  model.traverse((object) => (object.name = ''));
  bone.add(unscaled.add(grip.add(model)));
  return { name, meshes: takeMeshes(model) };
}
