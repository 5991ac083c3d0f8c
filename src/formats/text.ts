import { InputError } from './input-error.js';

/** The largest map, tileset, atlas or scene file. A 4096 × 4096 CSV layer takes about 50 MiB. */
export const MAX_TEXT_BYTES = 256 * 2 ** 20;

/** UTF-8 bytes as text, without a byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new InputError(`the file is larger than ${MAX_TEXT_BYTES / 2 ** 20} MiB`, { file });
  }
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError('the file is not UTF-8 text; save it as UTF-8', { file }, { cause });
  }
  if (!/\S/.test(text)) throw new InputError('the file is empty', { file });
  return text;
}

/** The content decides, not the extension. */
export function isXml(text: string): boolean {
  return /^\s*</.test(text);
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // Some engines give only the count of characters, which no editor shows.
    const reason = (cause as Error).message.replace(
      /position (\d+)$/,
      (_, at: string) => `line ${text.slice(0, Number(at)).split('\n').length}`,
    );
    throw new InputError(`not valid JSON: ${reason}`, { file }, { cause });
  }
}
