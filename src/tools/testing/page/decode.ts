import { decodeInBrowser } from '../../../view/images/in-browser.js';
import { fromBase64, toDeflated } from './bytes.js';

/** Decodes an image file to RGBA. A file that cannot be used gives the reason, and is no crash. */
export async function decodeImage(
  _: unknown,
  base64: string,
): Promise<{ width: number; height: number; deflated: string } | string> {
  try {
    const { width, height, data } = await decodeInBrowser(await fromBase64(base64));
    return {
      width,
      height,
      deflated: await toDeflated(new Uint8Array(data.buffer as ArrayBuffer)),
    };
  } catch (error) {
    return `it ${(error as Error).message}`;
  }
}
