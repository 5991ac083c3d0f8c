import { WebGLRenderer } from 'three';
import { IsoCamera, IsoWorld } from '../../../render/index.js';
import type { IsoWorldOptions } from '../../../render/index.js';
import type { Scene } from '../../../scene/scene.js';

export type StageOptions = Pick<IsoWorldOptions, 'filter' | 'detail' | 'materials'>;

/** What a call from Node has to work with. */
export interface Stage {
  scene: Scene;
  world: IsoWorld;
  camera: IsoCamera;
  renderer: WebGLRenderer;
  faults: string[];
}

let renderer: WebGLRenderer | undefined;
let current: Stage | undefined;
/** The last world of each mode stays alive, so that three keeps its compiled shaders. */
const retired = new Map<string, IsoWorld>();

function createRenderer(): WebGLRenderer {
  const created = new WebGLRenderer({ alpha: true, antialias: false });
  created.debug.onShaderError = (gl, program, ...shaders) => {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((s) => gl.getShaderInfoLog(s))];
    throw new Error(`a shader did not compile: ${logs.join(' ').replaceAll('\n', ' ')}`);
  };
  return created;
}

export function setStage(scene: Scene, options: StageOptions): void {
  if (current) {
    retired.get(current.world.mode)?.dispose();
    retired.set(current.world.mode, current.world);
  }
  renderer ??= createRenderer();
  // Without parallax, a picture does not depend on the view or on how it is cut into tiles.
  const world = new IsoWorld(scene, { ...options, parallax: false });
  const camera = new IsoCamera(scene.projection, { width: 1, height: 1 });
  const faults: string[] = [];
  world.onError = ({ message }) => faults.push(message);
  current = { scene, world, camera, renderer, faults };
}

export function getStage(): Stage {
  return current!;
}

/** WebGL reports trouble only when asked, and otherwise hands back a blank picture. */
export function checkContext(): void {
  const gl = renderer?.getContext();
  if (gl?.isContextLost()) throw new Error('the WebGL context was lost');
  const error = gl?.getError();
  if (error) throw new Error(`WebGL reported error 0x${error.toString(16)}`);
}
