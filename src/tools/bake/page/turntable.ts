import {
  type AnimationClip,
  AnimationMixer,
  type Box3,
  DataTexture,
  Euler,
  FloatType,
  Group,
  InterpolateDiscrete,
  LoopOnce,
  type Material,
  type Mesh,
  type Object3D,
  OrthographicCamera,
  RGBAFormat,
  Texture,
  Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { InputError } from '../../../formats/input-error.js';
import { downsample, SAMPLES } from './downsample.js';
import type { Samples } from './encode.js';
import { boundsOf } from './meshes.js';
import type { Part } from './parts.js';
import {
  MAX_FRAME_SIDE,
  MAX_MASK_COLORS,
  type Pose,
  type Setup,
  type Subject,
} from './requests.js';
import {
  ALL_PEELED,
  createSurface,
  LIGHT,
  PASSES,
  prepareForMask,
  prepareForPass,
  type SharedUniforms,
} from './surface.js';

/** Pixels round the model, for the colour that is spread beyond its edge. */
const MARGIN = 1;
/** Seconds by which a key may be late: its time is a 32-bit float, and often rounded besides. */
const KEY_SLACK = 1e-3;

const renderer = new WebGLRenderer();
const target = new WebGLRenderTarget(1, 1, { type: FloatType });
const peelTarget = target.clone();
renderer.autoClear = false;
renderer.setClearColor(0, 0);
// three breaks ties by id, and the loader hands out ids in the order that its decoders finish.
renderer.setOpaqueSort(() => 0);
renderer.setTransparentSort((a, b) => b.z - a.z);
renderer.debug.onShaderError = (gl, program, _, fragment) => {
  const log = `${gl.getProgramInfoLog(program)} ${gl.getShaderInfoLog(fragment)}`;
  throw new Error(`a shader did not compile: ${log.replaceAll('\n', ' ')}`);
};

/**
 * Holds a model before the camera. The model is moved into view space, in pixels and with its feet
 * at the origin, so that its bounding box is its frame.
 */
export class Turntable {
  readonly size: [number, number, number];
  readonly middle: [number, number];
  readonly isSkinned: boolean;
  private readonly holder = new Group();
  private readonly camera = new OrthographicCamera();
  private readonly mixer: AnimationMixer;
  /** Those of the part that is being drawn. */
  private meshes: Mesh[];
  private readonly masks: Setup['masks'];
  private readonly surfaces = new Map<Material, Material>();
  private readonly uniforms: SharedUniforms;
  /** Along a pixel's side. */
  private readonly samples: number;

  constructor(
    model: Object3D,
    private readonly parts: Part[],
    private readonly clips: AnimationClip[],
    { tileWidth, tileHeight, scale, unlit, antialias, masks }: Setup,
  ) {
    this.masks = masks;
    this.samples = antialias ? SAMPLES : 1;
    const pixelsPerCell = tileWidth / Math.SQRT2;
    const toView = new Euler(Math.asin(tileHeight / tileWidth), -Math.PI / 4);
    this.uniforms = {
      pass: { value: 0 },
      peeled: { value: null },
      maskColorCount: { value: 0 },
      maskColors: { value: new Float32Array(3 * MAX_MASK_COLORS) },
      light: { value: LIGHT.clone().applyEuler(toView) },
      nearness: { value: new Vector3(1, 0, 1).applyEuler(toView).divideScalar(pixelsPerCell) },
    };
    this.meshes = parts[0].meshes;
    for (const mesh of new Set(parts.flatMap(({ meshes }) => meshes))) {
      const source = mesh.material as Material;
      mesh.material = this.surfaces.get(source) ?? createSurface(source, this.uniforms, unlit);
      this.surfaces.set(source, mesh.material);
    }
    this.mixer = new AnimationMixer(model);
    this.holder.add(model).scale.setScalar(scale);
    const { min, max } = this.measure();
    this.size = [max.x - min.x, max.z - min.z, max.y];
    this.middle = [(min.x + max.x) / 2, (min.z + max.z) / 2];
    this.isSkinned = this.meshes.some((mesh) => 'isSkinnedMesh' in mesh);
    this.holder.scale.multiplyScalar(pixelsPerCell);
    this.holder.rotation.copy(toView);
  }

  draw(pose: Pose & Subject): Samples & { anchor: [number, number] } {
    this.choose(pose);
    this.take(pose);
    const { min, max } = this.measure();
    const [left, right] = [Math.floor(min.x) - MARGIN, Math.ceil(max.x) + MARGIN];
    const [bottom, top] = [Math.floor(min.y) - MARGIN, Math.ceil(max.y) + MARGIN];
    const [width, height] = [right - left, top - bottom];
    const limit = Math.floor(MAX_FRAME_SIDE / this.samples);
    if (Math.max(width, height) > limit) {
      throw new InputError(
        `would be ${width}×${height} pixels; the limit is ${limit} a side. Lower --scale`,
      );
    }
    Object.assign(this.camera, { left, right, bottom, top, near: -max.z - 1, far: -min.z + 1 });
    this.camera.updateProjectionMatrix();
    target.setSize(width * this.samples, height * this.samples);
    this.render(PASSES.SOLID, target);
    if (this.meshes.some(({ material }) => (material as Material).transparent)) this.blendLayers();
    const color = read(target);
    this.render(PASSES.SHAPE, target);
    const drawn = { width: target.width, height: target.height, color, shape: read(target) };
    return { ...(this.samples > 1 ? downsample(drawn) : drawn), anchor: [-left, top] };
  }

  dispose(): void {
    for (const { geometry } of this.parts.flatMap(({ meshes }) => meshes)) geometry.dispose();
    for (const surface of this.surfaces.values()) {
      for (const value of Object.values(surface)) if (value instanceof Texture) value.dispose();
      surface.dispose();
    }
  }

  private choose({ part, mask }: Subject): void {
    for (const mesh of this.meshes) mesh.layers.disableAll();
    this.meshes = this.parts[part].meshes;
    for (const mesh of this.meshes) mesh.layers.enableAll();
    prepareForMask(this.surfaces, this.uniforms, mask === null ? null : this.masks[mask]);
  }

  private take({ turn, clip, time }: Pose): void {
    // (x, y) → (−y, x) is a quarter turn about the vertical, against three's sense.
    this.holder.rotation.y = -Math.PI / 4 - (turn * Math.PI) / 2;
    this.mixer.stopAllAction();
    if (clip === null) return;
    const action = this.mixer.clipAction(this.clips[clip]).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    action.play();
    this.mixer.update(reachSteps(this.clips[clip], time));
  }

  private measure(): Box3 {
    this.holder.updateMatrixWorld(true);
    const box = boundsOf(this.meshes);
    if (!Number.isFinite(box.min.distanceTo(box.max))) {
      throw new InputError('has no vertices, or one whose place is not a number');
    }
    return box;
  }

  /** Depth peeling: blends each pixel's translucent surfaces from far to near, one at a time. */
  private blendLayers(): void {
    const { width, height } = target;
    peelTarget.setSize(width, height);
    const reached = new Float32Array(4 * width * height);
    const peeled = new DataTexture(reached, width, height, RGBAFormat, FloatType);
    peeled.needsUpdate = true;
    this.uniforms.peeled.value = peeled;
    for (;;) {
      this.render(PASSES.PEEL, peelTarget);
      const next = read(peelTarget);
      if (next.every((closeness) => closeness === 0)) break;
      reached.set(next.map((closeness) => closeness || ALL_PEELED));
      peeled.needsUpdate = true;
      this.render(PASSES.TRANSLUCENT, target);
    }
    this.uniforms.peeled.value = null;
    peeled.dispose();
  }

  private render(pass: number, into: WebGLRenderTarget): void {
    renderer.setRenderTarget(into);
    if (pass !== PASSES.TRANSLUCENT) {
      renderer.state.buffers.depth.setMask(true);
      renderer.clear();
    }
    this.uniforms.pass.value = pass;
    for (const surface of this.surfaces.values()) prepareForPass(surface, pass);
    renderer.render(this.holder, this.camera);
  }
}

function read(from: WebGLRenderTarget): Float32Array {
  const { width, height } = from;
  const samples = new Float32Array(4 * width * height);
  renderer.readRenderTargetPixels(from, 0, 0, width, height, samples);
  // WebGL reports trouble only when asked, and otherwise hands back a blank picture.
  const error = renderer.getContext().getError();
  if (error) throw new InputError(`cannot be drawn: WebGL reported error 0x${error.toString(16)}`);
  return samples;
}

/** The time, moved on to the `STEP` keys that are meant to fall on it. */
function reachSteps({ tracks }: AnimationClip, time: number): number {
  let reached = time;
  for (const track of tracks) {
    if (track.getInterpolation() !== InterpolateDiscrete) continue;
    for (const key of track.times) if (key > reached && key <= time + KEY_SLACK) reached = key;
  }
  return reached;
}
