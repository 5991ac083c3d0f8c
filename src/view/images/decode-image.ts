import { decodeInScript, formatOf } from '../../formats/images/decode.js';
import { LIMITS } from '../../math/checks.js';
import type { Pixels } from '../../scene/art/stamp.js';

/**
 * Decodes an image file to RGBA. Colour keys and maps need the file's own bytes, which a browser
 * may not give, so it is asked only for formats that we cannot decode.
 */
export async function decodeImage(file: Uint8Array): Promise<Pixels> {
  const format = formatOf(file);
  if (format !== 'PNG' && format !== 'JPEG') return inBrowser(file);
  try {
    return await decodeInScript(file, format, LIMITS.imagePixels);
  } catch (error) {
    if (format === 'PNG') throw error;
    // Many a JPEG breaks the rules in a way that browsers forgive.
    return inBrowser(file);
  }
}

async function inBrowser(file: Uint8Array): Promise<Pixels> {
  const { decodeInBrowser } = await import('./in-browser.js');
  return decodeInBrowser(file);
}
