import { OrthographicCamera } from 'three';
import type { IUniform, RawShaderMaterial, Vector4, WebGLRenderTarget } from 'three';
import { NORMAL } from '../../geometry/surface/blend.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { Backdrop } from './backdrop.js';
import { BLEND_STEPS, setBlending } from './blending.js';
import type { Factors } from './blending.js';
import type { Device } from './device.js';
import { listTable } from './draw-list.js';
import type { DrawList } from './draw-list.js';
import { BATCH } from './draw-slot.js';
import type { DrawSlot } from './draw-slot.js';
import { FEATURE } from './features.js';
import { HostTarget } from './host-target.js';
import { PlainRun } from './material-runs.js';
import type { Shader } from './materials.js';
import type { Pass } from './passes.js';
import { Programs } from './programs.js';
import type { Table } from './table.js';
import { Uniforms } from './uniforms.js';

/** The rectangles of a target that are being painted, when that is not all of it. */
export interface Regions {
  readonly count: number;
  /** Of a block, in pixels. */
  readonly side: number;
  /** As a draw list with a quad for each. */
  readonly table: Table;
  /** A list that draws the same as another, but only within them. */
  clip(list: DrawList): DrawList;
}

/** Up to this many quads of a blend mode that takes two draws are drawn one by one, as they may overlap. */
const FEW = 32;
const edges = emptyEdges();
const plainRun = new PlainRun();
const TRANSPARENT = new Float32Array(4);
const FARTHEST = new Float32Array([1]);
/** The shaders use no camera, no scene and no group, but three's types want them. */
const CAMERA = new OrthographicCamera();
const NONE = null as never;

/** Issues every draw call. It may be used only while three is drawing one of its slots. */
export class QuadRenderer {
  readonly uniforms: Uniforms;
  readonly programs: Programs;
  /** Whether colours reach the host's target, and not only depths. */
  colorWrite = true;
  /** While it is set, draws only ask for their programs. */
  isRehearsal = false;
  readonly device: Device;
  /** Those that have materials, by the code of those. */
  private readonly materialPrograms = new Map<string, Programs>();
  private readonly slot: DrawSlot;
  private readonly host: HostTarget;
  private readonly noRegions: Table;
  private backdrop: Backdrop | null = null;
  private isOffscreen = false;
  private regions: Regions | null = null;

  constructor(device: Device, slot: DrawSlot, uniforms = new Uniforms()) {
    this.uniforms = uniforms;
    this.device = device;
    this.slot = slot;
    this.host = new HostTarget(device.renderer);
    this.noRegions = listTable(device);
    this.programs = this.createPrograms('');
  }

  /** Resolves once all the programs that were asked for are compiled. */
  async compileAll(): Promise<void> {
    const all = [this.programs, ...this.materialPrograms.values()];
    await Promise.all(all.map((programs) => programs.compileAll()));
  }

  /** Draws to the host's target, which shows these pixels of the raster with the last row first. */
  toHost({ left, top, right, bottom }: Edges): void {
    const { bounds, clipOfPixel, targetScroll } = this.uniforms;
    const across = 2 / (right - left);
    const down = -2 / (bottom - top);
    if (this.isOffscreen) this.host.restore();
    this.isOffscreen = false;
    this.regions = null;
    bounds.value.set(left, top, right, bottom);
    clipOfPixel.value.set(across, down, -1 - left * across, 1 - top * down);
    targetScroll.value.set(0, 0, 0, 0);
  }

  /** Draws to a target of ours, in which the raster starts at `scroll`, until `toHost` is called. */
  toTarget(
    target: WebGLRenderTarget,
    pixels: Edges,
    scroll: Vector4,
    regions: Regions | null,
  ): void {
    const { bounds, clipOfPixel, targetScroll } = this.uniforms;
    if (!this.isOffscreen) this.host.save();
    this.device.renderer.setRenderTarget(target);
    this.isOffscreen = true;
    this.regions = regions;
    bounds.value.set(pixels.left, pixels.top, pixels.right, pixels.bottom);
    clipOfPixel.value.set(2 / target.width, 2 / target.height, -1, -1);
    targetScroll.value.copy(scroll);
  }

  /** Makes all of a target of ours transparent, and its depths the farthest. */
  clear(): void {
    const { renderer } = this.device;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    renderer.state.buffers.color.setMask(true);
    renderer.state.buffers.depth.setMask(true);
    // Unlike `clear`, these leave the clear colour alone.
    gl.clearBufferfv(gl.COLOR, 0, TRANSPARENT);
    gl.clearBufferfv(gl.DEPTH, 0, FARTHEST);
  }

  drawPieces(list: DrawList, pass: Pass, features: number): void {
    if (list.length > 0) this.drawAsListed(this.regions?.clip(list) ?? list, pass, features);
    if (list.tail !== null) this.drawPieces(list.tail, pass, features);
  }

  /** The same for a list whose entries already have their regions, if only regions are being painted. */
  drawAsListed(list: DrawList, pass: Pass, features: number): void {
    const { uniforms } = this;
    const { records, cuts } = list;
    const words = this.regions ? 2 : 1;
    if (list.length === 0) return;
    uniforms.drawList.value = list.upload();
    uniforms.records.value = records.table.upload();
    // A sampler must have a texture of its kind, even if it is never read.
    uniforms.poses.value = (records.sprites?.poses ?? records.table).upload();
    uniforms.states.value = (records.sprites?.states ?? records.table).upload();
    uniforms.feet.value = (records.sprites?.feet ?? records.table).upload();
    uniforms.extras.value = (records.extras ?? records.table).upload();
    uniforms.spriteWalls.value = (records.sprites?.walls ?? records.table).upload();
    uniforms.particles.value = (records.particles ?? records).table.upload();
    uniforms.particleTick.value = records.particles?.tick ?? 0;
    uniforms.walls.value = records.walls.table.upload();
    uniforms.cuts.value = cuts && cuts.upload();
    uniforms.alphaRange.value.fromArray(pass.alpha);
    uniforms.isSilhouette.value = pass.isSilhouette;
    const ofPass = (cuts ? FEATURE.CUT : 0) | (pass.depthFunc === null ? 0 : FEATURE.DEPTH);
    const mayFilter = this.device.sampling.mayFilter(records.densest, records.densestStretched);
    const variant = features | records.features | ofPass | (mayFilter ? FEATURE.SMOOTH : 0);
    const quads = list.length / words;
    if (records.materials === null) return this.drawQuads(list, pass, variant, 0, quads);
    for (let first = 0; first < quads; first = plainRun.end) {
      plainRun.find(list, words, first);
      this.drawQuads(list, pass, variant | FEATURE.MATERIALS, first, plainRun.start);
      this.drawQuads(list, pass, variant, plainRun.start, plainRun.end);
    }
  }

  /** Covers all that is being drawn, with a shader that reads pictures. */
  drawPicture(shader: Shader, pass: Pass, features: number): void {
    const { regions } = this;
    this.uniforms.drawList.value = (regions?.table ?? this.noRegions).upload();
    const material = this.prepare(shader, pass, features);
    this.draw(material, 0, regions?.count ?? 1, pass.blends ? BLEND_STEPS[NORMAL][0] : null);
  }

  private drawQuads(
    list: DrawList,
    pass: Pass,
    variant: number,
    start: number,
    stop: number,
  ): void {
    const { uniforms } = this;
    const { records } = list;
    const words = this.regions ? 2 : 1;
    if (start === stop) return;
    const programs =
      variant & FEATURE.MATERIALS ? this.programsFor(records.materials!.code) : this.programs;
    const material = this.prepare('piece', pass, variant, programs);
    if (!records.hasBlendModes || !pass.blends || pass.isSilhouette) {
      return this.draw(material, start, stop, pass.blends ? BLEND_STEPS[NORMAL][0] : null);
    }
    for (let first = start, end = start + 1; first < stop; first = end++) {
      const mode = records.blendOf(list.recordOf(list.entries[first * words]));
      while (end < stop && records.blendOf(list.recordOf(list.entries[end * words])) === mode)
        end++;
      uniforms.blendMode.value = mode;
      if (mode in BLEND_STEPS) this.drawRun(material, first, end, BLEND_STEPS[mode]);
      else
        this.drawOverBackdrop(
          this.prepare('piece', pass, variant | FEATURE.BACKDROP, programs),
          list,
          first,
          end,
        );
    }
  }

  private programsFor(code: string): Programs {
    let programs = this.materialPrograms.get(code);
    if (programs === undefined)
      this.materialPrograms.set(code, (programs = this.createPrograms(code)));
    return programs;
  }

  private createPrograms(materialCode: string): Programs {
    const uniforms = this.uniforms as object as Record<string, IUniform>;
    return this.device.own(new Programs(this.device.renderer, uniforms, materialCode));
  }

  private prepare(
    shader: Shader,
    pass: Pass,
    features: number,
    programs = this.programs,
  ): RawShaderMaterial {
    const { uniforms } = this;
    const material = programs.get(shader, features, this.isOffscreen);
    uniforms.art.value = this.device.art.texture;
    uniforms.blockSide.value = this.regions?.side ?? 0;
    uniforms.isGround.value = pass.isGround;
    material.depthTest = pass.depthFunc !== null;
    material.depthFunc = pass.depthFunc ?? material.depthFunc;
    material.depthWrite = pass.depthWrite;
    material.colorWrite = pass.colorWrite && (this.colorWrite || this.isOffscreen);
    return material;
  }

  private drawRun(
    material: RawShaderMaterial,
    first: number,
    end: number,
    steps: readonly Factors[],
  ): void {
    const count = steps.length > 1 && end - first <= FEW ? 1 : end - first;
    for (let quad = first; quad < end; quad += count) {
      for (let i = 0; i < steps.length; i++) this.draw(material, quad, quad + count, steps[i]);
    }
  }

  /** One by one, since each quad may lie over those before it. */
  private drawOverBackdrop(
    material: RawShaderMaterial,
    list: DrawList,
    first: number,
    end: number,
  ): void {
    if (this.isRehearsal) return;
    const words = this.regions ? 2 : 1;
    const backdrop = (this.backdrop ??= new Backdrop(this.device, this.uniforms));
    this.uniforms.backdrop.value = backdrop.begin();
    for (let quad = first; quad < end; quad++) {
      backdrop.copy(list.edgesOf(list.entries[quad * words], edges));
      this.draw(material, quad, quad + 1, BLEND_STEPS[NORMAL][0]);
    }
  }

  private draw(
    material: RawShaderMaterial,
    first: number,
    end: number,
    factors: Factors | null,
  ): void {
    const { slot } = this;
    const { drawRange } = slot.geometry;
    if (this.isRehearsal) return;
    setBlending(material, factors);
    for (let quad = first; quad < end; quad += BATCH) {
      this.uniforms.firstQuad.value = quad;
      material.uniformsNeedUpdate = true;
      drawRange.count = 6 * Math.min(end - quad, BATCH);
      this.device.renderer.renderBufferDirect(CAMERA, NONE, slot.geometry, material, slot, NONE);
      drawRange.count = -1;
    }
  }
}
