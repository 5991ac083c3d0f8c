// The ray model sees plain boxes, where the picture has three.js meshes.
import { IsoCamera, IsoWorld, type Turn } from 'dimetric';
import * as THREE from 'three';
import { afterAll, expect, test } from 'vitest';
import { readCanvas } from '../support/canvas.js';
import { judgePictures, sceneOf } from './judge.js';
import { Model } from './model/model.js';
import { planOf, SIDE } from './plans.js';

const [WIDTH, HEIGHT] = [160, 112];
const tiles = { tileWidth: 32, tileHeight: 16, unitZ: 8 };
/** No face of theirs lies in the plane of another thing's, where a mesh has no rule for ties. */
const BOXES = [
  { id: 'wall', position: [3, 2.125, 0.125], size: [4.75, 0.5, 3], color: '#ff0000' },
  { id: 'beam', position: [3.875, 3, 1.625], size: [0.5, 5.25, 1], color: '#00ff00' },
  { id: 'shelf', position: [2.125, 4.125, 0.625], size: [2.5, 2.5, 0.25], color: '#0000ff' },
];

const renderer = new THREE.WebGLRenderer({ antialias: false });
renderer.setSize(WIDTH, HEIGHT);
afterAll(() => (renderer.dispose(), renderer.forceContextLoss()));

function meshOf(camera: IsoCamera, { position: [x, y, z], size, color }: (typeof BOXES)[0]) {
  const high = camera.gridToWorld({ x: 0, y: 0, z: size[2] }).y;
  const geometry = new THREE.BoxGeometry(size[0], high, size[1]).translate(0, high / 2, 0);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color }));
  camera.gridToWorld({ x, y, z }, mesh.position);
  return mesh;
}

test.each([0, 1, 2, 3] as Turn[])(
  "depth maps and cards hide a host's meshes, and are hidden by them, at turn %i",
  async (turn) => {
    const plan = planOf({ seed: turn, tiles, origin: 0 }, ['maps', 'maps', 'cards']);
    const world = new IsoWorld(sceneOf(plan), { mode: turn % 2 ? 'zbuffer' : 'exact' });
    const pitch = turn < 2 ? undefined : Math.PI / 6;
    const camera = new IsoCamera(world.scene.projection, { turn, pitch });
    camera.setSize(WIDTH, HEIGHT);
    camera.centerOn({ x: SIDE / 2, y: SIDE / 2, z: 2 });
    const stage = new THREE.Scene().add(world, ...BOXES.map((box) => meshOf(camera, box)));
    renderer.setClearColor(plan.file.background);
    await world.ready();
    renderer.render(stage, camera);
    const picture = readCanvas(renderer.domElement);
    world.dispose();

    const drawn = [{ name: world.mode, picture, sortsOneSheer: world.mode === 'zbuffer' }];
    const [withoutMeshes] = judgePictures(new Model(plan, turn), camera.getView(), drawn);
    expect(withoutMeshes.wrong.length).toBeGreaterThan(200);
    plan.file.entities.push(...BOXES.map((box) => ({ ...box, isMesh: true })));
    const [{ wrong, onAnEdge }] = judgePictures(new Model(plan, turn), camera.getView(), drawn);
    expect(wrong.slice(0, 3), `${wrong.length} wrong pixels`).toEqual([]);
    expect(onAnEdge).toBeLessThan((WIDTH * HEIGHT) / 1000);
  },
);
