import { LIMITS } from '../../math/checks.js';
import { fromBase64, toBase64 } from './bytes.js';

/** Decodes an image file to RGBA. A file that cannot be used gives the reason, and is no crash. */
export async function decodeImage(
  _: unknown,
  base64: string,
): Promise<{ width: number; height: number; base64: string } | string> {
  const file = new Blob([await fromBase64(base64)]);
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => null);
  if (!bitmap) return 'the file is damaged';
  const { width, height } = bitmap;
  if (width * height > LIMITS.imagePixels) return `${width}×${height} is too large`;
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, height, base64: await toBase64(new Uint8Array(data.buffer)) };
}
