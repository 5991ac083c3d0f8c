import { IntList } from '../../math/lists.js';
import { RadixSorter } from '../../math/radix-sort.js';

/** Records that may tie with one another. */
export class Pairs {
  /** For each: the earlier record, the later one, where they may tie, and the earlier's place in the tie order. */
  readonly words = new IntList();
  /** After `sort`, their numbers by those places. */
  sorted: Int32Array = new Int32Array(0);
  private readonly numbers = new IntList();
  private readonly sorter = new RadixSorter();

  get count(): number {
    return this.words.length / 4;
  }

  add(earlier: number, later: number, where: number, place: number): void {
    this.words.push(earlier);
    this.words.push(later);
    this.words.push(where);
    this.words.push(place);
  }

  sort(): void {
    const numbers = this.numbers.reset(this.count, 0);
    for (let i = 0; i < this.count; i++) numbers[i] = i;
    this.sorted = this.sorter.sort(numbers, this.count, this.words.data, 4, 3);
  }
}
