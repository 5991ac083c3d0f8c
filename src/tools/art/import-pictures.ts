import { DEFAULT_FRAME_SECONDS, type AtlasProjection } from '../../formats/atlas/atlas.js';
import { fitArt } from '../../formats/found-art/fit-art.js';
import { splitSheet } from '../../formats/found-art/split-sheet.js';
import type { Pixels } from '../../scene/art/stamp.js';
import type { AtlasSource } from './atlas-files.js';

export interface ImportOptions {
  /** The width of a cell, if no picture shows it. */
  tileWidth?: number;
}

/** A single image with fewer pictures than this is one thing in several pieces. */
export const FEWEST_ON_SHEET = 3;

/** Finds the feet, views and shapes of bare pictures, given by name. A lone one may be a sheet. */
export function importPictures(
  pictures: Readonly<Record<string, Pixels>>,
  { tileWidth }: ImportOptions = {},
): AtlasSource {
  const [first, ...others] = Object.entries(pictures);
  const cells = first && others.length === 0 ? [...splitSheet(first[1])] : [];
  const isSheet = cells.length >= FEWEST_ON_SHEET;
  const named = isSheet
    ? Object.fromEntries(cells.map(([place, cell]) => [`${first[0]}/${place}`, cell]))
    : pictures;
  let fitted = fitArt(named, { ignoreNames: isSheet });
  const isGuess = fitted.warnings.length > 0;
  if (isGuess && tileWidth) fitted = fitArt(named, { ignoreNames: isSheet, tileWidth });
  const doubts = fitted.art.filter(({ doubt }) => doubt).map(({ name }) => name);
  return {
    sprites: Object.entries(named).map(([name, pixels]) => ({
      name,
      pixels,
      anchor: [...fitted.anchors[name]],
    })),
    animations: Object.entries(fitted.animations).map(([name, frames]) => ({
      name,
      frames: frames.map((frame) => ({ frame, duration: DEFAULT_FRAME_SECONDS })),
      loop: true,
    })),
    views: fitted.views,
    shapes: fitted.shapes,
    projection: fitted.projection,
    antialias: fitted.antialias,
    resolution: 1,
    warnings: doubts.length > 0 ? [`no box was found for ${doubts.join(', ')}`] : [],
  };
}

/**
 * The same art for another diamond: its `scale` gives the width, and its pictures are stretched to the
 * height. Shapes stay true, since levels stretch alike. It is for art without maps.
 */
export function refitAtlas(
  source: AtlasSource,
  { tileWidth, tileHeight }: Pick<AtlasProjection, 'tileWidth' | 'tileHeight'>,
): AtlasSource {
  const drawn = source.projection;
  if (!drawn) return source;
  const [across, down] = [tileWidth / drawn.tileWidth, tileHeight / drawn.tileHeight];
  const stretch = down / across;
  const sprites = source.sprites.map(({ pixels, anchor, ...rest }) => ({
    ...rest,
    pixels: stretch === 1 ? pixels : stretched(pixels, stretch),
    anchor: anchor && ([anchor[0], anchor[1] * stretch] as [number, number]),
  }));
  const projection = { tileWidth, tileHeight, unitZ: drawn.unitZ * down };
  return { ...source, sprites, projection, resolution: source.resolution / across };
}

/** Each row is the nearest of the old ones, so that pixel art keeps its colours and its hard edges. */
function stretched({ width, height, data }: Pixels, factor: number): Pixels {
  const [rows, stride] = [Math.ceil(height * factor), 4 * width];
  const result = new Uint8Array(rows * stride);
  for (let row = 0; row < rows; row++) {
    const from = Math.min(height - 1, Math.floor((row + 0.5) / factor)) * stride;
    result.set(data.subarray(from, from + stride), row * stride);
  }
  return { width, height: rows, data: result };
}
