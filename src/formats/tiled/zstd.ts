import { Decompress } from 'fzstd';
import { InputError } from '../input-error.js';

/** A compressor that does not know its input's size asks for a window of up to this much. */
const ORDINARY_WINDOW = 8 * 2 ** 20;
const MAGIC = 0xfd2fb528;

/** Hands the content of one Zstandard frame to `append`, which throws to stop it. */
export function unzstd(packed: Uint8Array, size: number, append: (part: Uint8Array) => void): void {
  // The decoder allocates whatever window a frame declares, so that is checked first.
  const { window, end } = measureFrame(packed);
  if (window > Math.max(2 * size, ORDINARY_WINDOW)) {
    throw new InputError(`the zstd data asks for ${window} bytes of memory to hold ${size}`);
  }
  if (end !== packed.length) throw new Error('not exactly one frame');
  new Decompress(append).push(packed, true);
}

/** The frame layout is that of RFC 8878, section 3.1.1. */
function measureFrame(packed: Uint8Array): { window: number; end: number } {
  let at = 0;
  const take = (count: number): number => {
    if (at + count > packed.length) throw new Error('cut off');
    return packed.subarray(at, (at += count)).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };
  if (take(4) !== MAGIC) throw new Error('not a frame');
  const flags = take(1);
  const singleSegment = (flags >> 5) & 1;
  const descriptor = singleSegment ? 0 : take(1);
  take([0, 1, 2, 4][flags & 3]);
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const contentSize = take(sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  for (let last = false; !last;) {
    const header = take(3);
    last = (header & 1) === 1;
    const isRun = ((header >> 1) & 3) === 1;
    at += isRun ? 1 : header >> 3;
  }
  const declared = 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  return { window: singleSegment ? contentSize : declared, end: at + (flags & 4 ? 4 : 0) };
}
