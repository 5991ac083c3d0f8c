import { DataArrayTexture, RepeatWrapping } from 'three';
import type { Art } from '../../scene/art/art.js';
import { offsetOf, writeMipmap } from '../../scene/art/mipmap.js';
import type { Stamp } from '../../scene/art/stamp.js';
import { copyMaps } from './texels.js';

/** The shaders have the same sizes. */
const WIDTH = 1024;
const HEIGHT = 256;
const LAYER = WIDTH * HEIGHT;

/**
 * All the art in use, in one texture, so that any number of images draw in one call. Stamps lie end
 * to end, row by row: nothing needs packing, and no image is too wide for the GPU.
 */
export class ArtTexture {
  texture = createTexture(1);
  private readonly maxLayers: number;
  private addresses = new WeakMap<Stamp, number>();
  private used = 0;
  /** How much was in use when the art first changed after a fresh start. */
  private worthKeeping = 0;
  private removed = 0;
  private revision = 0;
  private dropped = 0;

  constructor(maxLayers: number) {
    this.maxLayers = maxLayers;
  }

  /** Where a stamp's first texel lies. Its mipmap comes before it; its depth map follows it, and then its normal map. It is copied in on first use. */
  addressOf(stamp: Stamp): number {
    return this.addresses.get(stamp) ?? this.add(stamp);
  }

  /**
   * Follows a scene's art, and how many texels of redrawn vector art have been dropped. Returns true if all
   * addresses became void, to free what those and replaced and removed images have left.
   */
  follow({ revision, removedTexels }: Art, redrawn = 0): boolean {
    const dropped = removedTexels + redrawn;
    const isVoid =
      (revision !== this.revision || dropped !== this.dropped) && this.collect(dropped);
    this.revision = revision;
    this.dropped = dropped;
    if (isVoid) {
      this.addresses = new WeakMap();
      this.used = this.worthKeeping = 0;
    }
    return isVoid;
  }

  dispose(): void {
    this.texture.dispose();
  }

  /** Whether it should start afresh. `removed` counts the texels of all images that were ever removed. */
  private collect(removed: number): boolean {
    this.worthKeeping ||= this.used;
    const isHollow = 2 * (removed - this.removed) > this.used + LAYER;
    if (isHollow) {
      this.removed = removed;
      this.texture.dispose();
      this.texture = createTexture(1);
    }
    return isHollow || this.used > 2 * this.worthKeeping + LAYER;
  }

  private add(stamp: Stamp): number {
    const start = this.used;
    const address = start + offsetOf(stamp);
    const texels = stamp.width * stamp.height;
    const end = address + texels * (1 + +Boolean(stamp.depth) + +Boolean(stamp.normal));
    if (end > this.texture.image.depth * LAYER) this.grow(Math.ceil(end / LAYER));
    const data = this.texture.image.data as Uint8Array;
    writeMipmap(stamp, new Int32Array(data.buffer), address);
    copyMaps(stamp, data, 4 * (address + texels));
    this.addresses.set(stamp, address);
    this.used = end;
    this.flag(start, end);
    return address;
  }

  private grow(layers: number): void {
    if (layers > this.maxLayers) {
      const limit = this.maxLayers * LAYER;
      throw new Error(`the art in use has more than ${limit} texels, which is this GPU's limit`);
    }
    const old = this.texture;
    const texture = createTexture(Math.min(this.maxLayers, Math.ceil(1.5 * layers)));
    (texture.image.data as Uint8Array).set(old.image.data as Uint8Array);
    old.dispose();
    this.texture = texture;
    this.flag(0, this.used);
  }

  private flag(start: number, end: number): void {
    const { texture } = this;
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
