/** As ImageData holds them on a little-endian machine: alpha, blue, green, red. */
const OUTLINE = 0xff5a1eff;
const FILL = 0x405a1eff;

/** Marks on a canvas the pixels in which two others differ. */
export class WrongPixels {
  private readonly marks: CanvasRenderingContext2D;
  private readonly scratch = new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  })!;
  private image = new ImageData(1, 1);

  constructor(canvas: HTMLCanvasElement) {
    this.marks = canvas.getContext('2d')!;
  }

  /** Gives their number, in CSS pixels. Both canvases must just have been drawn. */
  mark(one: HTMLCanvasElement, other: HTMLCanvasElement): number {
    const { canvas } = this.marks;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      for (const sized of [canvas, this.scratch.canvas]) Object.assign(sized, { width, height });
    }
    const [a, b] = [this.read(one), this.read(other)];
    const marked = new Uint32Array(this.image.data.buffer).fill(0);
    const agree = (i: number): boolean => a[i] === b[i];
    let count = 0;
    for (let i = 0; i < marked.length; i++) {
      if (a[i] === b[i]) continue;
      count++;
      // A faint fill leaves the mistake itself to be seen.
      const onEdge = agree(i - 1) || agree(i + 1) || agree(i - width) || agree(i + width);
      marked[i] = onEdge ? OUTLINE : FILL;
    }
    this.marks.putImageData(this.image, 0, 0);
    return count;
  }

  private read(source: HTMLCanvasElement): Uint32Array {
    const { scratch } = this;
    const { width, height } = this.image;
    scratch.imageSmoothingEnabled = false;
    scratch.clearRect(0, 0, width, height);
    scratch.drawImage(source, 0, 0, width, height);
    return new Uint32Array(scratch.getImageData(0, 0, width, height).data.buffer);
  }
}
