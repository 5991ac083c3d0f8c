/** A browser draws an SVG only from an element, in which its scripts do not run. */
export async function svgImage(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  // More Content-Security-Policies allow images from `data:` than from `blob:`.
  image.src = await dataUrlOf(new Blob([file], { type: 'image/svg+xml' }));
  await image.decode();
  return image;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
