import { Vector3, Vector4 } from 'three';
import type { Axis } from '../../lighting/bins.js';
import type { LightField } from '../../lighting/light-field.js';
import { SOFT_TAPS } from '../../lighting/shadow-ray.js';
import { TrueSpace } from '../../lighting/true-space.js';
import type { Projection } from '../../math/projection.js';
import type { Origin } from '../gpu/origin.js';
import { texture, Uniforms, vector } from '../gpu/uniforms.js';

/** Those of shaders/light/ as well, where each is explained. */
export class LightUniforms extends Uniforms {
  readonly trueSpace = vector();
  readonly ambient = { value: new Vector3(1, 1, 1) };
  readonly softTaps = { value: new Float32Array(SOFT_TAPS) };
  readonly stillCasters = texture();
  readonly movingCasters = texture();
  readonly lamps = texture();
  readonly sunAcross = vector();
  readonly sunDown = vector();
  readonly lampAcross = vector();
  readonly lampDown = vector();
  readonly binSides = { value: new Vector3(1, 1, 1) };
  readonly sunColor = vector();
  readonly sunWay = vector();

  readonly fogColors = texture();
  readonly fogAcross = vector();
  readonly fogDown = vector();
  readonly fogOutside = vector();
  readonly fogSpread = { value: 0 };

  constructor(projection: Projection) {
    super();
    const { sin, cos, pixelsAcross, pixelsUp } = new TrueSpace(projection);
    this.trueSpace.value.set(sin, cos, pixelsAcross, pixelsUp);
  }

  setLight({ ambient, sun, lampBins }: LightField, origin: Origin): void {
    this.ambient.value.set(ambient.red, ambient.green, ambient.blue);
    this.sunColor.value.set(sun.red, sun.green, sun.blue, Number(sun.shadows));
    this.sunWay.value.set(sun.x, sun.y, sun.z, sun.softness);
    this.binSides.value.set(sun.still.side, sun.moving.side, lampBins.side);
    setAxis(this.sunAcross.value, sun.still.across, origin);
    setAxis(this.sunDown.value, sun.still.down, origin);
    setAxis(this.lampAcross.value, lampBins.across, origin);
    setAxis(this.lampDown.value, lampBins.down, origin);
  }
}

function setAxis(target: Vector4, axis: Axis, origin: Origin): void {
  target.set(axis.x, axis.y, axis.z, axis.at(origin.x, origin.y, 0));
}
