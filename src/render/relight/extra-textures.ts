import { Texture } from 'three';
import type { IUniform } from 'three';
import type { BandPicture } from '../bands/band-picture.js';

/** Gives a picture's target this many textures, all like its first. A change drops what it holds. */
export function setTextureCount(picture: BandPicture, count: number): void {
  const { textures } = picture.target;
  if (textures.length === count) return;
  picture.release();
  const { image, type, minFilter, magFilter, wrapS, wrapT, renderTarget } = textures[0];
  const settings = { type, minFilter, magFilter, wrapS, wrapT, renderTarget };
  const asTarget = { isRenderTargetTexture: true, generateMipmaps: false, flipY: false };
  textures.splice(count);
  while (textures.length < count) {
    textures.push(Object.assign(new Texture({ ...(image as object) }), settings, asTarget));
  }
}

/** One of a picture's textures, whenever it has that many. */
export function textureOf({ target }: BandPicture, index: number): IUniform<Texture | null> {
  return {
    get value() {
      return target.textures.at(index) ?? null;
    },
  };
}
