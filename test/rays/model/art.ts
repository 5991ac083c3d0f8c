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

/** The first and the last column and row that are not clear. */
function inkedOf({ width, height, data }: Image) {
  const inked = [...Array(width * height).keys()].filter((texel) => data[4 * texel + 3] > 0);
  const ends = (values: number[]) => [Math.min(...values), Math.max(...values)];
  return {
    columns: ends(inked.map((texel) => texel % width)),
    rows: ends(inked.map((texel) => Math.floor(texel / width))),
  };
}

type Mapping = (step: number[]) => number[];

/** An image on the screen. */
export class Art {
  /** The screen point of its corner, and the steps from one texel to the next across and down. */
  private origin: number[];
  private steps: number[][];
  private opaque?: number[][];
  private inked?: ReturnType<typeof inkedOf>;

  /** The image's point `anchor` lands on the screen point `at`; `scale` and then `degrees` act about it. */
  constructor(
    readonly image: Image,
    anchor: number[],
    at: number[],
    private readonly scale = [1, 1],
    degrees = 0,
  ) {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    this.origin = [at[0] - anchor[0], at[1] - anchor[1]];
    this.steps = [
      [1, 0],
      [0, 1],
    ];
    this.map(at, ([right, down]) => [right * scale[0], down * scale[1]]);
    this.map(at, ([right, down]) => [right * cos - down * sin, right * sin + down * cos]);
  }

  /** Applies a linear mapping about a screen point. */
  map(pivot: number[], mapping: Mapping): void {
    const [right, down] = mapping([this.origin[0] - pivot[0], this.origin[1] - pivot[1]]);
    this.origin = [pivot[0] + right, pivot[1] + down];
    this.steps = this.steps.map(mapping);
  }

  move([right, down]: number[]): void {
    this.origin = [this.origin[0] + right, this.origin[1] + down];
  }

  screenOf(x: number, y: number): [number, number] {
    const { origin, steps } = this;
    const along = (axis: number) => origin[axis] + x * steps[0][axis] + y * steps[1][axis];
    return [along(0), along(1)];
  }

  corners(): [number, number][] {
    const { width, height } = this.image;
    return [0, width].flatMap((x) => [0, height].map((y) => this.screenOf(x, y)));
  }

  private texels(): number[][] {
    const { width, height } = this.image;
    return Array.from({ length: width * height }, (_, i) => [
      i % width,
      Math.floor(i / width),
      4 * i,
    ]);
  }

  /** The least screen y of the rectangle round the texels that are not clear, and whose middles are wanted. */
  topOfTexels(isWanted: (sx: number, sy: number) => boolean): number {
    const own = this.texels().filter(
      ([x, y, at]) => this.image.data[at + 3] > 0 && isWanted(...this.screenOf(x + 0.5, y + 0.5)),
    );
    const [xs, ys] = [0, 1].map((axis) => own.map((texel) => texel[axis]));
    const ends = (values: number[]) => [Math.min(...values), Math.max(...values) + 1];
    return Math.min(...ends(xs).flatMap((x) => ends(ys).map((y) => this.screenOf(x, y)[1])));
  }

  /** Of the texels that are at least half opaque, in bytes. */
  meanColor(): number[] {
    const { data } = this.image;
    const own = (this.opaque ??= this.texels().filter(([, , at]) => data[at + 3] >= 128));
    return [0, 1, 2].map((i) => own.reduce((sum, [, , at]) => sum + data[at + i], 0) / own.length);
  }

  /** How much nearer than the feet its depth map puts a point within a texel, by docs/depth.md. */
  reliefAt({ x, y, within }: { x: number; y: number; within: number[] }): number {
    const { data, range } = this.image.depth!;
    const { columns, rows } = (this.inked ??= inkedOf(this.image));
    const valueAt = (i: number, j: number) => {
      const isInside = i >= columns[0] && i <= columns[1] && j >= rows[0] && j <= rows[1];
      const index = 4 * (isInside ? j * this.image.width + i : y * this.image.width + x);
      return (256 * data[index] + data[index + 1]) / 65535;
    };
    const own = valueAt(x, y);
    const gentler = (a: number, b: number) => (a * b <= 0 ? 0 : Math.abs(a) < Math.abs(b) ? a : b);
    const across = gentler(own - valueAt(x - 1, y), valueAt(x + 1, y) - own);
    const down = gentler(own - valueAt(x, y - 1), valueAt(x, y + 1) - own);
    const share = own + across * (within[0] - 0.5) + down * (within[1] - 0.5);
    return (range[0] + share * (range[1] - range[0])) * Math.abs(this.scale[1]);
  }

  /** The texel at a screen point, unless it is clear. `index` is that of its first byte. */
  texelAt(sx: number, sy: number) {
    const { image, origin } = this;
    const [[a, b], [c, d]] = this.steps;
    const [right, down] = [sx - origin[0], sy - origin[1]];
    const point = [right * d - down * c, down * a - right * b].map((at) => at / (a * d - b * c));
    const [x, y] = point.map(Math.floor);
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return null;
    const index = 4 * (y * image.width + x);
    return image.data[index + 3] === 0
      ? null
      : { x, y, index, within: [point[0] - x, point[1] - y] };
  }
}
