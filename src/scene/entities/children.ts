/** An entity's children in the order of their adoption. Any number may come and go at a small cost each. */
export class Children<T> {
  private readonly members = new Set<T>();
  /** The same as a list, which is made again when it is next read. */
  private list: T[] | null = [];
  /** One that has left, but is still in `list`. To close one gap is quicker than a new list. */
  private gone: T | null = null;

  get count(): number {
    return this.members.size;
  }

  get items(): readonly T[] {
    const { list, gone } = this;
    if (list !== null && gone !== null) {
      if (list[0] === gone) list.shift();
      else list.splice(list.indexOf(gone), 1);
    }
    this.gone = null;
    return (this.list ??= [...this.members]);
  }

  add(child: T): void {
    this.members.add(child);
    this.list?.push(child);
  }

  delete(child: T): void {
    this.members.delete(child);
    if (this.list?.at(-1) === child) this.list.pop();
    else if (this.list !== null && this.gone === null) this.gone = child;
    else this.list = this.gone = null;
  }
}
