import { checkChoice, FieldError } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import type { Rect } from '../../math/shapes.js';
import { backgroundOf, framingOf, type Framing, type ReferenceOptions } from '../framing.js';
import { Scan } from '../scan.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { DRAW_MODES, type DrawMode } from '../../geometry/order/draw-mode.js';
import { materialsIn } from '../../scene/materials/used.js';
import type { Scene } from '../../scene/scene.js';
import { BlockComparison } from './block-comparison.js';
import type { Side } from './side-row.js';
import { Tally, type ComparedPair, type PairedPixels, type WrongPixels } from './tally.js';

export interface CompareModesOptions extends Omit<ReferenceOptions, 'antialias'> {
  /** Default `zbuffer`. */
  mode?: DrawMode | 'reference';
  /** Default `tuple`. */
  against?: DrawMode | 'reference';
  /** The view as a GPU drew it, in straight RGBA and without materials. One that is left out is painted on the CPU. */
  pictures?: { mode?: Pixels; against?: Pixels };
}

export interface Comparison {
  mode: DrawMode | 'reference';
  against: DrawMode | 'reference';
  view: Rect;
  zoom: number;
  width: number;
  height: number;
  differentPixels: number;
  /** Most pixels first. Their pixels add up to `differentPixels`. */
  pairs: ComparedPair[];
  /** For each pixel, row by row: 0 where the pictures agree, or else its pair's index plus 1. */
  pairMap: Uint32Array;
  /** Where the pictures agree and both are wrong. `front` is what they show, and `back` what is right. */
  bothWrong: PairedPixels;
  /** Of the whole picture. Only 0 here says that a mode is right. */
  wrongPixels: WrongPixels;
  /** The names of the scene's materials, which the comparison leaves out. */
  materialsLeftOut: string[];
  pictures: { mode: Pixels; against: Pixels };
}

/**
 * Finds the pixels that two modes draw differently or both draw wrongly, the pairs of things at fault,
 * and why. Against a picture made on the CPU, the rounding of 8-bit blending is no difference;
 * solid pixels are exact.
 */
export function compareModes(scene: Scene, options: CompareModesOptions = {}): Comparison {
  checkSpelling(options, ['mode', 'against', 'pictures']);
  const { mode, against } = modesOf(options);
  const framing = framingOf(scene, options);
  const background = backgroundOf(scene, options);
  const scan = new Scan(scene, framing, options);
  const sides = [
    sideOf(mode, 'pictures.mode', options.pictures?.mode, framing),
    sideOf(against, 'pictures.against', options.pictures?.against, framing),
  ];
  const tallies = sides.map(() => new Tally(framing.width, framing.height));
  scan.forEachBlock(() => {
    const block = new BlockComparison(scan, sides, tallies, background);
    for (let y = scan.top; y < scan.bottom; y++) block.compareRow(y);
  }, options);
  const pictures = { mode: sides[0].picture, against: sides[1].picture };
  const [{ pixels: differentPixels, pairs, pairMap }, bothWrong] = tallies.map((tally) =>
    tally.finish(),
  );
  const wrong = (side: keyof WrongPixels): number =>
    pairs.reduce((sum, pair) => sum + pair.wrongPixels[side], bothWrong.pixels);
  const wrongPixels = { mode: wrong('mode'), against: wrong('against') };
  const found = { differentPixels, pairs, pairMap, bothWrong, wrongPixels };
  return { mode, against, ...framing, ...found, materialsLeftOut: materialsIn(scene), pictures };
}

/** @internal */
export function modesOf({
  mode = 'zbuffer',
  against = 'tuple',
}: CompareModesOptions): Pick<Comparison, 'mode' | 'against'> {
  const choices = [...DRAW_MODES, 'reference' as const];
  return {
    mode: checkChoice('mode', mode, choices),
    against: checkChoice('against', against, choices),
  };
}

function sideOf(
  mode: Side['mode'],
  field: string,
  picture: Pixels | undefined,
  { width, height }: Framing,
): Side {
  if (picture === undefined) {
    const blank = new Uint8Array(4 * width * height);
    return { mode, picture: { width, height, data: blank }, blank };
  }
  if (picture.width !== width || picture.height !== height) {
    throw new FieldError(
      field,
      `is ${picture.width}×${picture.height}, but the view at this zoom is ${width}×${height}`,
    );
  }
  return { mode, picture, blank: null };
}
