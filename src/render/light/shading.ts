import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { LightListener } from '../../lighting/glow.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import type { Damage } from '../actors/actor-set.js';
import type { Device } from '../gpu/device.js';
import { FEATURE } from '../gpu/features.js';
import type { Records } from '../gpu/records.js';
import { FogMap } from './fog-map.js';
import type { LightUniforms } from './light-uniforms.js';
import { Lights } from './lights.js';

const fogged = emptyEdges();

/** A scene's light and fog, for the records of every band. It holds nothing until the scene has any. */
export class Shading implements LightListener {
  private readonly scene: Scene;
  private readonly source: PieceSource;
  private readonly device: Device;
  private readonly uniforms: LightUniforms;
  private readonly bands: readonly Records[];
  private readonly damage: Damage;
  private lights: Lights | null = null;
  private fog: FogMap | null = null;

  constructor(
    scene: Scene,
    source: PieceSource,
    uniforms: LightUniforms,
    bands: readonly Records[],
    damage: Damage,
  ) {
    this.scene = scene;
    this.source = source;
    this.device = bands[0].device;
    this.uniforms = uniforms;
    this.bands = bands;
    this.damage = damage;
  }

  get isOn(): boolean {
    return this.hasLight || this.scene.fog !== null;
  }

  /** What the shaders need, after `update`, for the records that have been written so far. */
  get features(): number {
    const ofFog = this.scene.fog && this.fog ? this.fog.features : 0;
    if (!this.hasLight || this.lights === null) return ofFog;
    return ofFog | this.lights.features | (this.bands.some(hasNormals) ? FEATURE.NORMALS : 0);
  }

  /** The scene time at which a shadow moves on. */
  get expires(): number {
    return this.hasLight && this.lights ? this.lights.expires : Infinity;
  }

  get highestLift(): number {
    let highest = 0;
    for (let i = 0; i < this.bands.length; i++) highest = Math.max(highest, this.bands[i].highest);
    return highest;
  }

  /** Has the records say what light and fog need. Returns true if those that were written do not. */
  prepareRecords(): boolean {
    if (!this.isOn || this.bands[0].areShaded) return false;
    for (const records of this.bands) records.areShaded = true;
    return true;
  }

  /** Tells of the damage within a screen area. */
  update(area: Edges): void {
    const { scene, source, device, uniforms } = this;
    if (this.hasLight)
      (this.lights ??= new Lights(scene, source, device, uniforms, this)).update(area);
    if (scene.fog === null) return;
    this.fog ??= new FogMap(device, uniforms, source.viewpoint, this.invalidateFogged);
    this.fog.update(scene.fog, area);
  }

  /** To be called when the origin or the art's addresses have changed. */
  invalidateTables(): void {
    this.lights?.invalidate();
  }

  invalidate(edges: Edges): void {
    this.damage.invalidate(edges);
  }

  private get hasLight(): boolean {
    return this.scene.lighting !== null || this.scene.lights.size > 0;
  }

  private readonly invalidateFogged = (topVertices: Edges): void => {
    for (const { fogReach } of this.bands) {
      fogged.left = topVertices.left + fogReach.left;
      fogged.top = topVertices.top + fogReach.top;
      fogged.right = topVertices.right + fogReach.right;
      fogged.bottom = topVertices.bottom + fogReach.bottom;
      this.damage.invalidate(fogged);
    }
  };
}

const hasNormals = (records: Records): boolean => records.hasNormals;
