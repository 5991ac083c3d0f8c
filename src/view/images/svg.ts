import type { Drawing } from '../../scene/art/drawing.js';

/** A browser draws an SVG only from an element, in which its scripts do not run. */
export async function svgImage(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  // More Content-Security-Policies allow images from `data:` than from `blob:`.
  image.src = await dataUrlOf(new Blob([file], { type: 'image/svg+xml' }));
  await image.decode();
  return image;
}

/** Paints an SVG afresh, and at once, whenever it is asked. */
export function drawingOf(image: HTMLImageElement): Drawing {
  return (matrix, width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    })!;
    context.setTransform(...matrix);
    context.drawImage(image, 0, 0, image.width, image.height);
    return context.getImageData(0, 0, width, height).data;
  };
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
