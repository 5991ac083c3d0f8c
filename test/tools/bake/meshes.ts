// Runs in a page: draws models as ordinary three.js meshes, with a camera made from the spec alone.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export interface Placed {
  model: string;
  /** In true space: x, y, and the height. */
  at: number[];
  /** Half a turn round. */
  reversed?: boolean;
  /** Seconds into the clip "walk". */
  time?: number;
}

const renderer = new THREE.WebGLRenderer({ alpha: true });

/** The RGBA of a screen rectangle at 64×32 tiles, as a PNG's data URL. */
export async function drawMeshes(
  folder: string,
  things: Placed[],
  view: Record<string, number>,
): Promise<string> {
  const scene = new THREE.Scene();
  for (const { model, at, reversed, time } of things) {
    const gltf = await new GLTFLoader().loadAsync(`${folder}/${model}.glb`);
    gltf.scene.traverse((mesh) => {
      if (!(mesh instanceof THREE.Mesh)) return;
      const { map, color, side } = mesh.material;
      mesh.material = new THREE.MeshBasicMaterial({ map, color, side });
      mesh.frustumCulled = false;
    });
    if (time !== undefined) {
      const mixer = new THREE.AnimationMixer(gltf.scene);
      mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, 'walk')!).play();
      mixer.update(time);
    }
    scene.add(
      new THREE.Group()
        .add(gltf.scene)
        .translateX(at[0])
        .translateZ(at[1])
        .translateY(at[2])
        .rotateY(reversed ? Math.PI : 0),
    );
  }
  const unit = 64 / Math.SQRT2;
  const { x, y, width, height } = view;
  const camera = new THREE.OrthographicCamera(
    x / unit,
    (x + width) / unit,
    -y / unit,
    -(y + height) / unit,
    0,
    40,
  );
  camera.position.setFromSphericalCoords(20, Math.PI / 3, Math.PI / 4);
  camera.lookAt(0, 0, 0);
  renderer.setSize(width, height);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}
