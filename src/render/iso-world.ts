import { Object3D } from 'three';
import type { Camera, Intersection, Material, Raycaster, WebGLRenderer } from 'three';
import { checkBoolean, checkChoice } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import type { Point2 } from '../math/shapes.js';
import { DRAW_MODES } from '../geometry/order/draw-mode.js';
import type { DrawMode } from '../geometry/order/draw-mode.js';
import type { PickOptions } from '../geometry/picking/options.js';
import type { SamplingOptions } from '../geometry/surface/sampling.js';
import type { Scene } from '../scene/scene.js';
import { clearToBackground } from './background.js';
import { giveFonts } from './canvas-typesetter.js';
import { checkSetUp } from './framing.js';
import { createQuads, DrawSlot } from './gpu/draw-slot.js';
import { IsoCamera } from './iso-camera.js';
import { intersectWorld } from './picking/raycast.js';
import type { PassChain } from './pass-chain.js';
import { RENDER_ORDER } from './render-order.js';
import { Supersampler } from './supersampler.js';
import { STAGES, WorldRenderer } from './world-renderer.js';
import type { Stage } from './world-renderer.js';

/** Where each stage comes among a host's meshes: its `renderOrder`, and whether it follows the opaque ones. */
const PLACES: Record<Stage, [renderOrder: number, isLate: boolean]> = {
  ground: [RENDER_ORDER.ground, false],
  solids: [RENDER_ORDER.actor, false],
  translucent: [RENDER_ORDER.actor + 0.5, true],
  cover: [RENDER_ORDER.cover, true],
  onTop: [RENDER_ORDER.onTop, true],
};

export interface IsoWorldOptions extends SamplingOptions {
  /** Default `zbuffer`. */
  mode?: DrawMode;
  /** Whether layers with `parallax` follow the camera. Default true. */
  parallax?: boolean;
  /** With false, art is drawn without its materials, as `reference` draws it. Default true. */
  materials?: boolean;
}

/** A scene as a three.js object. Draw it with an `IsoCamera`; it follows the scene by itself. */
export class IsoWorld extends Object3D {
  readonly scene: Scene;
  readonly filter: 'nearest' | 'linear';
  readonly detail: 'auto' | 'full';
  readonly parallax: boolean;
  readonly materials: boolean;
  /** Told, after the frame, of a material that does not compile. By default that is logged. */
  onError: (error: Error) => void = (error) => console.error(error);
  /** @internal What has drawn its last frame. */
  drawer: WorldRenderer | null = null;
  /** @internal What `pickById` keeps. */
  idBuffer: { dispose(): void } | null = null;
  /** @internal A view sets this, to say how it will draw its next frame. */
  nextFrame: (() => { renderer: WebGLRenderer; camera: IsoCamera } | null) | null = null;
  /** @internal Whether it is antialiased when it is drawn alone. With `null` its scene says. */
  antialias: boolean | null = null;
  /** @internal It is being drawn at twice the size. */
  isSupersampled = false;
  /** @internal A view's passes, which follow each frame that it is drawn alone in. */
  passChain: PassChain | null = null;
  /** @internal It is being drawn to a target of ours. */
  hasOwnTarget = false;
  /** @internal */
  parallaxCenter: Point2 | null = null;
  private supersampler: Supersampler | null = null;
  private readonly drawers = new Map<WebGLRenderer, WorldRenderer>();
  private readonly slots: DrawSlot[];
  private ownMode: DrawMode = 'zbuffer';
  private ownShow: 'color' | 'depth' = 'color';
  private drawnRevision = -1;
  private drawnAt = 0;
  private isAlone = false;
  private camera: IsoCamera | null = null;

  constructor(scene: Scene, options: IsoWorldOptions = {}) {
    super();
    checkSpelling(options, ['mode', 'filter', 'detail', 'parallax', 'materials']);
    const { mode = 'zbuffer', filter = 'nearest', detail = 'auto', parallax = true } = options;
    this.scene = scene;
    giveFonts(scene);
    this.filter = checkChoice('filter', filter, ['nearest', 'linear']);
    this.detail = checkChoice('detail', detail, ['auto', 'full']);
    this.parallax = checkBoolean('parallax', parallax);
    this.materials = checkBoolean('materials', options.materials ?? true);
    this.mode = mode;
    const quads = createQuads();
    this.slots = STAGES.map((stage) => {
      const slot = new DrawSlot(quads, ...PLACES[stage]);
      slot.layers = this.layers;
      slot.onBeforeRender = (renderer, { overrideMaterial }, camera) => {
        // Only now are the renderer, its viewport and the camera all known.
        if (stage === 'ground') this.prepare(renderer, camera, overrideMaterial);
        this.draw(stage);
        if (this.drawer) this.tellFaults(this.drawer);
      };
      return slot;
    });
    this.add(...this.slots);
  }

  get mode(): DrawMode {
    return this.ownMode;
  }
  set mode(mode: DrawMode) {
    this.ownMode = checkChoice('mode', mode, DRAW_MODES);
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
    const isStale = time >= this.nextFrameTime || time < this.drawnAt;
    return isStale || changes.revision !== this.drawnRevision;
  }

  /** The scene time at which an animation in the last frame moves on, or `Infinity`. */
  get nextFrameTime(): number {
    return this.drawer?.expires ?? Infinity;
  }

  /** How many tiles the last frame had to look at. What has not changed is not looked at again. */
  get tilesVisited(): number {
    return this.drawer?.tilesVisited ?? 0;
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

  /**
   * Resolves once the shaders for its next frame are compiled, so that the frame need not wait for them.
   * A view's world knows its renderer and its camera; any other must be given them.
   */
  async ready(renderer?: WebGLRenderer, camera?: IsoCamera): Promise<void> {
    const isAlone = renderer === undefined;
    const frame = renderer && camera ? { renderer, camera } : this.nextFrame?.();
    if (!frame) return;
    checkSetUp(frame.renderer, frame.camera, this, this.scene.projection);
    const drawer = this.drawerFor(frame.renderer);
    let compiled: Promise<void>;
    try {
      if (isAlone) this.beginSamples(frame.renderer);
      compiled = drawer.rehearse(frame.camera, this, isAlone && this.isSelfContained);
    } finally {
      this.endSamples(frame.renderer);
    }
    this.tellFaults(drawer);
    await compiled;
  }

  /** @internal Draws it on its scene's background, with a renderer that draws nothing else. */
  renderAlone(renderer: WebGLRenderer, camera: IsoCamera): void {
    this.beginSamples(renderer);
    const { autoClear } = renderer;
    // Alone, its ground replaces all that is there.
    renderer.autoClear = !(this.visible && this.isSelfContained);
    clearToBackground(renderer, this.scene.background);
    this.setAlone(this.isSelfContained);
    try {
      renderer.render(this, camera);
      if (this.passChain) this.passChain.finish(renderer, camera, this.scene.time);
      else if (this.isSupersampled)
        this.supersampler?.resolve(renderer, this.drawer?.finished ?? null);
    } finally {
      this.endSamples(renderer);
      this.setAlone(false);
      renderer.autoClear = autoClear;
    }
  }

  /** A second world on the same scene. */
  override clone(): this {
    return new IsoWorld(this.scene, this) as this;
  }

  /** Frees all that it holds on the GPU. The scene is left as it is. */
  override dispose(): void {
    for (const { device } of this.drawers.values()) device.dispose();
    for (const slot of this.slots) slot.release();
    this.idBuffer?.dispose();
    this.supersampler?.dispose();
    this.drawers.clear();
    this.drawer = this.idBuffer = this.supersampler = null;
    this.drawnRevision = -1;
  }

  /** Nothing else draws with it, or needs the camera's true depths. */
  private get isSelfContained(): boolean {
    return this.children.length === this.slots.length && this.passChain === null;
  }

  private beginSamples(renderer: WebGLRenderer): void {
    const { passChain } = this;
    const antialias = this.antialias ?? this.scene.antialias;
    if (antialias && passChain === null) {
      this.isSupersampled = (this.supersampler ??= new Supersampler()).begin(renderer);
    } else {
      this.supersampler?.dispose();
      this.supersampler = null;
      this.isSupersampled = passChain?.begin(renderer, antialias) ?? false;
    }
    this.hasOwnTarget = this.isSupersampled || passChain !== null;
  }

  private endSamples(renderer: WebGLRenderer): void {
    if (this.hasOwnTarget) renderer.setRenderTarget(null);
    this.isSupersampled = this.hasOwnTarget = false;
  }

  /** Later, since a listener may draw. */
  private tellFaults({ device: { faults } }: WorldRenderer): void {
    if (faults.length === 0) return;
    for (const fault of faults.splice(0)) queueMicrotask(() => this.onError(fault));
  }

  /** With nothing to come between its stages, one slot draws them all. */
  private setAlone(isAlone: boolean): void {
    this.isAlone = isAlone;
    for (let i = 1; i < this.slots.length; i++) this.slots[i].visible = !isAlone;
  }

  private prepare(renderer: WebGLRenderer, camera: Camera, override?: Material | null): void {
    const { scene } = this;
    checkSetUp(renderer, camera, this, scene.projection);
    this.camera = camera;
    this.drawer = this.drawerFor(renderer);
    this.drawer.prepare(camera, this, this.isAlone, !holdsData(override));
    this.drawnRevision = scene.changes.revision;
    this.drawnAt = scene.time;
  }

  private draw(stage: Stage): void {
    if (!this.isAlone) return this.drawer?.draw(stage);
    for (let i = 0; i < STAGES.length; i++) this.drawer?.draw(STAGES[i]);
  }

  private drawerFor(renderer: WebGLRenderer): WorldRenderer {
    const known = this.drawers.get(renderer);
    if (known?.device.serves(renderer)) return known;
    known?.device.dispose();
    const drawer = new WorldRenderer(this.scene, renderer, this.slots[0]);
    this.drawers.set(renderer, drawer);
    return drawer;
  }
}

/** Effects draw depths, normals or masks in place of colours, which the art's would overwrite. */
function holdsData(override?: Material | null): boolean {
  return !!override && /Depth|Distance|Normal|Shader/.test(override.type);
}
