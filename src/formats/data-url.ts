/** The content of a `data:` URL. `fetch` would do, but a Content-Security-Policy may forbid that. */
export function readDataUrl(url: string): Uint8Array<ArrayBuffer> {
  // Parsing escapes all that is not ASCII, so each character below stands for one byte.
  const parts = /^data:([^,#]*),([^#]*)/.exec(new URL(url).href);
  if (!parts) throw new Error('is not a valid data: URL; it has no comma');
  const [, type, escaped] = parts;
  const text = escaped.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const binary = /; *base64 *$/i.test(type) ? fromBase64(text) : text;
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function fromBase64(text: string): string {
  try {
    return atob(text);
  } catch (cause) {
    throw new Error('is not a valid data: URL; its Base64 is damaged', { cause });
  }
}
