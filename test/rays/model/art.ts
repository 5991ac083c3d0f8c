export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
  /** The bytes of its depth map, and the nearnesses that 0 and 1 stand for. */
  depth?: { data: Uint8Array; range: number[] };
}

/** An image by its name, with its depth map. A frame is cut out of both. */
export function imageOf(name: string, file, pixels: Record<string, Image>): Image {
  const frame = file.frames?.[name];
  const whole = pixels[frame?.image ?? name];
  const [left, top, width, height] = frame?.rect ?? [0, 0, whole.width, whole.height];
  const cut = ({ data }: Image) =>
    Uint8Array.from({ length: 4 * width * height }, (_, at) => {
      const [x, y] = [(at >> 2) % width, Math.floor(at / 4 / width)];
      return data[4 * ((top + y) * whole.width + left + x) + (at & 3)];
    });
  const map = file.images?.[frame?.image ?? name]?.depth;
  const depth = map && { data: cut(pixels[map.src]), range: map.range };
  return { width, height, data: cut(whole), depth };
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

  /** How much nearer than the feet its depth map puts the texel at an index. */
  reliefAt(index: number): number {
    const { data, range } = this.image.depth!;
    const share = (256 * data[index] + data[index + 1]) / 65535;
    return (range[0] + share * (range[1] - range[0])) * Math.abs(this.scale[1]);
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
