// Faults on which three's loader would hang, draw the wrong thing, or fail without saying where.
import type { Fields } from '../../formats/fields.js';
import { LIMITS } from '../../math/checks.js';

const MAX_ELEMENTS = 2 ** 26;
const COMPONENT_BYTES: Record<number, number> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** For each list of the file, the keys of its items that are indices, and the lists they point into. */
const REFERENCES: Record<string, Record<string, string>> = {
  scenes: { nodes: 'nodes' },
  nodes: { children: 'nodes', mesh: 'meshes', skin: 'skins' },
  skins: { joints: 'nodes', inverseBindMatrices: 'accessors' },
  textures: { source: 'images' },
  images: { bufferView: 'bufferViews' },
  accessors: { bufferView: 'bufferViews' },
  bufferViews: { buffer: 'buffers' },
};

export function checkModel(root: Fields): void {
  const refer = (owner: Fields, references: Record<string, string>): void => {
    for (const [key, list] of Object.entries(references)) {
      const { length } = root.list(list);
      for (const index of [owner.get(key) ?? []].flat() as number[]) {
        if (Number.isInteger(index) && index >= 0 && index < length) continue;
        throw owner.error(`there is no ${list}[${JSON.stringify(index)}]`, key);
      }
    }
  };
  refer(root, { scene: 'scenes' });
  for (const [list, references] of Object.entries(REFERENCES)) {
    for (const item of root.children(list)) refer(item, references);
  }
  for (const part of root.children('meshes').flatMap((mesh) => mesh.children('primitives'))) {
    const attributes = part.child('attributes');
    refer(part, { indices: 'accessors', material: 'materials' });
    for (const name of Object.keys(attributes.values)) refer(attributes, { [name]: 'accessors' });
  }
  checkExtents(root);
  checkTree(root.children('nodes'));
}

function checkExtents(root: Fields): void {
  const [buffers, views] = [root.children('buffers'), root.children('bufferViews')];
  const checkWithin = (part: Fields, length: number, whole: Fields): void => {
    const end = part.integer('byteOffset', { fallback: 0, min: 0 }) + length;
    if (end > whole.integer('byteLength')) throw part.error(`runs past the end of ${whole.place}`);
  };
  for (const view of views) {
    const buffer = buffers[view.integer('buffer')];
    if (!buffer.has('uri') && !view.has('extensions')) throw buffer.error('has no data');
    checkWithin(view, view.integer('byteLength', { min: 0 }), buffer);
  }
  for (const accessor of root.children('accessors')) {
    const count = accessor.integer('count', { min: 0, max: MAX_ELEMENTS });
    const type = accessor.choice('type', Object.keys(COMPONENTS) as (keyof typeof COMPONENTS)[]);
    const bytes = COMPONENTS[type] * COMPONENT_BYTES[accessor.integer('componentType')];
    if (!bytes) throw accessor.mismatch('componentType', 'a component type of glTF');
    if (!accessor.has('bufferView')) continue;
    const view = views[accessor.integer('bufferView')];
    checkWithin(
      accessor,
      (count - 1) * view.integer('byteStride', { fallback: bytes }) + bytes,
      view,
    );
  }
}

function checkTree(nodes: Fields[]): void {
  const parents = new Map<Fields, Fields>();
  for (const node of nodes) {
    for (const child of node.list('children').map((index) => nodes[index as number])) {
      if (parents.has(child)) throw child.error('has two parents');
      parents.set(child, node);
    }
  }
  for (const node of nodes) {
    let depth = 0;
    for (let above = parents.get(node); above; above = parents.get(above)) {
      if (above === node) throw node.error('is its own ancestor');
      if (++depth > LIMITS.nesting) throw node.error(`is nested over ${LIMITS.nesting} deep`);
    }
  }
}
