import type { Camera, Material } from 'three';
import fogCells from '../../shaders/light/fog-cells.glsl?raw';
import fragment from '../../shaders/mesh-fog.frag.glsl?raw';
import vertex from '../../shaders/mesh-fog.vert.glsl?raw';
import { Fog } from '../scene/light/fog.js';
import type { Scene } from '../scene/scene.js';
import { texture, vector } from './gpu/uniforms.js';
import { describeFog } from './light/fog-uniforms.js';
import type { FogUniforms } from './light/fog-uniforms.js';
import { FogWindow } from './light/fog-window.js';

const PLACE = 'varying vec2 placeInFog;';
/** Of a far-flung fog, it holds the cells this near to where the camera looks. */
const REACH = 1024;

const middle = { x: 0, y: 0 };

/** Has a host's materials take a scene's fog, cell by cell. */
export class MeshFog {
  private readonly scene: Scene;
  private readonly none: Fog;
  private readonly uniforms: FogUniforms = {
    fogColors: texture(),
    fogAcross: vector(),
    fogDown: vector(),
    fogOutside: vector(),
    fogSpread: { value: 0 },
  };
  private readonly materials = new WeakSet<Material>();
  private readonly cells = new FogWindow();

  constructor(scene: Scene) {
    this.scene = scene;
    this.none = new Fog(scene);
  }

  /** Takes one of three's own materials, and returns it. The hooks that it has are kept. */
  add<T extends Material>(material: T): T {
    if (this.materials.has(material)) return material;
    this.materials.add(material);
    const compile = material.onBeforeCompile.bind(material);
    const render = material.onBeforeRender.bind(material);
    const key = `${material.customProgramCacheKey()} ${PLACE}`;
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      compile(shader, renderer);
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `${PLACE}\n${after('fog_vertex', vertex, shader.vertexShader)}`;
      shader.fragmentShader = `${PLACE}\n${fogCells}\n${after('fog_fragment', fragment, shader.fragmentShader)}`;
    };
    material.onBeforeRender = (...frame) => {
      render(...frame);
      this.follow(frame[2]);
    };
    material.needsUpdate = true;
    return material;
  }

  /** Frees its texture. Its materials can still be drawn. */
  dispose(): void {
    this.cells.dispose();
  }

  private follow({ matrixWorld: { elements } }: Camera): void {
    const fog = this.scene.fog ?? this.none;
    const { projection } = this.scene;
    // Where its line of sight meets the ground, unless it looks at the horizon.
    const distance = elements[9] > 0.1 ? elements[13] / elements[9] : 0;
    middle.x = elements[12] - distance * elements[8];
    middle.y = elements[14] - distance * elements[10];
    const { texture: before } = this.cells;
    this.cells.follow(fog.cells, projection.gridToCell(middle, middle), REACH);
    // Nothing here sends it at once, and it may have been freed, so it goes whole.
    before?.clearUpdateRanges();
    describeFog(fog, this.cells, projection, this.uniforms);
  }
}

function after(chunk: string, code: string, shader: string): string {
  return shader.replace(`#include <${chunk}>`, `$&\n${code}`);
}
