import { NoBlending, Vector2 } from 'three';
import type { IUniform, RawShaderMaterial, WebGLRenderer } from 'three';
import pieceFragment from '../../../shaders/light/piece.frag.glsl?raw';
import pieceVertex from '../../../shaders/light/piece.vert.glsl?raw';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Extension, RecordWords } from '../gpu/extension.js';
import type { Origin } from '../gpu/origin.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import { VARIANT } from '../gpu/variants.js';
import { drawInRuns } from './blend-runs.js';
import { definesOf, FEATURE } from './features.js';
import type { PieceNotes } from './piece-notes.js';
import { LIGHT_FUNCTIONS, TERMS } from './sources.js';

const VARIANT_BITS = Object.keys(VARIANT).length;
const MAIN = 'void main(';

interface UnlitPicture {
  update(renderer: WebGLRenderer, variant: number): void;
}

/** Fits light, fog, flashes and blend modes to every pass that draws pieces. */
export class PieceExtension implements Extension {
  /** What the scene's light and fog need. */
  features = 0;
  /** Takes the place of all features while a picture is painted unlit. */
  private unlitVariant = 0;
  /** The materials that take `BEHIND_SURFACES`. */
  readonly behindSurfaces = new Set<RawShaderMaterial>();
  readonly notes: PieceNotes;
  private readonly origin: Origin;
  private readonly uniforms: Record<string, IUniform>;
  private readonly numbers = new Map<number, number>();
  private readonly fitted = new WeakSet<RawShaderMaterial>();

  constructor(notes: PieceNotes, origin: Origin, uniforms: Record<string, IUniform>) {
    this.notes = notes;
    this.origin = origin;
    this.uniforms = uniforms;
  }

  /** The features do not fit beside the core's bits, so each set of them is given a number. */
  get variant(): number {
    const { numbers, chosen } = this;
    if (!numbers.has(chosen)) numbers.set(chosen, numbers.size + 1);
    return (numbers.get(chosen) as number) << VARIANT_BITS;
  }

  /** Brings a picture up to date without light, with a variant that says what it is to hold. */
  paintUnlit(picture: UnlitPicture, renderer: WebGLRenderer, variant: number): void {
    this.unlitVariant = variant;
    try {
      picture.update(renderer, 0);
    } finally {
      this.unlitVariant = 0;
    }
  }

  write(records: RecordWords, at: number, piece: Piece): void {
    this.notes.write(records, at, piece);
  }

  dress(material: RawShaderMaterial, records: RecordWords): void {
    const { chosen } = this;
    if (!this.fitted.has(material)) this.fit(material, records);
    const own = this.behindSurfaces.has(material) ? chosen : chosen & ~FEATURE.BEHIND_SURFACES;
    Object.assign(material.defines, definesOf(own), { LIGHT: true });
    if (chosen & FEATURE.GROUND_NOTES) material.blending = NoBlending;
  }

  private get chosen(): number {
    const isLit = (this.features & FEATURE.LIT) !== 0;
    const ofPieces = isLit ? FEATURE.NORMAL_MAPS | FEATURE.RAMPS | FEATURE.SIDES : 0;
    const flashes = this.notes.features & FEATURE.FLASHES;
    return flashes | (this.unlitVariant || this.features | (this.notes.features & ofPieces));
  }

  private fit(material: RawShaderMaterial, records: RecordWords): void {
    const { origin, notes } = this;
    const shift = new Vector2();
    this.fitted.add(material);
    material.vertexShader = material.vertexShader.replace(MAIN, `${TERMS}${pieceVertex}\n${MAIN}`);
    material.fragmentShader = material.fragmentShader.replace(
      MAIN,
      `${LIGHT_FUNCTIONS}${pieceFragment}\n${MAIN}`,
    );
    const recordsOrigin = {
      get value(): Vector2 {
        return shift.set(records.origin.x - origin.x, records.origin.y - origin.y);
      },
    };
    Object.assign(material.uniforms, this.uniforms, { recordsOrigin });
    material.onBeforeRender = (renderer, scene, camera, _geometry, pass) => {
      const blends = material.blending !== NoBlending && !material.uniforms.asSilhouette.value;
      if (blends && notes.hasBlends) drawInRuns(renderer, scene, camera, pass as QuadPass, records);
    };
  }
}
