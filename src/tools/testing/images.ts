import { decodeInScript, formatOf, notAnImage } from '../../formats/images/decode.js';
import { InputError, locate } from '../../formats/input-error.js';
import { readInputFile } from './files.js';
import { readDeflated, svgFiles, withCalls } from './headless.js';
import type { Pixels } from './picture.js';
import { MAX_PIXELS } from './png.js';

/** Decodes PNG and JPEG in Node, and the other formats in the headless browser. */
export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
  const format = formatOf(bytes);
  if (!format) throw notAnImage(bytes);
  if (format === 'PNG' || format === 'JPEG') return decodeInScript(bytes, format, MAX_PIXELS);

  const base64 = Buffer.from(bytes).toString('base64');
  const result = await withCalls((call) => call('decodeImage', base64));
  if (typeof result === 'string') throw new InputError(`cannot be decoded as ${format}: ${result}`);
  const { width, height, deflated } = result;
  const pixels = { width, height, data: readDeflated(deflated) };
  if (format === 'SVG') svgFiles.set(pixels, base64);
  return pixels;
}

/** Reads an image file to RGBA. */
export async function readImage(file: string): Promise<Pixels> {
  try {
    return await decodeImage(await readInputFile(file));
  } catch (error) {
    throw locate(error, { file });
  }
}
