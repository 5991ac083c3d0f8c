import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';

const LENGTH = 1024;

/** The boxes in which walls have lately changed. Each reader keeps its own place. */
export class WallLog {
  /** How many entries were ever added. */
  end = 0;
  /** The entries before this one are not known. */
  private start = 0;
  private readonly boxes: Box[] = [];

  add(box: Box): void {
    Object.assign((this.boxes[this.end++ % LENGTH] ??= emptyBox()), box);
  }

  addEverywhere(): void {
    this.start = ++this.end;
  }

  /** Whether it still has all the entries that follow a place. */
  knowsSince(place: number): boolean {
    return place >= this.start && this.end - place <= LENGTH;
  }

  at(place: number): Readonly<Box> {
    return this.boxes[place % LENGTH];
  }
}
