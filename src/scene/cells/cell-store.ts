import { ChunkGrid } from './chunk-grid.js';

/** Holds one field of the terrain's cells, by grid coordinates. */
export interface CellStore {
  /** Holds something where the field is not at its default. */
  readonly grid: ChunkGrid;
  /** Turns a checked value into what `fill` takes, once for any number of cells. */
  encode(value: unknown): unknown;
  /** Sets some cells along x, within one chunk. */
  fill(x: number, y: number, length: number, code: unknown): void;
  get(x: number, y: number): unknown;
}

/** For a field that fits in a number. */
export class NumberStore<T> implements CellStore {
  constructor(
    readonly grid: ChunkGrid,
    private readonly toCode: (value: T) => number,
    private readonly decode: (code: number) => unknown,
  ) {}

  encode(value: T): number {
    return this.toCode(value);
  }

  fill(x: number, y: number, length: number, code: number): void {
    this.grid.fill(x, y, length, code);
  }

  get(x: number, y: number): unknown {
    return this.decode(this.grid.get(x, y));
  }
}

/** For a field of any type. Its grid holds the place of each cell's value in a list. */
export class ValueStore<T> implements CellStore {
  readonly grid = new ChunkGrid(Uint32Array);
  private readonly values: T[];
  private readonly free: number[] = [];

  constructor(
    empty: T,
    private readonly toKept: (value: T) => T = (value) => value,
  ) {
    this.values = [empty];
  }

  encode(value: T): T {
    return this.toKept(value);
  }

  fill(x: number, y: number, length: number, value: T): void {
    for (let i = 0; i < length; i++) this.set(x + i, y, value);
  }

  set(x: number, y: number, value: T): void {
    const { grid, values, free } = this;
    const held = grid.get(x, y);
    const isEmpty = value === values[0];
    const place = held || (isEmpty ? 0 : (free.pop() ?? values.length));
    values[place] = value;
    grid.set(x, y, isEmpty ? 0 : place);
    if (!isEmpty || held === 0) return;
    free.push(held);
    if (grid.count > 0) return;
    values.length = 1;
    free.length = 0;
  }

  get(x: number, y: number): T {
    return this.values[this.grid.get(x, y)];
  }
}
