/** An entity's children in the order of their adoption. Any number may leave at a small cost each. */
export class Children<T> {
  private readonly list: T[] = [];
  /** Those that have left, but are still in `list`. */
  private readonly gone = new Set<T>();

  get count(): number {
    return this.list.length - this.gone.size;
  }

  get items(): readonly T[] {
    if (this.gone.size > 0) this.closeGaps();
    return this.list;
  }

  add(child: T): void {
    if (this.gone.has(child)) this.closeGaps();
    this.list.push(child);
  }

  delete(child: T): void {
    if (this.list.at(-1) === child) this.list.pop();
    else if (this.list[0] === child) this.list.shift();
    else if (this.gone.add(child).size > this.count) this.closeGaps();
  }

  private closeGaps(): void {
    const { list, gone } = this;
    let kept = 0;
    for (const child of list) if (!gone.has(child)) list[kept++] = child;
    list.length = kept;
    gone.clear();
  }
}
