import { FloatList, IntList } from '../../math/lists.js';

/** The result of a sort: what to draw, in order, and the range of screen x to clip each draw to. */
export class DrawList {
  private readonly nodes = new IntList();
  private readonly clips = new FloatList();

  get length(): number {
    return this.nodes.length;
  }

  /** The index of the node that a draw shows. A cut node has several draws. */
  node(draw: number): number {
    return this.nodes.data[draw];
  }

  /** The first screen x to draw, in art pixels; `-Infinity` when that side is not cut. */
  clipLeft(draw: number): number {
    return this.clips.data[2 * draw];
  }

  /** The first screen x not to draw; `Infinity` when that side is not cut. */
  clipRight(draw: number): number {
    return this.clips.data[2 * draw + 1];
  }

  clear(): void {
    this.nodes.length = 0;
    this.clips.length = 0;
  }

  add(node: number, clipLeft: number, clipRight: number): void {
    this.nodes.push(node);
    this.clips.push(clipLeft);
    this.clips.push(clipRight);
  }
}
