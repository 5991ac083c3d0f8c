import { DataArrayTexture, RepeatWrapping } from 'three';
import type { Stamp } from '../../scene/art/stamp.js';
import { copyAveraged, copyMaps, copyPremultiplied } from './texels.js';
import type { Extension } from './extension.js';

/** shaders/piece.frag.glsl has the same sizes. */
const WIDTH = 1024;
const HEIGHT = 256;
const LAYER = WIDTH * HEIGHT;

/**
 * All the art in use, in one texture, so that any number of images draw in one call. Stamps lie end
 * to end, row by row: nothing needs packing, and no image is too wide for the GPU.
 */
export class ArtTexture {
  readonly uniform = { value: createTexture(1) };
  /** The most layers that the GPU takes. */
  maxLayers = 256;
  /** Every pass that draws this art takes it on. */
  extension: Extension | null = null;
  private addresses = new WeakMap<Stamp, number>();
  private used = 0;
  /** How much was in use when the art first changed after a fresh start. */
  private worthKeeping = 0;
  private removed = 0;
  private blockSide = 1;

  /** Where a stamp's first texel lies. Its depth map follows it, and then its normal map. It is copied in on first use. */
  addressOf(stamp: Stamp): number {
    return this.addresses.get(stamp) ?? this.add(stamp);
  }

  /** Colours are averaged over blocks of this side. Returns true if all addresses became void. */
  setBlockSide(side: number): boolean {
    if (side === this.blockSide) return false;
    this.blockSide = side;
    this.clear();
    return true;
  }

  /**
   * Drops what replaced and removed images have left behind. `removed` counts the texels of all
   * that were ever removed. Returns true if all addresses became void.
   */
  collect(removed: number): boolean {
    this.worthKeeping ||= this.used;
    const isHollow = 2 * (removed - this.removed) > this.used + LAYER;
    const isWasteful = this.used > 2 * this.worthKeeping + LAYER;
    if (isHollow) {
      this.removed = removed;
      this.dispose();
    } else if (isWasteful) this.clear();
    return isHollow || isWasteful;
  }

  dispose(): void {
    this.uniform.value.dispose();
    this.uniform.value = createTexture(1);
    this.clear();
  }

  private clear(): void {
    this.addresses = new WeakMap();
    this.used = this.worthKeeping = 0;
  }

  private add(stamp: Stamp): number {
    const address = this.used;
    const texels = stamp.width * stamp.height;
    const end = address + texels * (1 + +Boolean(stamp.depth) + +Boolean(stamp.normal));
    if (end > this.uniform.value.image.depth * LAYER) this.grow(Math.ceil(end / LAYER));
    const data = this.uniform.value.image.data as Uint8Array;
    if (this.blockSide === 1) copyPremultiplied(stamp, data, 4 * address);
    else copyAveraged(stamp, data, 4 * address, this.blockSide);
    copyMaps(stamp, data, 4 * (address + texels));
    this.addresses.set(stamp, address);
    this.used = end;
    this.flag(address, end);
    return address;
  }

  private grow(layers: number): void {
    if (layers > this.maxLayers) {
      const limit = this.maxLayers * LAYER;
      throw new Error(`the art in use has more than ${limit} texels, which is this GPU's limit`);
    }
    const old = this.uniform.value;
    const texture = createTexture(Math.min(this.maxLayers, Math.ceil(1.5 * layers)));
    (texture.image.data as Uint8Array).set(old.image.data as Uint8Array);
    old.dispose();
    this.uniform.value = texture;
    this.flag(0, this.used);
  }

  private flag(start: number, end: number): void {
    const texture = this.uniform.value;
    for (let layer = Math.floor(start / LAYER); layer * LAYER < end; layer++) {
      texture.addLayerUpdate(layer);
    }
    texture.needsUpdate = true;
  }
}

function createTexture(layers: number): DataArrayTexture {
  const texture = new DataArrayTexture(new Uint8Array(4 * LAYER * layers), WIDTH, HEIGHT, layers);
  texture.wrapT = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}
