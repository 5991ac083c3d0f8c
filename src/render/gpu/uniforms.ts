import { Vector2, Vector3, Vector4 } from 'three';
import type { IUniform, Texture } from 'three';

export const vector = (): IUniform<Vector4> => ({ value: new Vector4(0, 0, 0, 0) });
export const texture = (): IUniform<Texture | null> => ({ value: null });

/** What the shaders are told, apart from light, which adds its own. */
export class Uniforms {
  // Of the raster.
  /** For `stepsAt`: a pixel's u and v, and its screen point, in steps of their lattices. */
  readonly rasterGridSteps = vector();
  readonly rasterGridStarts = vector();
  readonly rasterArtSteps = vector();
  readonly rasterArtStarts = vector();
  /** The scale and the shift from a screen point, measured from the origin, to a pixel. */
  readonly pixelOfScreen = vector();
  /** Half a tile's height, and the screen y of the origin's cell. */
  readonly screenOfV = { value: new Vector2() };
  /** From `Sampling`, for shaders/sampling.vert.glsl. */
  readonly sampling = vector();
  readonly hasLevels = { value: false };

  // Of the target.
  /** The raster's pixels that it holds: left, top, right and bottom. */
  readonly bounds = vector();
  /** The scale and the shift from a pixel to clip space. */
  readonly clipOfPixel = vector();
  /** Where the raster's first pixel lies in it, and its size. */
  readonly targetScroll = vector();
  /** The side of a block, or 0 if the entries are not cut to regions. */
  readonly blockSide = { value: 0 };
  /** For `bufferDepth`. */
  readonly depthOfLift = { value: new Vector3() };
  readonly greyOfDepth = { value: new Vector2() };

  // Of a pass that draws pieces.
  readonly drawList = texture();
  readonly firstQuad = { value: 0 };
  readonly records = texture();
  readonly cuts = texture();
  readonly extras = texture();
  /** The scene's time, for dashes and materials. */
  readonly ticks = { value: 0 };
  /** For shaders/material.glsl. */
  readonly viewGrid = vector();
  readonly tileSizes = vector();
  readonly poses = texture();
  readonly states = texture();
  readonly feet = texture();
  readonly walls = texture();
  readonly spriteWalls = texture();
  readonly particles = texture();
  readonly particleTick = { value: 0 };
  readonly art = texture();
  readonly alphaRange = { value: new Vector2() };
  readonly isSilhouette = { value: false };
  readonly backdrop = texture();
  readonly blendMode = { value: 0 };
  readonly isGround = { value: false };

  // Of a pass that reads pictures.
  readonly picture = texture();
  readonly groundNotes = texture();
  readonly groundUnlit = texture();
  readonly gBuffer = texture();
  readonly gBufferNormals = texture();
  /** As `targetScroll`. */
  readonly pictureScroll = vector();
  /** What lies under the picture, premultiplied. */
  readonly background = vector();
}
