import { IsoCamera, IsoWorld, loadScene, Motion, Pathfinder, type IsoIntersection } from 'dimetric';
import * as THREE from 'three';
import { makeRobot } from './robot.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
const canvas = renderer.domElement;
document.body.prepend(canvas);

const village = await loadScene('/assets/village.json');
const camera = new IsoCamera(village.projection);
camera.snap = devicePixelRatio;
new ResizeObserver(() => {
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.setSize(canvas.clientWidth, canvas.clientHeight);
}).observe(canvas);

const robot = makeRobot();
const sun = new THREE.DirectionalLight('#fff4e0', 2.5);
sun.position.set(-1, 3, 2);
const scene = new THREE.Scene().add(new IsoWorld(village), robot, sun, new THREE.AmbientLight());
scene.background = new THREE.Color('#267795');

// An unseen entity does the walking, and the mesh stands where it is.
const feet = village.add({ position: [15.5, 14.5, 1], size: [0.4, 0.4, 2], visible: false });
const motion = new Motion(village);
const walker = motion.addMover(feet, { speed: 2 });
const paths = new Pathfinder(village, { maxClimb: 0.5 });
const stops = [
  { x: 15, y: 4, z: 1 },
  { x: 22, y: 17, z: 1 },
];

const timer = new THREE.Timer();
const ahead = new THREE.Vector3();
renderer.setAnimationLoop((now) => {
  const seconds = THREE.MathUtils.clamp(timer.update(now).getDelta(), 0, 0.25);
  if (!walker.following) void walker.follow(paths.findPath(feet, stops.reverse()[1])!);
  motion.update(seconds);
  village.time += seconds;
  camera.gridToWorld(feet, ahead);
  if (!ahead.equals(robot.position)) robot.lookAt(ahead.x, robot.position.y, ahead.z);
  robot.position.copy(ahead);
  camera.centerOn(feet);
  renderer.render(scene, camera);
});

const raycaster = new THREE.Raycaster();
canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const { width, height } = camera;
  const pointer = new THREE.Vector2((2 * offsetX) / width - 1, 1 - (2 * offsetY) / height);
  raycaster.setFromCamera(pointer, camera);
  const [first] = raycaster.intersectObject(scene);
  const hit = first?.object instanceof IsoWorld ? (first as IsoIntersection).hit : null;
  const name = hit ? (hit.entity?.id ?? 'the ground') : first ? 'the robot' : 'nothing';
  document.querySelector('#status')!.textContent = `That is ${name}.`;
});
