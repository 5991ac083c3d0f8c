import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { LightListener } from '../../lighting/glow.js';
import { LightField } from '../../lighting/light-field.js';
import { holdEdges } from '../../lighting/true-space.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import type { Device } from '../gpu/device.js';
import { FEATURE } from '../gpu/features.js';
import { LampTable } from './lamp-table.js';
import type { LightUniforms } from './light-uniforms.js';
import { SunTable } from './sun-table.js';

/** Keeps the shaders' lights and casters up to date for an area, and tells where light has changed. */
export class Lights {
  /** What the shaders need for them. */
  features = 0;
  private readonly scene: Scene;
  private readonly device: Device;
  private readonly uniforms: LightUniforms;
  private readonly field: LightField;
  /** It is larger than the area, so that a pan seldom sorts the lights and the casters again. */
  private readonly window = emptyEdges();
  private readonly stillCasters: SunTable;
  private readonly movingCasters: SunTable;
  private readonly lamps: LampTable;

  constructor(
    scene: Scene,
    source: PieceSource,
    device: Device,
    uniforms: LightUniforms,
    listener: LightListener,
  ) {
    this.scene = scene;
    this.device = device;
    this.uniforms = uniforms;
    this.field = new LightField(scene, source, listener);
    this.stillCasters = new SunTable(device);
    this.movingCasters = new SunTable(device);
    this.lamps = new LampTable(device);
  }

  /** The scene time at which a shadow moves on. */
  get expires(): number {
    return this.field.expires;
  }

  /** To be called when the origin or the art's addresses have changed. */
  invalidate(): void {
    this.stillCasters.invalidate();
    this.movingCasters.invalidate();
    this.lamps.invalidate();
  }

  update(area: Edges): void {
    const { field, stillCasters, movingCasters, lamps, uniforms } = this;
    const { sun, space } = field;
    holdEdges(this.window, area, 1 / 8);
    field.update(this.window);
    lamps.update(field);
    this.features = FEATURE.LIT | lamps.features | (this.scene.lighting?.sun ? FEATURE.SUN : 0);
    if (sun.shadows) {
      stillCasters.update(sun.still, space);
      movingCasters.update(sun.moving, space);
      this.features |= stillCasters.features | movingCasters.features;
      if (sun.softness > 0) this.features |= FEATURE.SOFT_SUN;
    }
    uniforms.setLight(field, this.device.origin);
    uniforms.stillCasters.value = stillCasters.table.upload();
    uniforms.movingCasters.value = movingCasters.table.upload();
    uniforms.lamps.value = lamps.table.upload();
  }
}
