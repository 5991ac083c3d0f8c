// Bytes cross to and from Node as Base64, which is many times faster than Playwright's own way.

export async function fromBase64(text: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await fetch(`data:;base64,${text}`)).arrayBuffer());
}

/** Pixels are sent sooner when they are deflated first. `readDeflated` undoes it. */
export async function toDeflated(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream('deflate'));
  const deflated = await new Response(stream).blob();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(deflated);
  });
}
