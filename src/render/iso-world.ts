import { Object3D } from 'three';
import type { Camera, Intersection, Material, Raycaster, WebGLRenderer } from 'three';
import { checkBoolean, checkChoice } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import { DRAW_MODES } from '../geometry/order/draw-mode.js';
import type { DrawMode } from '../geometry/order/draw-mode.js';
import type { PickOptions } from '../geometry/picking/options.js';
import type { Scene } from '../scene/scene.js';
import { Drawing } from './drawing.js';
import { checkSetUp } from './framing.js';
import type { QuadPass } from './gpu/quad-pass.js';
import { IsoCamera } from './iso-camera.js';
import type { IdBuffer } from './picking/id-buffer.js';
import { intersectWorld } from './picking/raycast.js';

export interface IsoWorldOptions {
  /** Default `zbuffer`. */
  mode?: DrawMode;
  /** `linear` smooths the art's colours. Its outlines stay sharp. Default `nearest`. */
  filter?: 'nearest' | 'linear';
  /** With `auto`, the default, art is averaged below half size, so that it does not shimmer. */
  detail?: 'auto' | 'full';
  /** Whether layers with `parallax` follow the camera. Default true. */
  parallax?: boolean;
}

/** A scene as a three.js object. Draw it with an `IsoCamera`; it follows the scene by itself. */
export class IsoWorld extends Object3D {
  readonly scene: Scene;
  readonly filter: 'nearest' | 'linear';
  readonly detail: 'auto' | 'full';
  readonly parallax: boolean;
  /** @internal */
  idBuffer: IdBuffer | null = null;
  private readonly drawing: Drawing;
  private ownMode: DrawMode = 'zbuffer';
  private ownShow: 'color' | 'depth' = 'color';
  private drawnRevision = -1;
  private isPrepared = false;
  private camera: IsoCamera | null = null;

  constructor(scene: Scene, options: IsoWorldOptions = {}) {
    super();
    checkSpelling(options, ['mode', 'filter', 'detail', 'parallax']);
    const { mode = 'zbuffer', filter = 'nearest', detail = 'auto', parallax = true } = options;
    this.scene = scene;
    this.filter = checkChoice('filter', filter, ['nearest', 'linear']);
    this.detail = checkChoice('detail', detail, ['auto', 'full']);
    this.parallax = checkBoolean('parallax', parallax);
    this.drawing = new Drawing(scene);
    this.mode = mode;
    const { passes } = this.drawing;
    for (const pass of passes) pass.layers = this.layers;
    this.add(...passes);
    // Only now are the renderer, its viewport and the camera all known.
    passes[0].onBeforeRender = (renderer, { overrideMaterial }, camera) => {
      const colorWrite = !holdsData(overrideMaterial);
      for (let i = 0; i < passes.length; i++) passes[i].material.colorWrite = colorWrite;
      if (!this.isPrepared) this.prepare(renderer, camera, false);
    };
  }

  get mode(): DrawMode {
    return this.ownMode;
  }
  set mode(mode: DrawMode) {
    this.ownMode = checkChoice('mode', mode, DRAW_MODES);
    this.drawing.showPassesOf(mode);
    this.scene.changes.touch();
  }

  /** With `depth`, each pixel shows its depth as a grey: the nearer, the lighter. */
  get show(): 'color' | 'depth' {
    return this.ownShow;
  }
  set show(show: 'color' | 'depth') {
    this.ownShow = checkChoice('show', show, ['color', 'depth']);
    this.scene.changes.touch();
  }

  /** Whether the same camera would now give another picture than it last did. */
  get needsRender(): boolean {
    const { time, changes } = this.scene;
    const { expires, drawnAt } = this.drawing;
    return changes.revision !== this.drawnRevision || time >= expires || time < drawnAt;
  }

  /** The scene time at which an animation in the last frame moves on, or `Infinity`. */
  get nextFrameTime(): number {
    return this.drawing.expires;
  }

  /** How many tiles the last frame had to look at. What has not changed is not looked at again. */
  get tilesVisited(): number {
    return this.drawing.tilesVisited;
  }

  /** Adds an `IsoIntersection` for each thing that a ray from an `IsoCamera` meets. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    const camera = raycaster.camera instanceof IsoCamera ? raycaster.camera : this.camera;
    intersectWorld(this, raycaster, camera, intersections);
  }

  /** Options for `pick` under which it finds what this world shows. Default the last camera. */
  pickOptions<Options extends PickOptions>(
    given?: Options,
    camera: IsoCamera | null = this.camera,
  ): Options & PickOptions {
    const parallaxCenter = this.parallax ? camera?.center : null;
    return {
      turn: camera?.turn,
      parallaxCenter,
      ...(given as Options),
      mode: given?.mode ?? this.mode,
    };
  }

  /** Resolves once the shaders that this scene and mode need are ready. */
  async ready(): Promise<void> {}

  /** @internal Draws it with a renderer that draws nothing else, which allows some short cuts. */
  renderAlone(renderer: WebGLRenderer, camera: IsoCamera): void {
    const { passes } = this.drawing;
    this.updateWorldMatrix(false, false);
    this.prepare(renderer, camera, this.children.length === passes.length);
    passes.forEach(hideIfEmpty);
    this.isPrepared = true;
    try {
      renderer.render(this, camera);
    } finally {
      this.isPrepared = false;
      passes.forEach(show);
    }
  }

  /** A second world on the same scene. */
  override clone(): this {
    return new IsoWorld(this.scene, this) as this;
  }

  /** Frees all that it holds on the GPU. The scene is left as it is. */
  override dispose(): void {
    this.drawing.dispose();
    this.idBuffer?.dispose();
    this.drawnRevision = -1;
  }

  private prepare(renderer: WebGLRenderer, camera: Camera, isAlone: boolean): void {
    checkSetUp(renderer, camera, this, this.scene.projection);
    this.camera = camera;
    this.drawing.prepare(renderer, camera, this, isAlone);
    this.drawnRevision = this.scene.changes.revision;
  }
}

/** Effects draw depths, normals or masks in place of colours, which the art's would spoil. */
function holdsData(override?: Material | null): boolean {
  return !!override && /Depth|Distance|Normal|Shader/.test(override.type);
}

/** three would otherwise compile its shader and send its uniforms, to draw nothing. */
function hideIfEmpty(pass: QuadPass): void {
  pass.material.visible = pass.geometry.drawRange.count > 0;
}

function show(pass: QuadPass): void {
  pass.material.visible = true;
}
