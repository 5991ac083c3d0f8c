export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

/** An image on the screen. */
export class Art {
  /** The image's point `anchor` lands on the screen point `at`; `scale` and then `degrees` act about it. */
  constructor(
    readonly image: Image,
    readonly anchor: number[],
    readonly at: number[],
    readonly scale = [1, 1],
    degrees = 0,
  ) {
    this.cos = Math.cos((degrees * Math.PI) / 180);
    this.sin = Math.sin((degrees * Math.PI) / 180);
  }

  private readonly cos: number;
  private readonly sin: number;

  screenOf(x: number, y: number): [number, number] {
    const { anchor, at, scale, cos, sin } = this;
    const [right, down] = [(x - anchor[0]) * scale[0], (y - anchor[1]) * scale[1]];
    return [at[0] + right * cos - down * sin, at[1] + right * sin + down * cos];
  }

  corners(): [number, number][] {
    const { width, height } = this.image;
    return [0, width].flatMap((x) => [0, height].map((y) => this.screenOf(x, y)));
  }

  /** The texel at a screen point, unless it is clear. `index` is that of its first byte. */
  texelAt(sx: number, sy: number) {
    const { image, anchor, at, scale, cos, sin } = this;
    const [right, down] = [sx - at[0], sy - at[1]];
    const x = Math.floor(anchor[0] + (right * cos + down * sin) / scale[0]);
    const y = Math.floor(anchor[1] + (down * cos - right * sin) / scale[1]);
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return null;
    const index = 4 * (y * image.width + x);
    return image.data[index + 3] === 0 ? null : { x, y, index };
  }
}
