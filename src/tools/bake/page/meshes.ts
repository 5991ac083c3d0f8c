import {
  Box3,
  Color,
  InstancedMesh,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Vector3,
} from 'three';

/** Gives the meshes that show a model, and hides all of it until `layers` are enabled. */
export function takeMeshes(model: Object3D): Mesh[] {
  const objects: Object3D[] = [];
  model.traverse((object) => objects.push(object));
  const meshes = objects.flatMap((object) => {
    if (object instanceof InstancedMesh) return separateInstances(object);
    return object instanceof Mesh ? [object] : [];
  });
  for (const object of [...objects, ...meshes]) object.layers.disableAll();
  for (const mesh of meshes) mesh.frustumCulled = false;
  return meshes;
}

/** three turns a mirrored mesh's faces round, but not a mirrored instance's. */
function separateInstances(source: InstancedMesh): Mesh[] {
  return Array.from({ length: source.count }, (_, index) => {
    let material = source.material as MeshStandardMaterial;
    if (source.instanceColor) {
      material = material.clone();
      material.color.multiply(new Color().fromBufferAttribute(source.instanceColor, index));
    }
    const mesh = new Mesh(source.geometry, material);
    mesh.morphTargetInfluences = source.morphTargetInfluences;
    mesh.matrixAutoUpdate = false;
    source.getMatrixAt(index, mesh.matrix);
    source.add(mesh);
    return mesh;
  });
}

/** The box round the triangles as they are posed. A vertex that none of them uses does not count. */
export function boundsOf(meshes: Mesh[]): Box3 {
  const box = new Box3();
  const point = new Vector3();
  for (const mesh of meshes) {
    for (const vertex of usedVertices(mesh)) {
      box.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld));
    }
  }
  return box;
}

function usedVertices({ geometry }: Mesh): Iterable<number> {
  if (geometry.index) return new Set(geometry.index.array);
  return Array.from({ length: geometry.attributes.position?.count ?? 0 }, (_, vertex) => vertex);
}
