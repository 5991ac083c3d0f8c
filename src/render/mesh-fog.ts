import { DataTexture } from 'three';
import type { Material } from 'three';
import fogCells from '../../shaders/light/fog-cells.glsl?raw';
import fragment from '../../shaders/mesh-fog.frag.glsl?raw';
import vertex from '../../shaders/mesh-fog.vert.glsl?raw';
import { Fog } from '../scene/light/fog.js';
import type { Scene } from '../scene/scene.js';
import { texture, vector } from './gpu/uniforms.js';
import { describeFog } from './light/fog-uniforms.js';
import type { FogUniforms } from './light/fog-uniforms.js';

const PLACE = 'varying vec2 placeInFog;';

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
  private colors: Uint32Array | null = null;
  private revision = 0;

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
      this.follow();
    };
    material.needsUpdate = true;
    return material;
  }

  /** Frees its texture. Its materials can still be drawn. */
  dispose(): void {
    this.uniforms.fogColors.value?.dispose();
  }

  private follow(): void {
    const fog = this.scene.fog ?? this.none;
    const { colors, width, height, revision } = fog.cells;
    const { fogColors } = this.uniforms;
    describeFog(fog, this.scene.projection, this.uniforms);
    if (colors === this.colors && revision === this.revision) return;
    if (colors !== this.colors) {
      this.dispose();
      fogColors.value =
        width === 0 ? null : new DataTexture(new Uint8Array(colors.buffer), width, height);
    }
    if (fogColors.value !== null) fogColors.value.needsUpdate = true;
    this.colors = colors;
    this.revision = revision;
  }
}

function after(chunk: string, code: string, shader: string): string {
  return shader.replace(`#include <${chunk}>`, `$&\n${code}`);
}
